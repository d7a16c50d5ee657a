"""Links as people pass them on: a chat often takes the sentence's full stop or bracket for part of the link."""

from urllib.parse import quote_plus, unquote_plus

from starlette.types import ASGIApp, Receive, Scope, Send

from ui import paths
from ui.server.cookie import NOT_PAGES

ENDINGS = '/ .,;:!)]}>*"\'’”»…。、！？）」』】،؟।\N{POP DIRECTIONAL ISOLATE}'  # noqa: RUF001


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
