"""Copying a SQLite store while it is in use, and putting a copy back."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from engine.errors import StoreError
from engine.store import files
from engine.store.database import FILE_NAME, Database

WAIT_SECONDS = 30
DRAFT_PREFIX = '.eightfold-backup-'


def back_up(source: Path, target: Path) -> None:
    """The copy is of one moment, and gets its name only once it is whole and checked. The source is not migrated."""
    files.check_log(source)
    if not source.is_file():
        raise StoreError(f'there is no database at {source}')
    if files.log_of(target).exists():
        raise StoreError(f'{files.log_of(target)} would undo or damage a copy at {target}: choose another name')
    files.make_private(source)
    try:
        with _draft_folder(target.parent) as folder:
            draft = folder / FILE_NAME
            draft.touch(mode=0o600)  # it holds the secret that signs cookies
            with _connect(source) as live:
                live.execute('SELECT 1 FROM runs LIMIT 1').fetchall()
                # Copy rows, not pages, since deleted data may remain in a page's free space.
                live.execute('VACUUM INTO ?', [str(draft.resolve())])
            _check(draft)
            _put_in_place(draft, target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f'{target} was not written: {_cause(error)}') from None


def restore(backup: Path, store: Path, *, force: bool) -> Path | None:
    """Put a backup in place of a stopped store. Returns the folder in which the store that was there is kept."""
    try:
        with files.folder_lock(store.parent) as is_free:
            if not is_free or files.is_in_use(store):
                raise StoreError(f'{store} is in use: stop the server first')
            old = [file for file in (store, files.log_of(store), Path(f'{store}-journal')) if file.exists()]
            if old and not force:
                raise StoreError(f'{old[0]} already exists: add --force to replace the store, which is kept aside')
            with _draft_folder(store.parent) as folder:
                draft = _checked_copy(backup, folder)
                if sys.platform != 'win32' and os.geteuid() == 0:  # or the server's own user could not open it
                    owner = (old[0] if old else store.parent).stat()
                    os.chown(draft, owner.st_uid, owner.st_gid)
                kept = _keep_aside(old, store, folder) if old else None
                # In this order. After a crash in between, a start is refused, and does not run on half of a store.
                _put_in_place(draft, store)
                for file in files.files_of(store)[1:]:
                    file.unlink(missing_ok=True)
                files.sync(store.parent)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f'{backup} was not restored: {_cause(error)}') from None
    return kept


def _checked_copy(backup: Path, folder: Path) -> Path:
    """A copy that this release has opened. The backup itself is only read, with its log if it has one."""
    if files.is_in_use(backup):
        raise StoreError(f'{backup} is in use: restore a copy that `eightfold backup` has made')
    files.check_log(backup)
    draft = folder / FILE_NAME
    _copy_file(backup, draft)
    if files.log_of(backup).exists():
        _copy_file(files.log_of(backup), files.log_of(draft))
    _check(draft)
    try:
        Database.open(None, folder, create=False).close()
    except StoreError as error:
        raise StoreError(f'{backup} was not restored: {str(error).replace(str(draft), "it")}') from None
    with _connect(draft) as copy:
        copy.execute('PRAGMA journal_mode = DELETE')  # by which `check_log` knows that no log belongs to it
    return draft


def _keep_aside(old: list[Path], store: Path, folder: Path) -> Path:
    """Copies, so that the store stays whole until the moment when it is replaced."""
    draft = folder / 'kept'
    draft.mkdir(mode=0o700)
    for file in old:
        _copy_file(file, draft / file.name)
        files.sync(draft / file.name)
    files.sync(draft)
    kept = store.with_name(f'before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}')
    draft.rename(kept)
    files.sync(store.parent)
    return kept


@contextmanager
def _draft_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder, locked while it is in use. Any other there that is not locked was left by a kill, and goes."""
    for left in parent.glob(f'{DRAFT_PREFIX}*'):
        with files.folder_lock(left) as is_free:
            if is_free:
                shutil.rmtree(left, ignore_errors=True)
    with (
        tempfile.TemporaryDirectory(dir=parent, prefix=DRAFT_PREFIX) as name,
        files.folder_lock(Path(name), shared=True, seconds=WAIT_SECONDS),
    ):
        if Path(name).exists():
            yield Path(name)
            return
    with _draft_folder(parent) as another:  # another backup cleared that one up just before it was locked
        yield another


@contextmanager
def _connect(file: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(file, timeout=WAIT_SECONDS)) as connection:
        connection.set_progress_handler(lambda: None, 10_000)  # Python handles a signal only while it runs
        yield connection


def _check(draft: Path) -> None:
    with _connect(draft) as copy:
        [verdict] = copy.execute('PRAGMA integrity_check(1)').fetchone()
    if verdict != 'ok':
        raise sqlite3.DatabaseError(f'the database is damaged: {verdict}')


def _copy_file(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    shutil.copyfile(source, target)


def _put_in_place(draft: Path, target: Path) -> None:
    files.sync(draft)
    draft.replace(target)
    files.sync(target.parent)


def _cause(error: Exception) -> object:
    return getattr(error, 'strerror', None) or error
