"""`eightfold review`: put a record in the store, so that the site can show its review."""

from typing import Annotated

import typer

from engine.blocks import RecordError, read_records
from engine.service.calendar import Calendar
from ui import paths
from ui.cli.options import DataDir, opened_store, read_settings, site_address
from ui.cli.terminal import fail, name_of, read_text


def review(
    context: typer.Context,
    file: Annotated[str, typer.Argument(help='A file of records, of which the first is taken; - is standard input.')],
    data_dir: DataDir = None,
) -> None:
    """Store a record, and print the address of its review."""
    from engine.service.services import Services

    try:
        first = next(iter(read_records(read_text(file))), None)
        if first is None:
            fail(f'{name_of(file)}: it holds no record')
        record = first[1]
        if record.replay().size != 8:
            fail(f'{name_of(file)}: a review needs an 8×8 board')
    except RecordError as error:
        fail(f'{name_of(file)}: {error}')
    with opened_store(context, data_dir) as database:
        run_id = Services(database, Calendar()).replays.add(record)
    typer.echo(site_address(read_settings()) + paths.review(run_id))
