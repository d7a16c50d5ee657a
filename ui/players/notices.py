"""The best scores in a browser's `localStorage`, and the notice that a device was unlinked or its data deleted."""

import asyncio
from contextlib import suppress

from nicegui import Client

from engine.blocks import RULE_SETS, Rules
from engine.errors import StoreError
from engine.players.identity import Notice
from engine.players.linking import Linking
from engine.players.service import Players
from ui.blocks.scores import best_key
from ui.language import Translator
from ui.server.http.identity import device_of, identity_of
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame


async def read_bests(client: Client) -> dict[Rules, int]:
    bests = await asyncio.gather(*(browser.read_count(client, best_key(rules)) for rules in RULE_SETS))
    return dict(zip(RULE_SETS, bests, strict=True))


async def share_bests(frame: PageFrame, linking: Linking) -> None:
    await in_thread(linking.share_bests, device_of(frame.client), frame.player, await read_bests(frame.client))


def notice_words(t: Translator, notice: Notice) -> str:
    if notice is Notice.DELETED:
        return t('Your games and scores were deleted. You can start again.')
    return t('This device was unlinked. Your other device kept the games. You can link again on the Me page.')


def give_notice(frame: PageFrame, players: Players, *, is_on_the_page: bool) -> None:
    """Show any pending notice. Call it before building the page, which must not read bests that are to be removed."""
    identity = identity_of(frame.client)
    if identity.notice is None or identity.is_told:
        return
    if not is_on_the_page:
        frame.say(notice_words(frame.t, identity.notice), stays=True)

    # Not before the browser connects: it may have only fetched the page ahead of time.
    async def mark_told() -> None:
        if identity.must_forget_bests:
            await _forget_bests(frame.client)
        with suppress(StoreError):  # the next page shows the notice again
            await in_thread(players.mark_told, device_of(frame.client), frame.player)

    frame.client.on_connect(lambda: frame.actions.run(mark_told))


async def _forget_bests(client: Client) -> None:
    """Raises `TimeoutError` unless the browser confirms that they are removed."""
    await browser.forget(client, [best_key(rules) for rules in RULE_SETS])
