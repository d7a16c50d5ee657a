"""`eightfold admin` and `eightfold backup`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from engine.service.calendar import Calendar
from engine.store.errors import StoreError
from ui import paths
from ui.cli.options import DataDir, opened_store, read_settings, site_address
from ui.cli.terminal import fail


def admin(
    context: typer.Context,
    listing: Annotated[bool, typer.Option('--list', help='List the operators.')] = False,
    revoke: Annotated[str | None, typer.Option(metavar='ID', help='Revoke an operator, or `all`.')] = None,
    data_dir: DataDir = None,
) -> None:
    """Print a link that makes one browser an operator."""
    from engine.service.admin import LINK_MINUTES
    from engine.service.services import Services

    with opened_store(context, data_dir) as database:
        service = Services(database, Calendar()).admin
        if revoke is not None:
            gone = service.revoke(None if revoke == 'all' else revoke)
            if not gone and revoke != 'all':
                fail(f'there is no operator {revoke}: `eightfold admin --list` shows them')
            typer.echo(f'Operators revoked: {len(gone)}')
        elif listing:
            lines = [
                f'{one.id}  since {datetime.fromtimestamp(one.since, UTC):%Y-%m-%d %H:%M} UTC'
                for one in service.operators()
            ]
            typer.echo('\n'.join(lines) or 'There are no operators.')
        else:
            typer.echo(site_address(read_settings()) + paths.admin_link(service.new_link()))
            typer.echo(f'It works once, in the next {LINK_MINUTES} minutes.', err=True)


def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help='Where the copy goes.')],
    force: Annotated[bool, typer.Option('--force', help='Replace the file if it is there.')] = False,
    data_dir: DataDir = None,
) -> None:
    """Copy a SQLite store, whole and checked, while people play."""
    from engine.store.backup import back_up
    from engine.store.database import locate

    settings = read_settings(data_dir=data_dir or context.obj)
    url = settings.database_url.get_secret_value() if settings.database_url else None
    try:
        location = locate(url, settings.data_dir.expanduser(), create=False)
        if location.drivername != 'sqlite':
            fail(f'this store is PostgreSQL, so use: pg_dump --format=custom --file={file} "$DATABASE_URL"')
        source = Path(str(location.database)).resolve()
        if str(file.resolve()) in {f'{source}{ending}' for ending in ('', '-wal', '-shm')}:
            fail(f'{file} is the store itself')
        if file.is_dir():
            fail(f'{file} is a folder: give the name of a file')
        if file.exists() and not force:
            fail(f'{file} already exists: add --force to replace it')
        back_up(source, file)
    except StoreError as error:
        fail(str(error))
    typer.echo(f'Copied to {file}, and checked: {file.stat().st_size:,} bytes.')
