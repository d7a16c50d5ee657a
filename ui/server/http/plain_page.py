"""A page of plain HTML, for when a page of NiceGUI's would cost too much, or has failed."""

from html import escape

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.language import Translator, translator_of


def plain_page(t: Translator, status: int, heading: str, message: str, *, retry_seconds: int | None) -> HTMLResponse:
    """A message that loads its own address again after so many seconds."""
    html = f"""<!doctype html>
<html lang="{t.tag}" dir="{t.direction}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{escape(heading)} · Eightfold</title>
<main data-testid="problem" style="max-width: 28rem; margin: 20vh auto; padding: 1rem; font: 1.1rem/1.5 system-ui">
  <h1 style="font-size: 1.4em; line-height: 1.2; overflow-wrap: anywhere; hyphens: auto">{escape(heading)}</h1>
  <p>{escape(message)}</p>
</main>
</html>
"""
    retry = {'Refresh': str(retry_seconds), 'Retry-After': str(retry_seconds)} if retry_seconds else {}
    return HTMLResponse(html, status, {'Cache-Control': 'no-store', **retry})


class PlainErrors:
    """Middleware that replaces NiceGUI's page for status 500, which is English and shows the exception."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_replaced = False

        async def send_or_replace(message: Message) -> None:
            nonlocal is_replaced
            if message.get('status') == 500 and 'text/html' in Headers(raw=message['headers']).get('content-type', ''):
                is_replaced, t = True, translator_of(Request(scope))
                advice = t('This page could not open. Please reload it in a moment.')
                await plain_page(t, 500, t('Something went wrong'), advice, retry_seconds=None)(scope, receive, send)
            elif not is_replaced:
                await send(message)

        await self._app(scope, receive, send_or_replace)
