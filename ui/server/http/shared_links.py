"""Links as people pass them on: the full stop that a chat leaves on one, and what crawlers may read and list."""

from urllib.parse import quote_plus, unquote_plus

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui import paths
from ui.server.http.cookie import NOT_PAGES

ENDINGS = '/ .,;:!)]}>*"\'’”»…。、！？）」』】،؟।\N{POP DIRECTIONAL ISOLATE}'  # noqa: RUF001


LISTED = (paths.HOME, paths.RULES, paths.WORDS)
REVIEWS = paths.review('')
# How each link that the game shares begins. X shows no preview of a link that its crawler may not open.
# The link for another device is not here: it is a key to a player, and is for nobody else.
SHARED = (
    paths.daily(''),
    paths.WORDS_DAILY,
    f'{paths.FREE}?',
    f'{paths.SOLVER}?',
    paths.party(''),
    paths.group_invitation(''),
    REVIEWS,
)
# The rest is a player's own, or endless, as are the pages below a review.
ALLOWED = (*(f'{path}$' for path in (*LISTED, paths.SOLVER)), *SHARED, paths.ASSETS, f'{paths.NICEGUI_FILES}/')
ROBOTS = ''.join(
    ['User-agent: *\n', f'Disallow: {REVIEWS}*/\n', *(f'Allow: {path}\n' for path in ALLOWED), 'Disallow: /\n']
)


class TrimLinks:
    """Middleware that drops a slash or punctuation from the end of an address. It needs no redirect."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] == 'http' and not scope['path'].startswith(NOT_PAGES):
            scope['path'] = scope['path'].rstrip(ENDINGS) or paths.HOME
            if scope['path'] != paths.SOLVER:  # a piece may be drawn there with full stops, as in `##/#.`
                scope['query_string'] = _trim_query(scope['query_string'].decode('latin-1')).encode('latin-1')
        await self._app(scope, receive, send)


def _trim_query(query: str) -> str:
    """
    >>> _trim_query('seed=a.&vs=b%29.'), _trim_query('seed=a%2Cb')
    ('seed=a.&vs=b', 'seed=a%2Cb')
    """
    start, equals, last = query.rpartition('=')
    value = unquote_plus(last)
    trimmed = value.rstrip(ENDINGS)
    return start + equals + quote_plus(trimmed) if trimmed and trimmed != value else query


class NoIndex:
    """Middleware that keeps shared links out of search results."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message['type'] == 'http.response.start':
                MutableHeaders(scope=message)['x-robots-tag'] = 'noindex'
            await send(message)

        is_shared = scope['type'] == 'http' and _address(scope).startswith(SHARED)
        await self._app(scope, receive, send_marked if is_shared else send)


def _address(scope: Scope) -> str:
    return f'{scope["path"]}?{scope["query_string"].decode("latin-1")}'
