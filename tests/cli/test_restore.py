"""`restore` and `retire-secret`, a backup that is stopped, and the manual's commands for PostgreSQL."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from engine.calendar import Calendar
from engine.errors import StoreError
from engine.services import Services
from engine.store.database import FILE_NAME, Database
from tests.support import old_stores
from tests.support.hosts import postgres
from tests.support.hosts.command import assert_refused, eightfold
from tests.support.hosts.forks import ROOT, clean_environment
from tests.support.hosts.server import Server, wait_for
from ui.server.http.cookie import operator_cookie

SECRET = 'a secret of some length'


def cookie_from(server, cookie=''):
    return server.get('/rules', Cookie=cookie)[1]['set-cookie'].partition(';')[0]


def device_in(cookie):
    return re.search(r'=(.+)\.', cookie)[1]


def test_a_killed_server_is_restored_and_never_started_on_its_leftover_log(tmp_path):
    copy, folder = tmp_path / 'backup.db', tmp_path / 'live'
    restore = ('restore', copy, '--data-dir', folder)
    with Server(folder) as server:
        assert eightfold('backup', copy, '--data-dir', folder).returncode == 0
        assert_refused(eightfold(*restore, '--force'), 'stop the server')
        server.kill()
        shutil.copyfile(copy, folder / FILE_NAME)
        assert server.spawn().process.wait(60) == 2
        assert re.search(r'eightfold\.db-wal .*eightfold restore', server.log)
        assert_refused(eightfold('admin', '--data-dir', folder), 'eightfold.db-wal')
        assert_refused(eightfold(*restore), '--force')
        done = eightfold(*restore, '--force')
        assert str(next(folder.glob('before-restore-*'))) in done.stdout
        assert server.start().get('/')[0] == 200


def test_only_a_sound_backup_is_restored(migrated_file, tmp_path):
    def restore(file, **environment):
        return eightfold('restore', file, '--data-dir', tmp_path / 'new', **environment)

    sound = migrated_file.read_bytes()
    for data, cause in ((b'a letter' * 99, 'not a database'), (b'', 'no tables'), (sound[:20480], 'malformed')):
        (tmp_path / 'bad').write_bytes(data)
        assert_refused(restore(tmp_path / 'bad'), 'was not restored', cause)
    with closing(sqlite3.connect(shutil.copy(migrated_file, tmp_path / 'later'))) as later, later:
        later.execute("UPDATE eightfold_version SET version_num = '9999'")
    assert_refused(restore(tmp_path / 'later'), 'later release')
    assert_refused(restore(tmp_path / 'missing'), 'no backup')
    assert_refused(restore(migrated_file, DATABASE_URL='postgres://me@127.0.0.1:1/x'), 'pg_restore')
    assert list((tmp_path / 'new').iterdir()) == []
    assert restore(migrated_file).returncode == 0
    assert [file.name for file in (tmp_path / 'new').iterdir()] == [FILE_NAME]


def test_a_backup_that_is_terminated_leaves_no_draft(migrated_file, tmp_path):
    with closing(sqlite3.connect(shutil.copy(migrated_file, tmp_path))) as holder:
        holder.executescript('PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE')  # keeps the backup from finishing
        command = [sys.executable, ROOT / 'app.py', 'backup', tmp_path / 'copy', '--data-dir', tmp_path]
        with subprocess.Popen(command, env=clean_environment()) as process:
            try:
                wait_for(lambda: list(tmp_path.glob('.*/*')), 'the draft')
            finally:
                process.terminate()
                holder.rollback()
    assert (process.returncode != 0, [file.name for file in tmp_path.iterdir()]) == (True, [FILE_NAME])


@pytest.mark.postgres
def test_the_manuals_commands_restore_a_dump_from_before_an_upgrade(cluster, tmp_path):
    dump, restore = re.findall(r'```sh\n([^`]*pg_[^`]*)```', (ROOT / 'docs/backups.md').read_text())
    url = cluster.new_database()
    restored = f'{url.rpartition("/")[0]}/eightfold_restored'

    def run(commands):
        path = f'{postgres.programs()}{os.pathsep}{os.environ["PATH"]}'
        environment = {'PATH': path, 'DATABASE_URL': url, 'RESTORED_URL': restored}
        return subprocess.run(['sh', '-ec', commands], cwd=tmp_path, env=environment, capture_output=True, timeout=120)

    old_stores.restore(url, 'store-v2.json', '0007')
    assert run(dump).returncode == 0
    assert (tmp_path / 'backup.dump').stat().st_mode & 0o077 == 0
    Database.open(url, tmp_path).close()
    done = run(restore)
    assert (done.returncode, done.stderr) == (0, b'')
    with closing(Database.open(restored, tmp_path)) as database:
        services = Services(database, Calendar())
        player = services.players.player_of('phone')
        assert services.runs.best(player, 'classic') == 21
        services.names.choose(player, 'Ada')

    run('pg_restore --clean --if-exists --no-owner -d "$DATABASE_URL" backup.dump')  # over the upgraded tables
    assert_refused(eightfold('admin', DATABASE_URL=url), 'do not match their version', 'empty database')
    with pytest.raises(StoreError, match='do not match'):
        Database.open(url, tmp_path)


def test_a_devices_cookie_opens_admin_only_with_its_key_and_a_newer_store_is_an_outage(tmp_path):
    with Server(tmp_path) as server:
        cookie, admin = cookie_from(server), server.services.admin
        key = operator_cookie(admin.use_link(device_in(cookie), admin.new_link()))
        pages = [server.get('/admin', Cookie=sent)[2] for sent in (cookie, key, f'{cookie}; {key}')]
        assert [('needs a new link' in page, 'Reported names' in page) for page in pages] == [(1, 0), (0, 0), (0, 1)]
        with old_stores.unmigrated(f'sqlite:///{tmp_path}/{FILE_NAME}') as later:
            later.exec_driver_sql("UPDATE eightfold_version SET version_num = '9999'")
        wait_for(lambda: server.get('/healthz')[0] == 503, 'the health check to fail')
        assert 'now at version 9999' in server.log


def test_retiring_the_secret_signs_out_only_those_who_have_not_come_back(tmp_path):
    retire = ('retire-secret', '--data-dir', tmp_path)
    with Server(tmp_path) as first:
        back, away = cookie_from(first), cookie_from(first)
    assert_refused(eightfold(*retire, '--yes'), 'every player', 'EIGHTFOLD_SECRET')
    with Server(tmp_path, EIGHTFOLD_SECRET=SECRET) as server:
        renewed = cookie_from(server, back)
        assert 'Every other browser is signed out' in eightfold(*retire).stdout
        secret = server.services.database.stored_secret()
        assert device_in(cookie_from(server, away)) == device_in(away)
        assert 'is retired' in eightfold(*retire, '--yes').stdout
        wait_for(lambda: device_in(cookie_from(server, away)) != device_in(away), 'the running server to notice')
        assert device_in(cookie_from(server, f'{back}; {renewed}')) == device_in(back)
        assert eightfold(*retire).stdout == 'The store holds no secret.\n'
    assert secret.encode() not in (tmp_path / FILE_NAME).read_bytes()
