"""Links as people pass them on: the full stop that a chat leaves on one, and what crawlers may read and list."""

from urllib.parse import quote_plus, unquote_plus

from starlette.requests import Request

from ui import paths
from ui.server.http.cookie import NOT_PAGES
from ui.server.http.middleware import EditHeaders, set_header

ENDINGS = '/ .,;:!)]}>*"\'’”»…。、！？）」』】،؟।\N{POP DIRECTIONAL ISOLATE}'  # noqa: RUF001
LISTED = (paths.HOME, paths.JOURNEY, paths.RULES, paths.WORDS)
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
# Other pages are private to a player, or unlimited in number, as are those below a review.
ALLOWED = (*(f'{path}$' for path in (*LISTED, paths.SOLVER)), *SHARED, paths.ASSETS, f'{paths.NICEGUI_FILES}/')
ROBOTS = ''.join(
    ['User-agent: *\n', f'Disallow: {REVIEWS}*/\n', *(f'Allow: {path}\n' for path in ALLOWED), 'Disallow: /\n']
)


async def trim_link(request: Request) -> None:
    """Drop a slash or punctuation from the end of an address, with no redirect."""
    scope = request.scope
    if not scope['path'].startswith(NOT_PAGES):
        scope['path'] = scope['path'].rstrip(ENDINGS) or paths.HOME
        if scope['path'] != paths.SOLVER:  # a piece may be drawn there with full stops, as in `##/#.`
            scope['query_string'] = _trim_query(scope['query_string'].decode('latin-1')).encode('latin-1')


def _trim_query(query: str) -> str:
    """
    >>> _trim_query('seed=a.&vs=b%29.'), _trim_query('seed=a%2Cb')
    ('seed=a.&vs=b', 'seed=a%2Cb')
    """
    start, equals, last = query.rpartition('=')
    value = unquote_plus(last)
    trimmed = value.rstrip(ENDINGS)
    return start + equals + quote_plus(trimmed) if trimmed and trimmed != value else query


async def mark_noindex(request: Request) -> EditHeaders | None:
    """Keep shared links out of search results."""
    address = f'{request.scope["path"]}?{request.scope["query_string"].decode("latin-1")}'
    return set_header('x-robots-tag', 'noindex') if address.startswith(SHARED) else None
