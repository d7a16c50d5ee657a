"""`--version`, `admin` and `backup`, and the manual's files for a host."""

import re
import resource
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

from engine.calendar import Calendar
from engine.services import Services
from engine.store.database import FILE_NAME, Database
from tests.support import games
from tests.support.hosts.command import assert_refused, eightfold
from tests.support.hosts.forks import ROOT
from tests.support.hosts.server import Server
from ui.version import __version__


def test_the_version_is_printed_and_heads_the_changelog():
    assert eightfold('--version').stdout == f'eightfold {__version__}\n'
    assert re.search(r'^## (\S+)', (ROOT / 'docs/changelog.md').read_text(), re.M)[1] == __version__


def test_an_operator_is_made_by_a_link_listed_and_revoked(migrated_file, tmp_path):
    shutil.copy(migrated_file, tmp_path)
    admin = ('admin', '--data-dir', tmp_path)
    address = eightfold(*admin, EIGHTFOLD_PUBLIC_URL='https://example.org/games/').stdout
    token = re.fullmatch(r'https://example.org/games/admin/(\w+)\n', address)[1]
    with closing(Database.open(None, tmp_path)) as database:
        Services(database, Calendar()).admin.use_link('boss', token)
    operator = eightfold(*admin, '--list').stdout.split()[0]
    assert eightfold(*admin, '--revoke', operator).stdout == 'Operators revoked: 1\n'
    assert_refused(eightfold(*admin, '--revoke', operator), 'no operator')


def test_a_backup_made_during_play_is_restored_and_played_on(tmp_path):
    copy, stop = tmp_path / 'restored' / FILE_NAME, Event()
    copy.parent.mkdir()
    with Server(tmp_path / 'live') as live, ThreadPoolExecutor(1) as pool:
        begun = games.play(live.services, live.services.runs.daily('ada'), [(0, 0, 0)])

        def keep_playing():
            while not stop.is_set():
                games.finish(live.services, live.services.runs.free('bo', 'classic'))

        playing = pool.submit(keep_playing)
        done = eightfold('backup', copy, '--data-dir', live.folder)
        stop.set()
        playing.result()
    assert (done.returncode, [path.name for path in copy.parent.iterdir()]) == (0, [FILE_NAME])
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute('SELECT sum(played) - (SELECT count(*) FROM moves) FROM runs').fetchone() == (0,)
    with Server(copy.parent) as restored:
        run = restored.services.runs.daily('ada')
        assert (run.id, run.game) == (begun.id, begun.game)
        assert restored.get(f'/replay/{games.finish(restored.services, run).id}/record.json')[0] == 403


def test_a_backup_overwrites_nothing_unasked_and_names_pg_dump(migrated_file, tmp_path):
    shutil.copy(migrated_file, tmp_path)
    (tmp_path / 'copy').write_text('precious')
    backup = ('--data-dir', tmp_path, 'backup')
    assert_refused(eightfold(*backup, tmp_path / 'copy'), '--force')
    assert_refused(eightfold(*backup, tmp_path / FILE_NAME, '--force'), 'the store itself')
    assert_refused(eightfold(*backup, tmp_path / 'no/folder'), 'No such file')
    done = eightfold(*backup, tmp_path / 'new', DATABASE_URL='postgres://me:hunter2@127.0.0.1:1/x')
    assert_refused(done, 'pg_dump')
    assert ('hunter2' in done.stderr, (tmp_path / 'copy').read_text()) == (False, 'precious')
    assert eightfold(*backup, tmp_path / 'copy', '--force').returncode == 0


def test_a_disk_that_fills_leaves_the_old_backup_and_no_half_file(migrated_file, tmp_path):
    shutil.copy(migrated_file, tmp_path)
    (tmp_path / 'backups').mkdir()
    (old := tmp_path / 'backups/copy').write_text('precious')
    done = subprocess.run(
        [sys.executable, ROOT / 'app.py', 'backup', old, '--force', '--data-dir', tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (65536, 65536)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert_refused(done, 'was not written')
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], 'precious')
