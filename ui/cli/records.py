"""`eightfold replay` prints where records end, and `eightfold review` stores one so that the site can review it."""

import json
from typing import Annotated

import typer

from engine.blocks import Game, Outcome, RecordError, read_records
from engine.blocks.record import find_records
from engine.calendar import Calendar
from ui import paths
from ui.cli.options import DataDir, opened_store, read_settings, site_address
from ui.cli.terminal import draw_board, fail, name_of, read_text


def replay(
    files: Annotated[
        list[str],
        typer.Argument(metavar='FILE...', help="Files of records, or a player's download; - is standard input."),
    ],
    as_json: Annotated[bool, typer.Option('--json', help='Print one outcome a line, as JSON.')] = False,
) -> None:
    """Replay records and print the outcome of each."""
    for file in files:
        try:
            for _, place, record in find_records(read_text(file)):
                if record is None:
                    typer.echo(f'eightfold: {name_of(file)}: {place}: skipped, as it has no record yet', err=True)
                    continue
                try:
                    game = record.replay()
                except RecordError as error:
                    fail(f'{name_of(file)}: {place}: {error}')
                typer.echo(json.dumps(Outcome.of(game).model_dump()) if as_json else _describe(game))
        except RecordError as error:
            fail(f'{name_of(file)}: {error}')


def _describe(game: Game) -> str:
    chain = f', chain {game.chain}' if game.rule_set.has_combos else ''
    state = 'won' if game.won else 'over' if game.over else f'still open{chain}'
    if game.goal:
        left = ', '.join(f'{name} {count:,}' for name, count in game.needed.items())
        state = 'won' if game.won else f'{state}; goal left: {left}'
    tray = ', '.join(piece.shape_id for piece in game.tray if piece) or 'empty'
    heading = f'{game.rules}, seed {game.seed!r}: {game.score:,} points after move {game.played:,}, {state}'
    return '\n'.join([heading, *draw_board(game.rows, game.rule_set.box_side), f'tray: {tray}', ''])


def review(
    context: typer.Context,
    file: Annotated[str, typer.Argument(help='A file of records, of which the first is taken; - is standard input.')],
    data_dir: DataDir = None,
) -> None:
    """Store a record, and print the address of its review."""
    from engine.services import Services

    try:
        first = next(iter(read_records(read_text(file))), None)
        if first is None:
            fail(f'{name_of(file)}: it holds no record')
        record = first[1]
        if (end := record.replay()).size != (usual := end.rule_set.size):
            fail(f'{name_of(file)}: under {end.rules} a review needs a board of {usual}×{usual}')
    except RecordError as error:
        fail(f'{name_of(file)}: {error}')
    with opened_store(context, data_dir) as database:
        run_id = Services(database, Calendar()).replays.add(record)
    typer.echo(site_address(read_settings()) + paths.review(run_id))
