"""The language of each request."""

from starlette.datastructures import MutableHeaders
from starlette.requests import Request

from ui import paths
from ui.language import ENGLISH
from ui.language.catalogues import Languages
from ui.language.matching import accepted, closest
from ui.server.http.cookie import NOT_PAGES, terms
from ui.server.http.middleware import EditHeaders

LANGUAGE_COOKIE = 'eightfold_language'


async def choose_language(languages: Languages, request: Request) -> EditHeaders | None:
    """Put a translator in `request.state.t`: by `?lang=`, else the cookie, else `Accept-Language`.

    A choice that names one of our languages is kept in the cookie, and renewed on each visit.
    """
    path = request.scope['path']
    if path.startswith(NOT_PAGES) and path != paths.MANIFEST:
        return None
    if paths.LANGUAGE in request.query_params:
        tag = chosen = closest(request.query_params[paths.LANGUAGE], languages.tags)
    else:
        chosen = closest(request.cookies.get(LANGUAGE_COOKIE, ''), languages.tags)
        tag = chosen or accepted(request.headers.get('accept-language', ''), languages.tags)
    request.state.t = t = await languages.translator(tag or ENGLISH.tag)

    def name_language(headers: MutableHeaders, _status: int) -> None:
        headers['content-language'] = t.tag
        headers.add_vary_header('Accept-Language, Cookie')
        if chosen and path != paths.MANIFEST:  # its address names the page's language, chosen or not
            headers.append('set-cookie', f'{LANGUAGE_COOKIE}={chosen}; {terms(request)}')

    return name_language
