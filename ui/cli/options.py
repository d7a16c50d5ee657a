"""What the commands that use the store share: reading the settings, and opening it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import ValidationError

from engine.coach.notation import RULES_BY_SIZE
from engine.errors import StoreError
from ui.cli.terminal import fail
from ui.settings import Settings

if TYPE_CHECKING:
    from engine.store.database import Database

DataDir = Annotated[Path | None, typer.Option(help='The folder for the SQLite file. Or EIGHTFOLD_DATA_DIR.')]

BOARDS = '; '.join(f'{size}×{size} for {", ".join(names)}' for size, names in RULES_BY_SIZE.items())  # for help texts

UPKEEP_WAIT_SECONDS = 30  # no player is waiting, and a query may scan a whole table


def read_settings(**flags: Any) -> Settings:
    """The settings, with the flags that were given on top. A bad one ends the command."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]  # its message only: the value may be a secret
        fail(f'bad setting {str(problem["loc"][0]).lower()}: {problem["msg"]}')


def open_database(settings: Settings, *, to_serve: bool) -> 'Database':
    """The store, migrated and known to be writable. If it is not, the command ends. Only serving makes a new one."""
    from engine.store.database import Database

    url = settings.database_url.get_secret_value() if settings.database_url else None
    folder = settings.data_dir.expanduser()
    try:
        if to_serve:
            database = Database.open(url, folder, on_wait=lambda: print('Waiting for PostgreSQL to start', flush=True))
            database.guard_file()
        else:
            database = Database.open(url, folder, create=False, wait_seconds=UPKEEP_WAIT_SECONDS)
        database.check_writable()
    except StoreError as error:
        fail(f'cannot use the {"database" if url else "data folder"}: {error}')
    return database


@contextmanager
def opened_store(context: typer.Context, data_dir: Path | None) -> Iterator['Database']:
    with closing(open_database(read_settings(data_dir=data_dir or context.obj), to_serve=False)) as database:
        try:
            yield database
        except StoreError as error:
            fail(f'the store failed: {error}')


def site_address(settings: Settings) -> str:
    return str(settings.public_url or f'http://127.0.0.1:{settings.port}').rstrip('/')
