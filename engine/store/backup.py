"""Copying a SQLite store while it is in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from engine.store.errors import StoreError

WAIT_SECONDS = 30


def back_up(source: Path, target: Path) -> None:
    """The copy is of one moment, and gets its name only once it is whole and checked. The source is not migrated."""
    if not source.is_file():
        raise StoreError(f'there is no database at {source}')
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix='.eightfold-backup-') as folder:
            draft = Path(folder) / 'copy.db'
            draft.touch(mode=0o600)  # it holds the secret that signs cookies
            _copy(source, draft)
            with draft.open('rb+') as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f'{target} was not written: {getattr(error, "strerror", None) or error}') from None


def _copy(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(source, timeout=WAIT_SECONDS)) as live, closing(sqlite3.connect(draft)) as copy:
        live.execute('BEGIN')
        live.execute('SELECT 1 FROM runs LIMIT 1')  # a read that waits no longer than that, and holds the moment
        live.backup(copy)
        copy.execute('PRAGMA journal_mode = DELETE')  # so that it is one file
        [verdict] = copy.execute('PRAGMA integrity_check(1)').fetchone()
        if verdict != 'ok':
            raise sqlite3.DatabaseError(f'the database is damaged: {verdict}')
