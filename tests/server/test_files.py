"""What a cold load fetches, and what a browser may keep of it."""

import os
import re
import shutil
import sys
import urllib.request

import brotli
import pytest

from tests.support.hosts.server import DIRECT, ROOT, Server, wait_for
from ui.language.catalogues import LANGUAGES

FIRST_LOAD = r'(?:<script defer src="|rel="modulepreload" href="|"dompurify": ?")(/[^"]+)'


@pytest.fixture(scope='module')
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('files')) as running:
        yield running


def fetch(server, path, encoding):
    with DIRECT.open(urllib.request.Request(server.url + path, headers={'Accept-Encoding': encoding})) as response:
        return response.headers, response.read()


@pytest.mark.parametrize('tag', LANGUAGES.tags)
def test_a_cold_load_fits_its_budget_once_the_best_compression_is_done(server, tag):
    headers, _ = page = fetch(server, f'/?lang={tag}', 'gzip')
    assert headers['content-encoding'] == 'gzip'
    html = server.get('/')[2]
    texts = {*re.findall(FIRST_LOAD, html), *re.findall(r'/assets/\w+/(?:style\.css|icon\.svg)', html)}
    assert len(texts) >= 10
    for path in texts:
        headers, body = fetch(server, path, 'gzip, br')
        assert (headers['content-encoding'], headers['vary']) == ('br', 'Accept-Encoding'), path
        assert 'immutable' in headers['cache-control']
        assert brotli.decompress(body) == fetch(server, path, 'identity')[1]

    def size():
        font = re.search(r'/assets/\w+/outfit\.woff2', html)[0]
        answers = [page, *(fetch(server, path, 'br') for path in {*texts, font})]
        return sum(len(headers.as_bytes()) + len(body) for headers, body in answers)

    wait_for(lambda: size() <= 165_000, 'a cold load of 165 KB')


def test_a_page_asks_for_no_style_but_ours_and_nothing_of_quasar(server):
    html = server.get('/')[2]
    assert re.findall(r'[\w.]+\.css', html) == ['style.css']
    assert 'quasar' not in html.lower()


def test_a_cached_file_does_not_pass_through_the_middleware_of_nicegui(server):
    path = re.search(r'/_nicegui/[^"]+/nicegui\.js', server.get('/')[2])[0]
    assert server.get(path)[0] == 200
    before = server.get('/_test/inside')[2]
    assert [server.get(path)[0] for _ in range(3)] == [200] * 3
    seen = [int(re.search(r'"files_asked":(\d+)', text)[1]) for text in (before, server.get('/_test/inside')[2])]
    assert seen[0] == seen[1] > 0


def test_a_large_file_that_no_page_needs_is_not_worth_compressing(server):
    path = re.search(r'/_nicegui/[^"]+/static/', server.get('/')[2])[0] + 'quasar.umd.js'
    assert fetch(server, path, 'gzip, br')[0]['content-encoding'] is None


def test_a_changed_script_has_a_new_address_though_its_file_has_the_same_time(tmp_path):
    release = tmp_path / 'release'
    for folder in ('engine', 'ui'):
        shutil.copytree(ROOT / folder, release / folder)
    shutil.copy(ROOT / 'app.py', release)
    [script] = release.glob('ui/*/pointer.js')
    addresses = []
    for line in ('// one release', '// the next'):
        script.write_text(f'{script.read_text()}\n{line}')
        os.utime(script, (0, 0))
        command = [sys.executable, 'app.py', '--no-browser']
        with Server(tmp_path / 'data', command=command, cwd=release) as server:
            addresses.append(re.search(r'/_nicegui/[^"]+/pointer\.js', server.get('/')[2])[0])
            assert server.get(addresses[-1])[2].endswith(line)
    assert addresses[0] != addresses[1]
