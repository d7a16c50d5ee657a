"""`eightfold read`: print the position that each screenshot shows."""

import json
from typing import Annotated

import typer

from engine.screenshot import MAX_BYTES, Reading, ScreenshotError, read_screenshot
from ui.cli.terminal import fail, name_of, read_bytes


def read(
    images: Annotated[list[str], typer.Argument(metavar='IMAGE...', help='PNG, JPEG or WebP; - is standard input.')],
    as_json: Annotated[bool, typer.Option('--json', help='Print one position a line, as JSON.')] = False,
) -> None:
    """Read the board and the tray from screenshots of a block puzzle."""
    # All are read first, so that no output is partial. `solve` reads the text form, and needs a tray.
    readings = [read_picture(file, read_bytes(file, MAX_BYTES), needs_tray=not as_json) for file in images]
    if as_json:
        typer.echo('\n'.join(json.dumps({'board': reading.board, 'tray': reading.tray}) for reading in readings))
    else:
        typer.echo('\n'.join(reading.position for reading in readings), nl=False)


def read_picture(file: str, data: bytes, *, needs_tray: bool) -> Reading:
    """What a file shows. What is doubtful is named on standard error, and a failure ends the command."""
    try:
        reading = read_screenshot(data)
    except ScreenshotError as error:
        fail(f'{name_of(file)}: {error}')
    if needs_tray and not reading.tray:
        fail(f'{name_of(file)}: found a board, but no pieces beside it; `eightfold read --json` prints the board')
    if reading.doubtful:
        squares = ' '.join(f'{row},{col}' for row, col in reading.doubtful)
        typer.echo(f'eightfold: {name_of(file)}: check these squares (row,column from 0): {squares}', err=True)
    if reading.doubtful_tray:
        typer.echo(f'eightfold: {name_of(file)}: check the pieces: one may be missing, cut off or misread', err=True)
    return reading
