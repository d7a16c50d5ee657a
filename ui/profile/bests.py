"""The best scores that the browser itself keeps."""

import asyncio

from nicegui import Client

from engine.blocks import RULE_SETS, Rules
from engine.service.linking import Linking
from ui.blocks.scores import best_key
from ui.server.identity import device_of
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame


async def read_bests(client: Client) -> dict[Rules, int]:
    bests = await asyncio.gather(*(browser.read_count(client, best_key(rules)) for rules in RULE_SETS))
    return dict(zip(RULE_SETS, bests, strict=True))


async def share_bests(frame: PageFrame, linking: Linking) -> None:
    await in_thread(linking.share_bests, device_of(frame.client), frame.player, await read_bests(frame.client))


async def forget_bests(client: Client) -> None:
    """Raises `TimeoutError` unless the browser says that it has."""
    await browser.forget(client, [best_key(rules) for rules in RULE_SETS])
