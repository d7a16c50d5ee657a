"""A SQLite store as files: who may read them, who is using them, and whether the log belongs to the database."""

import logging
import os
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from engine.errors import StoreError

if sys.platform != 'win32':  # which needs no locks here: it lets nobody replace or delete an open file
    import fcntl

ENDINGS = ('', '-wal', '-shm', '-journal')
FORMAT_NAME = b'SQLite format 3\0'
HEADER = struct.Struct('>16s2xB41xi4xi')
WAL_MODE = 2
LOG_HEADER = struct.Struct('>8xI4x8s8x')  # the size of a page, and the salt
FRAME_HEADER = struct.Struct('>I4x8s8x')  # the page's number, and the salt

log = logging.getLogger(__name__)


class Header(NamedTuple):
    """The start of a database's first page. `FileGuard` keeps the last two."""

    format_name: bytes
    journal_mode: int
    writes: int
    store_id: int


def files_of(store: Path) -> list[Path]:
    return [Path(f'{store.resolve()}{ending}') for ending in ENDINGS]


def log_of(store: Path) -> Path:
    return Path(f'{store.resolve()}-wal')


def make_private(store: Path) -> None:
    """SQLite gives each file that it adds later the mode of the database."""
    for file in files_of(store):
        try:
            if file.is_file() and (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)
        except FileNotFoundError:  # another process has just closed the store
            continue
        except OSError as error:
            log.warning('Other users can read %s, and its mode cannot be changed: %s', file, error.strerror)


def check_log(store: Path) -> None:
    """Raise `StoreError` if the `-wal` file was written for another database. SQLite would replay it all the same.

    Not for a store that this process has open: closing any handle to a file drops the process's locks on it.
    """
    try:
        # Twice, since a running server may begin its log afresh between the reads of the two files.
        if _log_belongs(store) or _log_belongs(store):
            return
    except OSError as error:
        raise StoreError(f'{error.filename} cannot be read: {error.strerror}') from None
    raise StoreError(
        f'{log_of(store)} is left from a store that {store.name} no longer holds, and nothing was changed: '
        'put that store back, or run `eightfold restore BACKUP --force`'
    )


def _log_belongs(store: Path) -> bool:
    try:
        if not log_of(store).stat().st_size:
            return True
        logged = list(_logged_headers(log_of(store)))
    except (FileNotFoundError, NotADirectoryError):
        return True
    try:
        with store.open('rb') as file:
            header = Header(*HEADER.unpack(file.read(HEADER.size)))
    except (FileNotFoundError, struct.error):
        return False
    if header.journal_mode != WAL_MODE:  # as in every backup
        return False
    # A log's counts start at the database's, rise by one, and never end below the database's.
    return not logged or (
        header.store_id in {0, *(one.store_id for one in logged)}
        and logged[0].writes - 1 <= header.writes <= logged[-1].writes
    )


def _logged_headers(path: Path) -> Iterator[Header]:
    """Each version of the first page in a log. A frame with another salt is left from an earlier use of the file."""
    with path.open('rb') as file, suppress(struct.error):
        page_size, salt = LOG_HEADER.unpack(file.read(LOG_HEADER.size))
        while (frame := FRAME_HEADER.unpack(file.read(FRAME_HEADER.size)))[1] == salt:
            header = Header(*HEADER.unpack(file.read(HEADER.size)))
            if frame[0] == 1 and header.format_name == FORMAT_NAME:
                yield header
            file.seek(max(0, page_size - HEADER.size), os.SEEK_CUR)


def is_in_use(store: Path) -> bool:
    """Whether another process has it open, going by SQLite's own locks. The `-shm` tells even if the store is gone."""
    if sys.platform != 'win32':
        for path in files_of(store):
            try:
                with path.open('rb+' if os.access(path, os.W_OK) else 'rb') as file:
                    fcntl.lockf(file, (fcntl.LOCK_EX if file.writable() else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            except FileNotFoundError:
                continue
            except BlockingIOError:
                return True
    return False


@contextmanager
def folder_lock(folder: Path, *, shared: bool = False, seconds: float = 0) -> Iterator[bool]:
    """False if another process still holds it after so many seconds. The lock ends with its process, even in a kill."""
    with ExitStack() as stack:
        is_free = True
        if sys.platform != 'win32':
            with suppress(OSError):  # a missing folder is reported by whatever uses it, and some disks have no locks
                handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, handle)
                deadline = time.monotonic() + seconds
                while True:
                    with suppress(BlockingIOError):
                        fcntl.flock(handle, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
                        break
                    if not (is_free := time.monotonic() < deadline):
                        break
                    time.sleep(0.05)
        yield is_free


def sync(path: Path) -> None:
    """Put a file, or a folder's list of names, on the disk."""
    if sys.platform == 'win32' and path.is_dir():
        return
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
