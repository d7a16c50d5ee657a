"""The language of each request."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui import paths
from ui.language import ENGLISH
from ui.language.catalogues import Languages
from ui.language.matching import accepted, closest
from ui.server.http.cookie import NOT_PAGES, terms

LANGUAGE_COOKIE = 'eightfold_language'


class ChooseLanguage:
    """Middleware that puts a translator in `request.state.t`: by `?lang=`, else the cookie, else `Accept-Language`.

    A choice that names one of our languages is kept in the cookie, and renewed on each visit.
    """

    def __init__(self, app: ASGIApp, languages: Languages) -> None:
        self._app = app
        self._languages = languages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] != 'http' or (scope['path'].startswith(NOT_PAGES) and scope['path'] != paths.MANIFEST):
            await self._app(scope, receive, send)
            return
        request, tags = HTTPConnection(scope), self._languages.tags
        if paths.LANGUAGE in request.query_params:
            tag = chosen = closest(request.query_params[paths.LANGUAGE], tags)
        else:
            chosen = closest(request.cookies.get(LANGUAGE_COOKIE, ''), tags)
            tag = chosen or accepted(request.headers.get('accept-language', ''), tags)
        request.state.t = t = await self._languages.translator(tag or ENGLISH.tag)

        async def send_with_language(message: Message) -> None:
            if message['type'] == 'http.response.start':
                headers = MutableHeaders(scope=message)
                headers['content-language'] = t.tag
                headers.add_vary_header('Accept-Language, Cookie')
                if chosen and scope['path'] != paths.MANIFEST:  # its address names the page's language, chosen or not
                    headers.append('set-cookie', f'{LANGUAGE_COOKIE}={chosen}; {terms(request)}')
            await send(message)

        await self._app(scope, receive, send_with_language)
