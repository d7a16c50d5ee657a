"""Holds the draft of one page: its changes, the way back from them, and the coach's work on it."""

import asyncio
from collections import deque

from engine.blocks import shape_of
from engine.coach import plan
from ui.blocks.pictures import shape_name
from ui.language import ENGLISH
from ui.server.workers import Workers
from ui.shell.frame import PageFrame
from ui.shell.state import State
from ui.solver.address import write_address
from ui.solver.draft import Draft

MAX_UNDO = 50


class Solver:
    """Every part of the solver changes the draft through here, which keeps the address in step with it."""

    def __init__(self, frame: PageFrame, workers: Workers, draft: Draft) -> None:
        self.state = State(draft)
        self._frame = frame
        self._workers = workers
        self._earlier: deque[Draft] = deque(maxlen=MAX_UNDO)
        self._solving = asyncio.Lock()

    @property
    def draft(self) -> Draft:
        return self.state.value

    def edit(self, draft: Draft) -> None:
        """Make a change that Undo takes back."""
        if (draft.game, draft.doubtful) != (self.draft.game, self.draft.doubtful):
            self._earlier.append(self.draft.noting())
        self.show(draft)

    def show(self, draft: Draft) -> None:
        """Make a change that is no step of its own for Undo, such as the rest of a stroke."""
        before, self.state.value = self.draft, draft
        if draft.game != before.game:
            self._frame.say('')
        if (address := write_address(draft)) != write_address(before):
            self._frame.replace_address(address)

    def undo(self) -> None:
        if self._earlier:
            self.show(self._earlier.pop())
            self._frame.announce('Undone.')
        else:
            self._frame.say('There is nothing to undo.')

    def find_slot(self) -> int | None:
        """The tray's first empty slot. If there is none, the page says so."""
        if None in self.draft.tray:
            return self.draft.tray.index(None)
        self._frame.say('The tray holds three pieces. Press one to take it out.')
        return None

    def pick(self, shape_id: str) -> None:
        slot = self.find_slot()
        if slot is None:
            return
        self.edit(self.draft.holding(slot, shape_id))
        self._frame.announce(f'{shape_name(ENGLISH, shape_of(shape_id))}: piece {slot + 1} of 3.')
        self._workers.warm_up()

    async def solve(self, step: int = 0) -> None:
        """Plan the tray. A page has one job at a time, and a plan for a position that has changed is dropped."""
        if not any(self.draft.tray):
            self._frame.say('Pick at least one piece first.')
            return
        game = self.draft.game
        async with self._solving:
            if game == self.draft.game and self.draft.plan is None:
                best = await self._workers.run(self._frame.player, plan, game)
                if game == self.draft.game:
                    self.show(self.draft.planned(best, step))
