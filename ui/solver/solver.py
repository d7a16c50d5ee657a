"""Holds the draft of one page: its changes, the way back from them, and the coach's work on it."""

import asyncio
from collections import deque

from engine.blocks import Rules, shape_of
from engine.coach import plan
from ui.blocks.pictures import shape_name
from ui.server.runtime.workers import Workers
from ui.shell import browser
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
        self._t = frame.t
        self._workers = workers
        self._earlier: deque[Draft] = deque(maxlen=MAX_UNDO)
        self._solving = asyncio.Lock()

    @property
    def draft(self) -> Draft:
        return self.state.value

    def edit(self, draft: Draft) -> None:
        """Make a change that Undo takes back."""
        if (draft.game, draft.doubtful) != (self.draft.game, self.draft.doubtful):
            self._earlier.append(self.draft.with_notes())
        self.show(draft)

    def show(self, draft: Draft) -> None:
        """Make a change that is no step of its own for Undo, such as the rest of a stroke."""
        before, self.state.value = self.draft, draft
        if draft.game != before.game:
            self._frame.say('')
        if (address := write_address(draft)) != write_address(before):
            self._frame.replace_address(address)

    def start_over(self, draft: Draft) -> None:
        """Put in a whole new position. A screenshot that is still being read must not land on top of it."""
        browser.cancel_upload(self._frame.client)
        self.edit(draft)

    def undo(self) -> None:
        if self._earlier:
            self.show(self._earlier.pop())
            self._frame.announce(self._t('Your last change is undone.'))
        else:
            self._frame.say(self._t('There is nothing to undo.'))

    def choose_rules(self, rules: Rules) -> None:
        self.edit(self.draft.with_rules(rules))
        if count := self.draft.squares_cut:
            words = self._t.plural(
                '{count} filled square does not fit on this board. Undo brings it back.',
                '{count} filled squares do not fit on this board. Undo brings them back.',
                count,
            )
            self._frame.say(words)

    def step(self, by: int) -> None:
        self.show(self.draft.planned(self.draft.plan, self.draft.step + by))

    def leave_plan(self) -> bool:
        """Take the plan off the board, and say whether there was one. The tap that does so changes nothing else."""
        if not self.draft.steps:
            return False
        self.show(self.draft.planned(None).with_notes())
        self._frame.say(self._t('Now you can change the board and the pieces. Solve shows the plan again.'))
        return True

    def find_slot(self) -> int | None:
        """The tray's first empty slot. If there is none, the page says so."""
        if None in self.draft.tray:
            return self.draft.tray.index(None)
        self._frame.say(self._t('You already have three pieces. Tap one to remove it.'))
        return None

    def pick(self, shape_id: str) -> None:
        slot = self.find_slot()
        if slot is None:
            return
        self.edit(self.draft.with_piece(slot, shape_id))
        name = shape_name(self._t, shape_of(shape_id))
        self._frame.announce(self._t('Piece {number}: {piece}', number=slot + 1, piece=name))
        self._workers.warm_up()

    async def solve(self, step: int = 0) -> None:
        """Plan the tray. A page has one job at a time, and a plan for a position that has changed is dropped."""
        if not any(self.draft.tray):
            self._frame.say(self._t('Pick at least one piece first.'))
            return
        game = self.draft.game
        async with self._solving:
            if game == self.draft.game and self.draft.plan is None:
                best = await self._workers.run(self._frame.player, plan, game)
                if game == self.draft.game:
                    self._frame.say('')
                    self.show(self.draft.planned(best, step))
                else:
                    self._frame.say(self._t('The board changed. Choose Solve again.'))
