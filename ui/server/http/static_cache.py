"""The files that every page needs, compressed once. Doing it for each visitor was most of a cold load's cost."""

import asyncio
import gzip
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import brotli
from starlette.datastructures import Headers
from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

QUICK, BEST = 5, 11  # Brotli's qualities. The best is a tenth smaller, and takes forty times as long.
KEPT_HEADERS = ('content-type', 'cache-control', 'accept-ranges')


@dataclass
class CachedFile:
    """One file's headers, and its body in each encoding, the preferred first."""

    headers: dict[str, str]
    bodies: dict[str, bytes]

    def response(self, accept_encoding: str) -> Response:
        accepted = accepted_encodings(accept_encoding)
        encoding = next((name for name in self.bodies if name in accepted), 'identity')
        headers = self.headers if encoding == 'identity' else self.headers | {'content-encoding': encoding}
        return Response(self.bodies[encoding], headers=headers)


def accepted_encodings(header: str) -> set[str]:
    """The encodings that an Accept-Encoding header names, but for those that it rules out with a weight of 0."""
    offers = (offer.partition(';q=') for offer in header.lower().replace(' ', '').split(','))
    return {name for name, _, weight in offers if not weight or weight.strip('0.')}


class StaticCache:
    """Middleware that asks the app for each immutable file once, and answers for it from then on."""

    def __init__(self, app: ASGIApp, is_immutable: Callable[[str], bool]) -> None:
        """`is_immutable` picks the paths whose content never changes. Only a bounded number may answer 200."""
        self._app = app
        self._is_immutable = is_immutable
        self._files: dict[str, asyncio.Task[CachedFile | None]] = {}
        self._background = ThreadPoolExecutor(1, 'brotli')

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] == 'http' and scope['method'] == 'GET' and self._is_immutable(path := scope['path']):
            headers = Headers(scope=scope)
            if 'range' not in headers:
                if path not in self._files:
                    self._files[path] = asyncio.create_task(self._load(scope))
                if file := await asyncio.shield(self._files[path]):
                    await file.response(headers.get('accept-encoding', ''))(scope, receive, send)
                    return
        await self._app(scope, receive, send)

    async def _load(self, scope: Scope) -> CachedFile | None:
        file = None
        try:
            file = await self._ask_app(scope)
        finally:
            if file is None:
                del self._files[scope['path']]
        if file and file.headers['content-type'].startswith(('text/', 'image/svg')):
            plain = file.bodies['identity']
            file.headers['vary'] = 'Accept-Encoding'
            file.bodies = await asyncio.to_thread(_compress_quickly, plain)
            # The first visitor does not wait the second or two that the best takes.
            self._background.submit(lambda: file.bodies.update(br=brotli.compress(plain, quality=BEST)))
        return file

    async def _ask_app(self, scope: Scope) -> CachedFile | None:
        messages: list[Message] = []
        unread: list[Message] = [{'type': 'http.request'}]

        async def keep(message: Message) -> None:
            messages.append(message)

        async def never_disconnect() -> Message:  # others may want the file, even if this visitor disconnects
            return unread.pop() if unread else await asyncio.Future[Message]()

        await self._app({**scope, 'headers': [], 'state': dict(scope['state'])}, never_disconnect, keep)
        start, *chunks = messages
        if start['status'] != 200:
            return None
        headers = {name: value for name, value in Headers(raw=start['headers']).items() if name in KEPT_HEADERS}
        return CachedFile(headers, {'identity': b''.join(chunk['body'] for chunk in chunks)})


def gzip_for_pages(app: ASGIApp) -> GZipMiddleware:
    """In place of NiceGUI's own, which compresses a megabyte of script on the event loop for anybody who asks."""
    files = ('text/css', 'text/javascript', 'text/plain', 'application/octet-stream')
    return GZipMiddleware(app, exclude_content_types=(*DEFAULT_EXCLUDED_CONTENT_TYPES, *files))


def _compress_quickly(plain: bytes) -> dict[str, bytes]:
    return {'br': brotli.compress(plain, quality=QUICK), 'gzip': gzip.compress(plain), 'identity': plain}
