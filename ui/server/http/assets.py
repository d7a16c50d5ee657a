"""Styles, the font, icons and the web manifest. All come from this server: a LAN may have no internet."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

from nicegui import app
from rcssmin import cssmin
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response

from ui.language import later, translator_of
from ui.server.http.cookie import prefix_of
from ui.server.http.shared_links import ROBOTS

FOLDER = Path(__file__).parents[2] / 'assets'
# Not `mimetypes`, which on Windows believes whatever other programs wrote to the registry.
TYPES = {'.js': 'text/javascript', '.png': 'image/png', '.svg': 'image/svg+xml', '.woff2': 'font/woff2'}
STYLES = 'style.css'
OWN_STYLES = ('map.css',)  # each is loaded by one page alone, and so is left out of the sheet that all share
SHEETS = (STYLES, *OWN_STYLES)
# Every rule is in one of these, and a later one wins.
LAYERS = tuple(f'eightfold.{name}' for name in ('base', 'controls', 'shell', 'play', 'games', 'features', 'motion'))
DESCRIPTION = later('A block puzzle for your browser. Place the pieces, clear the lines, and keep the board open.')


@cache
def _files() -> dict[str, Path]:
    return {path.name: path for path in sorted(FOLDER.iterdir()) if path.suffix in TYPES}


def style_files() -> list[Path]:
    """Each lies beside the code that it styles. They are sorted only to keep the address the same."""
    return sorted(FOLDER.parent.glob('*/*.css'))


def join_styles(files: Iterable[Path]) -> str:
    """One style sheet, which means the same in whatever order the files come."""
    return '\n'.join([f'@layer {", ".join(LAYERS)};', *(path.read_text(encoding='utf-8') for path in files)])


@cache
def styles(sheet: str = STYLES) -> bytes:
    """A sheet's files in one request, without their comments."""
    files = [path for path in style_files() if sheet == (path.name if path.name in OWN_STYLES else STYLES)]
    # rcssmin takes the rules in a layer for declarations, and would turn `a :is(b)` into `a:is(b)`. It knows `@media`.
    as_media = join_styles(files).replace('\n@layer ', '\n@media layer-')
    return str(cssmin(as_media)).replace('@media layer-', '@layer ').encode()


@cache
def _version() -> str:
    return sha256(b''.join([*map(styles, SHEETS), *(path.read_bytes() for path in _files().values())])).hexdigest()[:8]


def url(name: str) -> str:
    """An asset's address. It changes with the content, so browsers can keep it for good."""
    return f'/assets/{_version()}/{name}'


def is_current(path: str) -> bool:
    """Whether this is the address of one of this release's assets."""
    name = path.removeprefix(url(''))
    return name in SHEETS or name in _files()


def register() -> None:
    @app.get('/assets/{version}/{name}')
    async def asset(version: str, name: str) -> Response:
        # During a deploy, a page of one release may ask an instance of another.
        headers = {'Cache-Control': 'public, max-age=31536000, immutable' if version == _version() else 'no-store'}
        if name in SHEETS:
            return Response(styles(name), headers=headers, media_type='text/css')
        if path := _files().get(name):
            return FileResponse(path, headers=headers, media_type=TYPES[path.suffix])
        return PlainTextResponse('No such file\n', 404)

    @app.get('/favicon.ico')  # NiceGUI adds its own route too late to come before the one for any other address
    async def favicon() -> Response:
        return FileResponse(FOLDER / 'icon.svg', headers={'Cache-Control': 'public, max-age=86400'})

    @app.get('/robots.txt')
    async def robots(request: Request) -> Response:
        return PlainTextResponse(ROBOTS.replace(': /', f': {prefix_of(request)}/'))

    @app.get('/manifest.webmanifest')
    async def manifest(request: Request) -> Response:
        t, prefix = translator_of(request), prefix_of(request)
        icons = [
            {'src': prefix + url(f'icon-{size}.png'), 'sizes': f'{size}x{size}', 'type': 'image/png'}
            for size in (192, 512)
        ]
        colours = {'background_color': '#15172e', 'theme_color': '#15172e'}
        content = {'name': 'Eightfold', 'start_url': f'{prefix}/', 'display': 'standalone', 'icons': icons, **colours}
        words = {'lang': t.tag, 'dir': t.direction, 'description': t(DESCRIPTION)}
        return JSONResponse(content | words, media_type='application/manifest+json')
