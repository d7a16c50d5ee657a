"""`eightfold admin`, `backup`, `restore` and `retire-secret`."""

import signal
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from engine.calendar import Calendar
from engine.errors import StoreError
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
    from engine.admin.service import LINK_MINUTES
    from engine.services import Services

    with opened_store(context, data_dir) as database:
        service = Services(database, Calendar()).admin
        if revoke is not None:
            gone = service.revoke(None if revoke == 'all' else revoke)
            if not gone and revoke != 'all':
                fail(f'there is no operator {revoke}: `eightfold admin --list` shows them')
            typer.echo(f'Operators revoked: {len(gone)}')
        elif listing:
            lines = [
                f'{one.id}  since {_moment(one.since)}{"" if one.key_hash else "  needs a new link"}'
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

    _clear_up_when_stopped()
    try:
        instead = f'use: pg_dump --format=custom --file={file} "$DATABASE_URL"'
        source = _store_file(data_dir or context.obj, file, instead, create=False)
        if file.exists() and not force:
            fail(f'{file} already exists: add --force to replace it')
        back_up(source, file)
    except StoreError as error:
        fail(str(error))
    typer.echo(f'Copied to {file}, and checked: {file.stat().st_size:,} bytes.')


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help='The backup.')],
    force: Annotated[bool, typer.Option('--force', help='Replace the store that is there, and keep it aside.')] = False,
    data_dir: DataDir = None,
) -> None:
    """Put a backup in place of a stopped SQLite store."""
    from engine.store import backup

    _clear_up_when_stopped()
    try:
        instead = 'use pg_restore --single-transaction into an empty database, as docs/backups.md says'
        store = _store_file(data_dir or context.obj, file, instead, create=file.is_file())
        if not file.is_file():
            fail(f'there is no backup at {file}')
        kept = backup.restore(file, store, force=force)
    except StoreError as error:
        fail(str(error))
    typer.echo(f'Checked {file}, and restored it to {store}.')
    if kept:
        typer.echo(f'The store that was there is kept in {kept}. Delete that folder when you no longer need it.')


def retire_secret(
    context: typer.Context,
    yes: Annotated[bool, typer.Option('--yes', help='Do it. Without this, only say whom it would sign out.')] = False,
    data_dir: DataDir = None,
) -> None:
    """Stop accepting cookies signed with the store's own secret, which is in every backup."""
    from engine.admin.cookie_secret import StoredSecret

    with opened_store(context, data_dir) as database:
        if not database.stored_secret():
            typer.echo('The store holds no secret.')
            return
        secret = StoredSecret(database)
        if not (replacement := secret.replacement()):
            fail(
                'the server still signs with the stored secret, so every player would be signed out for good: '
                'set EIGHTFOLD_SECRET, restart every instance, give players time to come back, and run this again'
            )
        typer.echo(
            f'The server has signed with EIGHTFOLD_SECRET since {_moment(replacement.since)}. '
            'A browser that has opened any page since then keeps its player.\n'
            'Every other browser is signed out: it becomes a new player, and an operator needs a new link.\n'
            f'Players of the block game who have played since then: {replacement.players_back:,}. '
            f'Who have not, and may be signed out: {replacement.players_away:,}.'
        )
        if yes:
            secret.retire()
        typer.echo('The stored secret is retired.' if yes else 'Nothing was changed. Add --yes to retire it.')


def _store_file(data_dir: Path | None, copy: Path, on_postgres: str, *, create: bool) -> Path:
    """The SQLite file that `backup` copies and `restore` replaces."""
    from engine.store.database import locate
    from engine.store.files import files_of

    settings = read_settings(data_dir=data_dir)
    url = settings.database_url.get_secret_value() if settings.database_url else None
    location = locate(url, settings.data_dir.expanduser(), create=create)
    if location.drivername != 'sqlite':
        fail(f'this store is PostgreSQL, so {on_postgres}')
    store = Path(str(location.database)).resolve()
    if copy.resolve() in files_of(store):
        fail(f'{copy} is the store itself')
    if copy.is_dir():
        fail(f'{copy} is a folder: give the name of a file')
    return store


def _clear_up_when_stopped() -> None:
    """By default these signals end the process at once, which would leave its temporary file behind."""

    def stop(number: int, _frame: object) -> None:
        raise SystemExit(128 + number)

    for number in signal.Signals:
        if number.name in {'SIGTERM', 'SIGHUP'} and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, stop)


def _moment(timestamp: float) -> str:
    return f'{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%d %H:%M} UTC'
