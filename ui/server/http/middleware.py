"""The middleware that runs plain functions on each request, and the one that ends a disconnected request."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

CLIENT_CLOSED_REQUEST = 499  # nginx's status for it

EditHeaders = Callable[[MutableHeaders, int], None]
"""Is given a response's headers and status before they are sent."""
Step = Callable[[Request], Awaitable[Response | EditHeaders | None]]
"""May change `request.scope`. It returns a response to send in place of the route's, an edit, or nothing."""


class RunSteps:
    """Middleware that runs steps on each HTTP request in order, and their edits on its response in reverse order."""

    def __init__(self, app: ASGIApp, *steps: Step) -> None:
        self._app = app
        self._steps = steps

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] != 'http':
            await self._app(scope, receive, send)
            return
        scope = dict(scope)  # uvicorn reads the method from its own, to leave the body out of an answer to HEAD
        answer = self._app
        edits: list[EditHeaders] = []
        for step in self._steps:
            result = await step(Request(scope))  # a new one, since it caches what the last step may have changed
            if isinstance(result, Response):
                answer = result
                break
            if result:
                edits.append(result)

        async def send_edited(message: Message) -> None:
            if message['type'] == 'http.response.start':
                for edit in reversed(edits):
                    edit(MutableHeaders(scope=message), message['status'])
            await send(message)

        await answer(scope, receive, send_edited)


def set_header(name: str, value: str) -> EditHeaders:
    return lambda headers, _status: headers.update({name: value})


async def head_as_get(request: Request) -> None:
    """For link checkers and uptime monitors, since FastAPI refuses HEAD."""
    if request.method == 'HEAD':
        request.scope['method'] = 'GET'


class AnswerDisconnected:
    """Middleware that gives a request an answer even when its browser has disconnected, as at a reload.

    Starlette sends no file to such a browser, and NiceGUI's middleware, which must be outside this one, then raises
    "No response returned". The socket server fails too, with a `KeyError`.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] != 'http':
            await self._app(scope, receive, send)
            return
        unread = [await receive()]
        has_left, is_begun, is_whole = unread[0]['type'] == 'http.disconnect', False, False
        sending = asyncio.Lock()  # Starlette cancels a send at a disconnect, which would lose the headers

        async def receive_and_note() -> Message:
            nonlocal has_left
            message = unread.pop() if unread else await receive()
            if message['type'] == 'http.disconnect':
                async with sending:
                    has_left = True
            return message

        async def send_and_note(message: Message) -> None:
            nonlocal is_begun, is_whole
            async with sending:
                if not has_left:
                    await send(message)
                    is_begun |= message['type'] == 'http.response.start'
                    is_whole |= message['type'] == 'http.response.body' and not message.get('more_body')

        if not has_left:
            await self._app(scope, receive_and_note, send_and_note)
        if has_left and not is_begun:
            await Response(status_code=CLIENT_CLOSED_REQUEST)(scope, receive, send)
        elif has_left and not is_whole:  # the compressor holds the headers back until a body comes
            await send({'type': 'http.response.body'})
