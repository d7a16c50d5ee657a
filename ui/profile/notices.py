"""Telling a device, on whichever page it opens next, that it was unlinked or that its player was deleted."""

from contextlib import suppress

from engine.service.errors import StoreError
from engine.service.identity import Notice
from engine.service.players import Players
from ui.language import Translator
from ui.profile.bests import forget_bests
from ui.server.identity import device_of, identity_of
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame


def notice_words(t: Translator, notice: Notice) -> str:
    if notice is Notice.DELETED:
        return t('Your games and scores were deleted. You can start again.')
    return t('This device was unlinked. Your other device kept the games. You can link again on the Me page.')


def give_notice(frame: PageFrame, players: Players, *, is_on_the_page: bool) -> None:
    """Call it before the page is built, so that the bests are forgotten before the page reads them."""
    identity = identity_of(frame.client)
    if identity.notice is None or identity.is_told:
        return
    if not is_on_the_page:
        frame.say(notice_words(frame.t, identity.notice), stays=True)

    # Not before the browser connects: it may have only fetched the page ahead of time.
    async def mark_told() -> None:
        if identity.must_forget_bests:
            await forget_bests(frame.client)
        with suppress(StoreError):  # the next page tells it again
            await in_thread(players.mark_told, device_of(frame.client), frame.player)

    frame.client.on_connect(lambda: frame.actions.run(mark_told))
