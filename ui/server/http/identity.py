"""From a browser's cookie to its player, and what becomes of an open page when that player changes."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nicegui import Client, ui
from starlette.requests import Request
from starlette.responses import Response

from engine.channel import Channel
from engine.errors import StoreError
from engine.players.identity import Identity, retired_topic
from ui.language import later, translator_of
from ui.server.http.cookie import NOT_PAGES
from ui.server.http.plain_page import plain_page
from ui.server.internals import delete_page
from ui.server.runtime.following import follow
from ui.server.runtime.page_tasks import start_task
from ui.server.runtime.threads import in_thread

LEAVE_SECONDS = 5  # for a page to reload, before it is deleted
UNREACHABLE = later('We can’t reach the saved games just now. This page will keep trying.')


async def find_linked_player(identify: Callable[[str], Identity], request: Request) -> Response | None:
    """Replace `request.state.player` with the player that the browser is linked to.

    It costs one read by primary key. Nothing is cached, so unlinking holds on every instance at once.
    """
    if request.state.returning and not request.scope['path'].startswith(NOT_PAGES):
        try:
            identity = await in_thread(identify, request.state.device)
        except StoreError:
            t = translator_of(request)
            return plain_page(t, 503, t('Back in a moment'), t(UNREACHABLE), retry_seconds=3)
        request.state.identity, request.state.player = identity, identity.player
    return None


def device_of(page: Client) -> str:
    device: str = page.request.state.device
    return device


def identity_of(page: Client) -> Identity:
    """As it was when the page was asked for. Nothing is read for a browser that has just been given its cookie."""
    return getattr(page.request.state, 'identity', Identity(page.request.state.player))


def reload_when_retired(channel: Channel, player: str, player_of: Callable[[str], str]) -> None:
    """Have the page that is being built load again once its player is linked, unlinked or deleted."""
    client = ui.context.client

    async def leave() -> None:
        # After an outage the channel announces every topic, so only the store can say whether the player changed.
        if await in_thread(player_of, device_of(client)) == player or client.storage.get('is_leaving'):
            return
        client.storage['is_leaving'] = True
        ui.navigate.reload()
        start_task(client, close(), is_lasting=True)

    async def close() -> None:
        await asyncio.sleep(LEAVE_SECONDS)
        delete_page(client)

    follow(channel, [retired_topic(player)], leave)


@contextmanager
def leaving_for(path: str) -> Iterator[None]:
    """For the page that itself retires its player: if the block succeeds, it opens a path instead of reloading."""
    client = ui.context.client
    client.storage['is_leaving'] = True
    try:
        yield
    except BaseException:
        client.storage['is_leaving'] = False
        raise
    ui.navigate.to(path)
