"""Styles, the font, icons and the web manifest. All come from this server: a LAN may have no internet."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from nicegui import app
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

FOLDER = Path(__file__).parent.parent / 'assets'
TYPES = {'.css': 'text/css', '.svg': 'image/svg+xml', '.png': 'image/png', '.woff2': 'font/woff2'}


@cache
def _files() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in sorted(FOLDER.iterdir()) if path.suffix in TYPES}
    # One request for all the styles: the shared ones in name order, each building on the last, then each feature's.
    styles = [*sorted(FOLDER.glob('styles/*.css')), *sorted(FOLDER.parent.glob('*/*.css'))]
    return files | {'style.css': b'\n'.join(path.read_bytes() for path in styles)}


@cache
def _version() -> str:
    return sha256(b''.join(_files().values())).hexdigest()[:8]


def url(name: str) -> str:
    """An asset's address. It changes with the content, so browsers can keep it for good."""
    return f'/assets/{_version()}/{name}'


def register() -> None:
    @app.get('/assets/{version}/{name}')
    def asset(version: str, name: str, request: Request) -> Response:
        content = _files().get(name)
        if content is None:
            return Response('No such file', 404)
        keep = 'public, max-age=31536000, immutable' if version == _version() else 'no-store'
        headers, kind = {'Cache-Control': keep, 'Accept-Ranges': 'bytes'}, TYPES[Path(name).suffix]
        # Safari plays no sound from a server that ignores ranges.
        if part := re.fullmatch(r'bytes=(\d{1,9})-(\d{0,9})', request.headers.get('range', '')):
            first, last = int(part[1]), min(int(part[2] or len(content)), len(content) - 1)
            if first <= last:
                headers['Content-Range'] = f'bytes {first}-{last}/{len(content)}'
                return Response(content[first : last + 1], 206, headers, kind)
        return Response(content, 200, headers, kind)

    @app.get('/manifest.webmanifest')
    async def manifest() -> Response:
        icons = [
            {'src': url(f'icon-{size}.png'), 'sizes': f'{size}x{size}', 'type': 'image/png'} for size in (192, 512)
        ]
        colours = {'background_color': '#15172e', 'theme_color': '#15172e'}
        content = {'name': 'Eightfold', 'start_url': '/', 'display': 'standalone', 'icons': icons, **colours}
        return JSONResponse(content, media_type='application/manifest+json')
