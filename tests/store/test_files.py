"""A SQLite store on the disk: who can read it, what stays in it, and a log that is not its own."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.calendar import Calendar
from engine.errors import StoreError
from engine.services import Services
from engine.store import backup, files, sqlite
from engine.store.database import FILE_NAME, Database
from tests.support import games

NAME = 'Quetzalina'


@pytest.fixture(autouse=True)
def upstream_sqlite(monkeypatch):
    """As on a build that does not have `secure_delete` on by default, under the usual umask."""
    connect = sqlite3.connect

    def connect_as_upstream(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute('PRAGMA secure_delete = OFF')
        return connection

    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, 'connect', connect_as_upstream)
    monkeypatch.setattr(sqlite, 'CHECK_SECONDS', 0)
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def store(migrated_file, tmp_path):
    (tmp_path / 'data').mkdir()
    return Path(shutil.copyfile(migrated_file, tmp_path / 'data' / FILE_NAME))


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def holding_the_name(folder):
    return [name for name, data in contents(folder).items() if NAME.encode() in data]


def opened(store):
    return closing(Database.open(None, store.parent))


def name_of_ada(store):
    with opened(store) as database:
        return Services(database, Calendar()).names.of('ada')


def serve_until_killed(store, name):
    """Leave the files as a kill would: the name is only in the log."""
    with opened(store) as database:
        database.guard_file()
        database.check_writable()
        Services(database, Calendar()).names.choose('ada', name)
        left = contents(store.parent)
    for file, data in left.items():
        store.with_name(file).write_bytes(data)


def test_a_new_store_and_its_folder_are_private(tmp_path):
    with opened(tmp_path / 'new' / FILE_NAME) as database:
        database.check_writable()
        modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.rglob('*')}
    assert modes == {'new': 0o700, FILE_NAME: 0o600, f'{FILE_NAME}-wal': 0o600, f'{FILE_NAME}-shm': 0o600}


def test_an_existing_store_is_made_private(store):
    serve_until_killed(store, 'Ada')
    for file in store.parent.iterdir():
        file.chmod(0o644)
    with opened(store):
        assert [file.stat().st_mode & 0o777 for file in store.parent.iterdir()] == [0o600] * 3


def test_a_deleted_name_is_in_no_file_while_the_server_runs(store):
    with opened(store) as database:
        database.guard_file()
        services = Services(database, Calendar())
        games.post(services, 'ada', NAME)
        services.parties.open('ada', NAME)
        assert holding_the_name(store.parent)
        services.players.erase('ada', 'ada')
        assert holding_the_name(store.parent) == []


def test_a_deletion_reaches_the_file_before_emptying_the_log_holds_up_moves(store, monkeypatch):
    with opened(store) as database:
        Services(database, Calendar()).names.choose('ada', NAME)
    with opened(store) as database:
        assert NAME.encode() in store.read_bytes()
        monkeypatch.setattr(sqlite.Writer, 'empty_log', lambda *_, **__: None)
        Services(database, Calendar()).players.erase('ada', 'ada')
        assert NAME.encode() not in store.read_bytes()


def test_a_long_read_only_puts_off_emptying_the_log(store):
    with opened(store) as database, closing(sqlite3.connect(store)) as reader:
        services = Services(database, Calendar())
        services.names.choose('ada', NAME)
        reader.executescript('BEGIN; SELECT * FROM runs')
        services.players.erase('ada', 'ada')
        assert NAME.encode() in files.log_of(store).read_bytes()
        reader.rollback()
        services.names.of('bo')
        assert holding_the_name(store.parent) == []


def test_what_an_earlier_release_deleted_is_in_no_backup_and_goes_at_the_next_start(store, tmp_path):
    with closing(sqlite3.connect(store, isolation_level=None)) as earlier:
        earlier.execute("INSERT INTO settings VALUES ('gone', ?)", [NAME * 2000])
        earlier.execute('DELETE FROM settings')
    backup.back_up(store, tmp_path / 'backup.db')
    assert (holding_the_name(store.parent), holding_the_name(tmp_path)) == ([FILE_NAME], [])
    with opened(store):
        assert holding_the_name(store.parent) == []


MISHAPS = {
    'a backup copied over it': lambda store, copies: shutil.copyfile(copies / 'backup.db', store),
    'its own file from before the start': lambda store, copies: shutil.copyfile(copies / 'plain.db', store),
    'deleted': lambda store, _: store.unlink(),
    'emptied': lambda store, _: store.write_bytes(b''),
}


@pytest.fixture
def killed(store, tmp_path):
    """Ada is Early in the two copies, and Late in the store's log."""
    serve_until_killed(store, 'Early')
    backup.back_up(store, tmp_path / 'backup.db')
    assert name_of_ada(store) == 'Early'
    shutil.copyfile(store, tmp_path / 'plain.db')
    serve_until_killed(store, 'Late')
    return store


@pytest.mark.parametrize('mishap', MISHAPS)
def test_a_log_that_is_not_the_stores_is_refused_untouched_until_a_restore(killed, tmp_path, mishap):
    MISHAPS[mishap](killed, tmp_path)
    before = contents(killed.parent)
    for use in (lambda: opened(killed), lambda: backup.back_up(killed, tmp_path / 'new.db')):
        with pytest.raises(StoreError, match=r'eightfold\.db-wal .*eightfold restore'):
            use()
    assert contents(killed.parent) == before
    kept = backup.restore(tmp_path / 'backup.db', killed, force=True)
    del before[f'{FILE_NAME}-shm']
    assert (name_of_ada(killed), contents(kept)) == ('Early', before)


def test_another_stores_file_is_refused_beside_the_log(killed, migrated_file, tmp_path):
    other = Path(shutil.copy(migrated_file, tmp_path))
    for name in ('Bo', 'Cy'):
        serve_until_killed(other, name)
    shutil.copyfile(other, killed)
    with pytest.raises(StoreError, match='eightfold restore'):
        opened(killed)


def test_a_restore_is_undone_by_restoring_the_store_that_it_kept(killed, tmp_path):
    kept = backup.restore(tmp_path / 'backup.db', killed, force=True)
    assert [path.stat().st_mode & 0o077 for path in (killed, kept, *kept.iterdir())] == [0] * 4
    backup.restore(kept / FILE_NAME, killed, force=True)
    assert name_of_ada(killed) == 'Late'


def test_a_restore_that_ends_at_any_step_loses_nothing(killed, tmp_path, monkeypatch):
    moments, sync = [], files.sync

    def note_the_disk(path):
        moments.append(shutil.copytree(killed.parent, tmp_path / f'crash-{len(moments)}'))
        sync(path)

    monkeypatch.setattr(files, 'sync', note_the_disk)
    before = {name: data for name, data in contents(killed.parent).items() if not name.endswith('-shm')}
    backup.restore(tmp_path / 'backup.db', killed, force=True)
    outcomes = []
    for folder in moments:
        try:
            outcomes.append(name_of_ada(folder / FILE_NAME))
        except StoreError:
            outcomes.append('refused')
        if outcomes[-1] != 'Late':
            assert [contents(kept) for kept in folder.glob('before-restore-*')] == [before]
    assert list(dict.fromkeys(outcomes)) == ['Late', 'refused', 'Early']


def test_nothing_opens_a_store_while_it_is_being_restored(store):
    with files.folder_lock(store.parent), pytest.raises(StoreError, match='being restored'):
        Database.open(None, store.parent, wait_seconds=0)


def test_a_backup_clears_up_after_a_kill_but_leaves_one_that_is_running(store, tmp_path):
    with backup._draft_folder(tmp_path) as running:
        (left := tmp_path / f'{backup.DRAFT_PREFIX}killed').mkdir()
        (left / 'copy.db').write_text('a copy')
        backup.back_up(store, tmp_path / 'backup.db')
        assert list(tmp_path.glob('.*')) == [running]
