"""Where the server reaches into NiceGUI. Each function has a test that fails without it: run them before an upgrade.

Nothing else in `ui/` reads a private attribute of NiceGUI's, or imports its inner modules, and a test holds that.
An element may still override a hook of its base class, such as `_handle_delete`.
"""

import logging
import re
import time
from collections import deque
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import nicegui
from jinja2 import DictLoader
from nicegui import Client, app, core, dependencies
from nicegui.client import templates
from starlette.requests import Request
from starlette.types import ASGIApp

from engine.limiter import Limiter
from ui import paths
from ui.language import translator_of
from ui.server import limits
from ui.server.http.cookie import is_https

PREFIX = f'{paths.NICEGUI_FILES}/{nicegui.__version__}'
# What the template asks for. Its folder holds megabytes more, which no page of ours needs.
TEMPLATE_FILES = frozenset(
    f'{PREFIX}/static/{name}' for name in ('dompurify.mjs', 'nicegui.js', 'socket.io.min.js', 'vue.esm-browser.prod.js')
)

log = logging.getLogger(__name__)


def is_page_file(path: str) -> bool:
    """Whether this is the address of one of the scripts that NiceGUI has pages load."""
    return path in TEMPLATE_FILES or path.removeprefix(f'{PREFIX}/components/') in dependencies.js_components


def wrap_app(wrap: Callable[[ASGIApp], ASGIApp]) -> None:
    """Call it at start-up. `app.add_middleware` goes inside NiceGUI's own middleware, which costs 1 ms a request."""
    assert app.middleware_stack is not None
    app.middleware_stack = wrap(app.middleware_stack)


def address_scripts_by_content() -> None:
    """Put a hash of each of our scripts in its address, which browsers keep for a year.

    NiceGUI hashes the file's modification time, and buildpacks give every release the same one.
    """
    for component in list(dependencies.js_components.values()):
        if not component.path.is_relative_to(Path(nicegui.__file__).parent):
            del dependencies.js_components[component.key]
            component.key = f'{sha256(component.path.read_bytes()).hexdigest()[:16]}/{component.path.name}'
            dependencies.js_components[component.key] = component


def poll_first_on_plain_http() -> None:
    """Safari on iOS can hang a websocket there for 20 s. NiceGUI's own setting is one for all requests."""

    def transports(request: Request) -> dict[str, Any]:
        is_safe = is_https(request) or request.url.hostname in {'localhost', '127.0.0.1', '::1'}
        return {} if is_safe else {'socket_io_js_transports': ['polling', 'websocket']}

    templates.context_processors.append(transports)


def rewrite_template() -> None:
    """Leave Quasar and NiceGUI's styles out of the first HTML, and give it the visitor's language and direction.

    Quasar is over half of a cold load, so pages use the browser's own controls. NiceGUI's `language` is a route's.
    """
    source = (Path(nicegui.__file__).parent / 'templates/index.html').read_text(encoding='utf-8')
    for pattern, replacement in {
        r'<html.*>': '<html lang="{{ t.tag }}" dir="{{ t.direction }}">',
        r'(?s)<style>\s*@layer theme.*?</style>': '',
        r'(?s){% if prod_js %}\s*<script [^>]*/quasar\.umd.*?{% endif %}': '',
        r'<script .*/static/lang/.*</script>': '',
        r'const vue_config = .*': '',
        r'{{ vue_config_script .*}}': 'eightfold.defineRoot(app);',
        r'(?s)<style id="esm-fallback-style">.*?</style>': '',
        r'<div id="esm-fallback">.*</div>': '',  # it blames JavaScript whenever a slow link takes over a second
    }.items():
        source, count = re.subn(pattern, replacement, source)
        assert count == 1, f'NiceGUI’s template has changed: {pattern}'
    templates.env.loader = DictLoader({'index.html': source})

    def words(request: Request) -> dict[str, Any]:
        t = translator_of(request)
        notices = {
            'connection_lost': t('Connection lost.'),
            'trying_to_reconnect': t('Trying again… Check your network.'),
            'message_too_long': t('That is too long to send.'),
            'message_too_long_body': t('Try something shorter.'),
        }
        return {'t': t, 'translations': notices}

    templates.context_processors.append(words)


def delete_page(page: Client) -> None:
    """Delete a page that has no connection, before NiceGUI would. If its browser does connect, it reloads."""
    for countdown in page._delete_tasks.values():  # or NiceGUI would delete it a second time
        countdown.cancel()
    page.delete()


async def close_page(page: Client) -> None:
    """End a page's connections, and delete it. Its browser then reloads."""
    for socket_id in list(page._socket_to_document_id):
        if connection := core.sio.eio.sockets.get(core.sio.manager.eio_sid_from_sid(socket_id, '/')):
            await connection.close(wait=False)
            connection.queue.put_nowait(None)  # ends the websocket too: a browser ignores the packet that says so
    if not page.is_deleted:
        delete_page(page)


def limit_messages() -> None:
    """Limit the size and rate of messages in Engine.IO, which sees both websockets and polling before parsing."""
    server = core.sio.eio
    server.max_http_buffer_size = limits.MAX_MESSAGE_BYTES
    deliver = server.handlers['message']
    limiter = Limiter(time.monotonic, burst=limits.BURST, per_minute=60 * limits.MESSAGES_PER_SECOND)

    async def meter(connection_id: str, message: Any) -> None:
        connection = server.sockets.get(connection_id)
        if connection is None or connection.closing:
            return
        if limiter.spend(connection_id):
            await deliver(connection_id, message)
        else:
            log.warning('Cut off a connection that sent more than %d messages a second', limits.MESSAGES_PER_SECOND)
            await connection.close(wait=False)

    server.on('message', meter)


def limit_connections() -> None:
    """End a connection that has no page by the time that `NEW_CONNECTIONS` more have come."""
    server = core.sio.eio
    accept = server.handlers['connect']
    newest: deque[str] = deque()

    async def admit(connection_id: str, environ: dict[str, Any]) -> Any:
        newest.append(connection_id)
        if len(newest) > limits.NEW_CONNECTIONS:
            oldest = newest.popleft()
            if oldest in server.sockets and not _serves_a_page(oldest):
                await server.sockets[oldest].close(wait=False, abort=True)
                server.sockets.pop(oldest, None)
        return await accept(connection_id, environ)

    server.on('connect', admit)


def _serves_a_page(connection_id: str) -> bool:
    socket_id = core.sio.manager.sid_from_eio_sid(connection_id, '/')
    pages = (Client.instances.get(room) for room in core.sio.rooms(socket_id))
    # A page has one connection, and for a while the one that it lost. Of more, only the latest are kept.
    return any(page and socket_id in list(page._socket_to_document_id)[-2:] for page in pages)
