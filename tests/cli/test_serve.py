"""Starting and stopping, on a laptop and as a PaaS does it."""

import json
import re
import shlex
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest
import yaml

from tests.support.hosts.command import assert_refused, eightfold
from tests.support.hosts.postgres import PASSWORD
from tests.support.hosts.server import ROOT, Server, free_port, wait_for
from ui.language.catalogues import LANGUAGES
from ui.server.http.assets import DESCRIPTION
from ui.settings import PLATFORMS


def spy_browser(folder):
    """A stand-in for the default browser, which notes the address that it is given."""
    program = folder / 'browser'
    program.write_text(f'#!/bin/sh\necho "$1" > {folder}/opened\n')
    program.chmod(0o755)
    return str(program)


def test_a_port_in_use(tmp_path):
    with socket.create_server(('127.0.0.1', 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(eightfold('--port', port, '--data-dir', tmp_path), f'port {port} is in use')


def test_an_unwritable_data_folder(tmp_path):
    (tmp_path / 'file').touch()
    assert_refused(eightfold('--port', free_port(), '--data-dir', tmp_path / 'file/data'), 'data folder', 'file/data')


def test_a_damaged_database_is_left_as_it_is(tmp_path):
    (tmp_path / 'eightfold.db').write_text('not a database' * 100)
    assert_refused(eightfold('--port', free_port(), '--data-dir', tmp_path), 'not a database')
    assert (tmp_path / 'eightfold.db').read_text() == 'not a database' * 100


def test_a_forgotten_secret_is_refused_since_it_would_sign_everyone_out(tmp_path):
    with Server(tmp_path, EIGHTFOLD_SECRET='a secret of some length'):
        pass
    assert_refused(eightfold('--port', free_port(), '--data-dir', tmp_path), 'EIGHTFOLD_SECRET', 'signed out')


def test_bad_settings():
    assert_refused(eightfold(PORT='eighty'), 'port')
    assert_refused(eightfold('--port', 70000), 'port', '65535')
    assert_refused(eightfold(EIGHTFOLD_SECRET='short'), 'secret', '16')


@pytest.mark.parametrize(
    'url',
    [
        'postgres://me:{password}@127.0.0.1:{port}/x',
        'postgres://me:a@{password}@127.0.0.1:{port}/x',
        'postgres://me@127.0.0.1:{port}/x?password={password}',
        'postgres://me:{password}',
        'mysql://me:{password}@127.0.0.1:{port}/x',
    ],
)
def test_a_bad_database_url_never_shows_its_password(url):
    with socket.socket() as closed:  # ours, and not listening
        closed.bind(('127.0.0.1', 0))
        done = eightfold(
            '--port', free_port(), DATABASE_URL=url.format(password=PASSWORD, port=closed.getsockname()[1])
        )
    assert_refused(done, 'cannot use the database')
    assert PASSWORD not in done.stdout + done.stderr


def test_by_default_it_serves_on_loopback_and_opens_a_tab(tmp_path):
    with Server(tmp_path, command=[sys.executable, 'app.py'], BROWSER=spy_browser(tmp_path)) as server:
        opened = tmp_path / 'opened'
        assert wait_for(lambda: opened.exists() and opened.read_text(), 'a tab').strip() == server.url + '/'
        assert 'WARNING' not in server.log
        assert 'will be lost' not in server.get('/')[2]


def test_the_procfile_boots_as_heroku_runs_it(tmp_path):
    python, *arguments = shlex.split((ROOT / 'Procfile').read_text().removeprefix('web:'))
    assert python == 'python'
    heroku = {'WEB_CONCURRENCY': '2', 'DYNO': 'web.1', 'EIGHTFOLD_TEMPORARY': '1', 'BROWSER': spy_browser(tmp_path)}
    with Server(tmp_path, command=[sys.executable, *arguments], **heroku) as server:
        status, _, page = server.get('/')
        assert (status, 'Your games will be lost' in page) == (200, True)
        assert server.stop() in {0, -15}  # uvicorn shuts down, then lets the signal end the process
    assert 'Traceback' not in server.log
    assert not (tmp_path / 'opened').exists()


@pytest.mark.parametrize('variable', ['DYNO', 'K_SERVICE'])
def test_a_platform_refuses_sqlite_before_anything_is_created(tmp_path, variable):
    done = eightfold('--port', free_port(), '--data-dir', tmp_path / 'data', **{variable: 'web'})
    fixes = ['DATABASE_URL', 'volume', 'EIGHTFOLD_TEMPORARY=1']
    assert_refused(done, PLATFORMS[variable].name, str(tmp_path / 'data'), *fixes)
    assert list(tmp_path.iterdir()) == []


def test_the_image_refuses_sqlite_with_no_volume(tmp_path):
    recipe = (ROOT / 'Dockerfile').read_text()
    environment = dict(pair.split('=') for pair in re.search(r'^ENV (.+)', recipe, re.M)[1].split())
    assert not re.search(r'^VOLUME', recipe, re.M)
    assert_refused(eightfold('--port', free_port(), '--data-dir', tmp_path, **environment), 'docker run -v')


@pytest.mark.postgres
def test_a_platform_serves_from_postgres_with_no_warning(tmp_path, cluster):
    with Server(tmp_path, K_SERVICE='web', EIGHTFOLD_IN_IMAGE='1', DATABASE_URL=cluster.new_database()) as server:
        status, _, page = server.get('/')
    assert (status, 'will be lost' in page) == (200, False)


def test_app_json_brings_postgres_and_a_secret():
    app = json.loads((ROOT / 'app.json').read_text())
    assert [addon['plan'] for addon in app['addons']] == ['heroku-postgresql:essential-0']  # it sets DATABASE_URL
    assert {name: value['generator'] for name, value in app['env'].items()} == {'EIGHTFOLD_SECRET': 'secret'}


def test_render_yaml_brings_a_database_that_does_not_expire_and_a_secret():
    blueprint = yaml.safe_load((ROOT / 'render.yaml').read_text())
    [service], [database] = blueprint['services'], blueprint['databases']
    assert database['plan'].startswith('basic-')
    assert (service['runtime'], service['numInstances'], service['healthCheckPath']) == ('docker', 1, '/healthz')
    assert service['envVars'] == [
        {'key': 'DATABASE_URL', 'fromDatabase': {'name': database['name'], 'property': 'connectionString'}},
        {'key': 'EIGHTFOLD_SECRET', 'generateValue': True},
    ]


def test_what_the_dockerfile_copies_is_enough_for_its_command(tmp_path):
    """No image is built. This follows the file's own COPY and CMD lines, with the packages that are installed here."""
    recipe, image = (ROOT / 'Dockerfile').read_text(), tmp_path / 'image'
    assert 'FROM python:3.14-slim' in recipe
    image.mkdir()
    for source, target in re.findall(r'^COPY (\S+) (\S+)$', recipe, re.M):
        assert f'!{source}' in (ROOT / '.dockerignore').read_text().split()
        (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(ROOT / source, image / target)
    _, *arguments = json.loads(re.search(r'^CMD (.+)', recipe, re.M)[1])
    with Server(tmp_path / 'data', command=[sys.executable, *arguments], cwd=image, PYTHONPATH='') as server:
        assert server.get('/')[0] == 200


def test_a_built_wheel_serves_the_game_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, '-m', 'build', '--wheel', '--no-isolation', '-o', tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob('*.whl')
    site = tmp_path / 'site'
    subprocess.run(
        [sys.executable, '-m', 'pip', 'install', '-q', '--no-deps', '--no-index', '-t', site, wheel], check=True
    )
    assert any('outfit-licence' in name for name in zipfile.ZipFile(wheel).namelist())
    command = [sys.executable, str(site / 'bin/eightfold'), '--no-browser']
    with Server(tmp_path / 'data', command=command, cwd=tmp_path, PYTHONPATH=str(site)) as server:
        assert [server.get(path)[0] for path in ('/', '/words/1', '/assets/any/style.css')] == [200] * 3
        for tag in LANGUAGES.tags:
            manifest = json.loads(server.get('/manifest.webmanifest', Accept_Language=tag)[2])
            assert (manifest['lang'], manifest['description']) == (tag, LANGUAGES.load(tag)(DESCRIPTION))
    assert (site / 'ui/server/__pycache__').exists()


def test_the_other_commands_and_the_8x8_game_load_only_what_they_need():
    def loaded(module):
        code = f'import sys, {module}; print(*sys.modules)'
        return set(
            subprocess.run([sys.executable, '-c', code], cwd=ROOT, capture_output=True, text=True).stdout.split()
        )

    assert loaded('ui.cli') & {'typer', 'nicegui', 'sqlalchemy', 'numpy', 'engine.pipeline'} == {'typer'}
    assert loaded('ui.launch') & {'nicegui', 'engine.coach.search', 'engine.pipeline'} == {'nicegui'}
