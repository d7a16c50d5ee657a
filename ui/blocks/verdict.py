"""The part of a result that says whether the end could have been avoided, and offers a second chance if so."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from nicegui import html, ui

from engine.errors import RefusedError, StoreError
from engine.runs.run import Run
from ui import paths
from ui.language import Translator
from ui.server.runtime.page_tasks import start_task
from ui.shell.frame import PageFrame
from ui.shell.widgets import button, moves_page

WAITS = (0, 2, 5, 15)  # seconds before each try at reading the run, since the store or the coach may be busy


class Chance(NamedTuple):
    """What is left of a lost run."""

    is_open: bool
    """Whether all of its last pieces could have been placed."""
    under_way: Run | None = None
    """The practice run that an earlier second chance at it became, if that has not ended."""


class Chances(Protocol):
    """What an ending needs of the review, which is built on this package."""

    async def of(self, viewer: str, run: Run) -> Chance | None:
        """None while the viewer may not have the run's review."""

    async def take(self, frame: PageFrame, run: Run) -> None:
        """Move the page on to the run's last pieces."""


class Verdict(ui.element):
    """It goes first under a card's buttons. A low screen has no room there, so it stands in the game's header."""

    def __init__(self, frame: PageFrame, chances: Chances, run: Run) -> None:
        super().__init__()
        self._frame = frame
        self._chances = chances
        self._run = run
        with self.classes('last-word'):
            self._box = html.div().classes('last-word-box')
            if moment := best_moment(frame.t, run):
                ui.label(moment).classes('best-moment').props('data-testid=best-moment')
        if run.lost:
            start_task(frame.client, self._judge())
        elif run.game.over:
            self._say(frame.t('You placed every piece'))
        else:
            self._say(frame.t('This game was given up'))

    async def _judge(self) -> None:
        for seconds in WAITS:
            await asyncio.sleep(seconds)
            with suppress(RefusedError, StoreError):  # the card works without it
                chance = await self._chances.of(self._frame.player, self._run)
                if chance and not self.is_deleted:
                    self._show(chance)
                return

    def _show(self, chance: Chance) -> None:
        t = self._frame.t
        if not chance.is_open:
            self._say(t('There was no way to place the last pieces')).props('data-avoidable=false')
            return
        self._say(t('The last pieces could have fit')).props('data-avoidable=true')
        if chance.under_way:
            with self:
                ui.link(t('Continue your practice game'), paths.resume(chance.under_way)).props('data-testid=go-on')
        with self._box:
            # Translators: A button that goes back to the last three pieces of a lost game. Keep it short.
            take = button(t('Find the way'), partial(self._chances.take, self._frame, self._run))
            moves_page(take).props('data-testid=second-chance')

    def _say(self, words: str) -> ui.label:
        with self._box:
            return ui.label(words).classes('last-word-verdict').props('data-testid=verdict role=status')


def best_moment(t: Translator, run: Run) -> str:
    """The longest combo, or in a run with none, the lines that it cleared."""
    if run.longest_chain >= 2 and run.game.rule_set.has_combos:
        # Translators: How many moves in a row cleared a line. Keep it short.
        return t('Longest combo: {number}', number=run.longest_chain)
    if run.lines and run.game.rule_set.box_side:
        return t('Lines and boxes cleared: {number}', number=run.lines)
    return t.plural('Cleared {count} line.', 'Cleared {count} lines.', run.lines) if run.lines else ''
