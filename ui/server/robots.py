"""What crawlers may read, and what they may list."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui import paths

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
