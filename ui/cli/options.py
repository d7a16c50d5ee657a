"""What the commands that use the store share: reading the settings, and opening it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import ValidationError

from engine.store.errors import StoreError
from ui.cli.terminal import fail
from ui.settings import Settings

if TYPE_CHECKING:
    from engine.store.database import Database

DataDir = Annotated[Path | None, typer.Option(help='The folder for the SQLite file. Or EIGHTFOLD_DATA_DIR.')]

# A variable that each host sets, where the disk does not outlive a deploy.
WIPING_HOSTS = {'DYNO': 'Heroku', 'RENDER': 'Render', 'RAILWAY_PROJECT_ID': 'Railway', 'FLY_APP_NAME': 'Fly.io'}


def read_settings(**flags: Any) -> Settings:
    """The settings, with the flags that were given on top. A bad one ends the command."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]  # its message only: the value may be a secret
        fail(f'bad setting {str(problem["loc"][0]).lower()}: {problem["msg"]}')


def open_database(settings: Settings) -> 'Database':
    """The store, migrated and known to be writable. If it is not, the command ends."""
    from engine.store.database import Database

    url = settings.database_url.get_secret_value() if settings.database_url else None
    try:
        database = Database.open(url, settings.data_dir.expanduser())
        database.check_writable()
    except StoreError as error:
        fail(f'cannot use the {"database" if url else "data folder"}: {error}')
    return database


def wiping_host() -> str | None:
    """The name of the PaaS that this runs on, if it is one that wipes its disk."""
    return next((host for variable, host in WIPING_HOSTS.items() if variable in os.environ), None)
