"""Holds the draft of one page: its changes, the way back from them, and the coach's work on it."""

from collections import deque

from nicegui import binding, ui

from engine.blocks import shape_of
from engine.coach import plan
from engine.service.errors import RefusedError
from ui.blocks.pictures import shape_name
from ui.language.refusals import refusal_words
from ui.server.workers import Workers
from ui.shell.frame import PageFrame
from ui.solver.address import write_address
from ui.solver.draft import Draft

MAX_UNDO = 50


@binding.bindable_dataclass
class SolverState:
    """What the page's elements are bound to."""

    draft: Draft


class Solver:
    """Every part of the solver changes the draft through here, which keeps the address in step with it."""

    def __init__(self, frame: PageFrame, workers: Workers, draft: Draft) -> None:
        self.state = SolverState(draft)
        self._frame = frame
        self._workers = workers
        self._earlier: deque[Draft] = deque(maxlen=MAX_UNDO)
        self._is_solving = False
        self._asked: Draft | None = None

    @property
    def draft(self) -> Draft:
        return self.state.draft

    def edit(self, draft: Draft) -> None:
        """Make a change that Undo takes back."""
        if (draft.game, draft.doubtful) != (self.draft.game, self.draft.doubtful):
            self._earlier.append(self.draft.noting())
        self.show(draft)

    def show(self, draft: Draft) -> None:
        """Make a change that is no step of its own for Undo, such as the rest of a stroke."""
        before, self.state.draft = self.draft, draft
        if draft.game != before.game:
            self._frame.say('')
        if (address := write_address(draft)) != write_address(before):
            with self._frame.client:
                ui.navigate.history.replace(address)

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
        self._frame.announce(f'{shape_name(shape_of(shape_id))}: piece {slot + 1} of 3.')
        self._workers.warm_up()

    async def solve(self, step: int = 0) -> None:
        """Plan the tray. A page has one job at a time: a press made meanwhile waits, and only the last one counts."""
        if not any(self.draft.tray):
            self._frame.say('Pick at least one piece first.')
            return
        self._asked = self.draft
        if self._is_solving:
            return
        self._is_solving = True
        try:
            while self._asked.game == self.draft.game and self.draft.plan is None:
                game = self.draft.game
                best = await self._workers.run(self._frame.player, plan, game)
                if self._frame.root.is_deleted:
                    return
                if game == self.draft.game:
                    self.show(self.draft.planned(best, step))
        except RefusedError as error:
            self._frame.say(refusal_words(self._frame.t, error))
        finally:
            self._is_solving = False
