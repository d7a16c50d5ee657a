"""`eightfold` with no subcommand: serve the game."""

import errno
import os
import socket
from pathlib import Path
from typing import Annotated

import typer

from engine.calendar import Calendar
from engine.errors import StoreError
from ui.cli.options import DataDir, open_database, read_settings
from ui.cli.terminal import fail
from ui.settings import Settings
from ui.version import __version__


def serve(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(help='Or PORT. The default is 8080.')] = None,
    host: Annotated[str | None, typer.Option(help='The address to listen on. The default is 127.0.0.1.')] = None,
    lan: Annotated[bool, typer.Option('--lan', help='Listen on the network, and show the link to share.')] = False,
    lan_address: Annotated[str | None, typer.Option(help='As --lan, naming the address or interface.')] = None,
    no_browser: Annotated[bool, typer.Option('--no-browser', help='Do not open a tab.')] = False,
    data_dir: DataDir = None,
    version: Annotated[bool, typer.Option('--version', help='Print the version.')] = False,
) -> None:
    """Eightfold, a block puzzle for the browser. With no command, it serves the game."""
    if version:
        typer.echo(f'eightfold {__version__}')
        raise typer.Exit
    context.obj = data_dir  # so that `--data-dir` also works in front of a subcommand
    if context.invoked_subcommand is None:
        settings = read_settings(port=port, host=host, lan=lan or None, lan_address=lan_address, data_dir=data_dir)
        start(settings, Calendar(), open_tab=not no_browser)


def start(settings: Settings, calendar: Calendar, *, open_tab: bool) -> None:
    _check_disk(settings)
    _check_port(settings.listen_on, settings.port)
    lan_links = _lan_links(settings)
    database = open_database(settings, to_serve=True)

    from engine.admin.cookie_secret import StoredSecret

    if not settings.secret and StoredSecret(database).replaced_at() is not None:
        fail(
            'EIGHTFOLD_SECRET is not set, but the cookies of this store were signed with one, so every player would be '
            'signed out: set it as it was, or if it is lost, to any new text of 16 characters or more'
        )

    from ui.launch import launch

    launch(settings, database, calendar, lan_links, open_tab=open_tab)


def _check_disk(settings: Settings) -> None:
    """Refuse a SQLite file that the host will wipe. Nothing has been created yet."""
    from engine.store.database import locate
    from ui.server.hosts import is_on_volume

    if settings.temporary or not (settings.platform or settings.in_image):
        return
    url = settings.database_url.get_secret_value() if settings.database_url else None
    try:
        location = locate(url, settings.data_dir.expanduser(), create=False)
    except StoreError as error:
        fail(f'cannot use the database: {error}')
    if location.get_backend_name() != 'sqlite':
        return
    folder = Path(str(location.database)).resolve().parent
    if not is_on_volume(folder):
        when = f'{settings.platform.name} next deploys' if settings.platform else 'this container is replaced'
        example = '' if settings.platform else f' (docker run -v eightfold:{folder})'
        fail(
            f'every game would be lost when {when}, because the SQLite file in {folder} is not on a volume. '
            f'Set DATABASE_URL to a PostgreSQL database, or mount a volume at that folder{example}. '
            'For a demo that may lose its games, set EIGHTFOLD_TEMPORARY=1.'
        )


def _lan_links(settings: Settings) -> list[str]:
    from ui.server import lan

    try:
        return lan.links(settings.listen_on, settings.port, settings.lan_address) if settings.is_on_lan else []
    except ValueError as error:
        fail(str(error))


def _check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ':' in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(f'port {port} is in use: stop what is using it, or choose another with --port')
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else 'no such address'
        fail(f'cannot listen on {host}, port {port}: {cause}')
