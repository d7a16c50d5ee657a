"""What the commands share: encoding their output, reading and writing people's files, and refusing in one line."""

import codecs
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import BinaryIO, NoReturn

import typer

MAX_FILE_BYTES = 32 * 2**20
UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def encode_output() -> None:
    """Write UTF-8 to a file or a pipe, where Windows would use a code page that cannot hold every name.

    A terminal keeps its own encoding, and gets an escape for a character that it lacks.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # a closed one is None
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else 'utf-8', errors='backslashreplace')


def fail(cause: str) -> NoReturn:
    """End the command with one line on standard error, and exit status 2."""
    typer.echo(f'eightfold: {" ".join(cause.split())}', err=True)
    raise SystemExit(2)


def draw_board(rows: Sequence[Sequence[str]], box_side: int | None) -> list[str]:
    """A board's lines of text, with any boxes ruled as in a sudoku. `eightfold solve` can read them.

    >>> draw_board(['#...', '....', '....', '...#'], 2)
    ['# . | . .', '. . | . .', '----+----', '. . | . .', '. . | . #']
    """
    side, lines = box_side or len(rows), []
    for number, row in enumerate(rows):
        parts = [' '.join(row[start : start + side]) for start in range(0, len(row), side)]
        if number and number % side == 0:
            lines.append('-+-'.join('-' * len(part) for part in parts))
        lines.append(' | '.join(parts))
    return lines


def name_of(file: str) -> str:
    return 'standard input' if file == '-' else file


def read_text(file: str, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file, or of standard input for `-`."""
    return decode(file, read_bytes(file, limit))


def read_bytes(file: str, limit: int) -> bytes:
    """The contents of a file, or of standard input for `-`."""
    try:
        if file == '-':
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(file).open('rb') as stream:
                data = stream.read(limit + 1)
    except OSError as error:
        fail(f'{name_of(file)}: cannot be read: {error.strerror}')
    if len(data) > limit:
        fail(f'{name_of(file)}: too large: the limit is {limit:,} bytes')
    return data


def is_binary(data: bytes) -> bool:
    """Whether a file is plainly no text. Only UTF-16 has zero bytes."""
    return b'\0' in data[:1000] and not data.startswith(UTF_16_MARKS)


def decode(file: str, data: bytes) -> str:
    """A file's contents as text: UTF-8, or the UTF-16 that PowerShell writes."""
    encoding = 'utf-16' if data.startswith(UTF_16_MARKS) else 'utf-8-sig'
    try:
        return data.decode(encoding).replace('\r\n', '\n').replace('\r', '\n')
    except UnicodeDecodeError as error:
        line = data.count(b'\n', 0, error.start) + 1
        fail(f'{name_of(file)}: line {line}: not UTF-8 text')


@contextmanager
def replacing(out: Path) -> Iterator[BinaryIO]:
    """A temporary file that replaces this one on success. It is opened first, so a bad path costs no work."""
    if out.is_dir():
        fail(f'{out}: cannot be written: it is a folder')
    draft = out.with_name(f'{out.name}.part')
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        stream = draft.open('wb')
    except OSError as error:
        fail(f'{out}: cannot be written: {error.strerror}')
    try:
        with stream:
            yield stream
        draft.replace(out)
    except OSError as error:
        fail(f'{out}: cannot be written: {error.strerror}')
    finally:
        draft.unlink(missing_ok=True)
