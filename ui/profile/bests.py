"""The best scores that the browser itself keeps."""

import asyncio

from nicegui import Client

from engine.blocks import RULE_SETS
from ui.blocks.scores import best_key
from ui.shell import browser


async def read_bests(client: Client) -> dict[str, int]:
    bests = await asyncio.gather(*(browser.read_count(client, best_key(rules)) for rules in RULE_SETS))
    return dict(zip(RULE_SETS, bests, strict=True))


def forget_bests(client: Client) -> None:
    for rules in RULE_SETS:
        browser.forget(client, best_key(rules))
