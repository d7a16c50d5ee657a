"""A player's run."""

import re
import secrets
from datetime import date
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, InstanceOf

from engine.blocks import Game, Turn
from engine.refusals import Refusal, RefusedError
from engine.runs.mode import Mode


def new_run_id() -> str:
    return secrets.token_hex(8)


def is_run_id(text: str) -> bool:
    return re.fullmatch('[0-9a-f]{16}', text) is not None


class Run(BaseModel):
    """A player's run: its position, who plays it, in which mode, and its totals."""

    model_config = ConfigDict(frozen=True)

    id: str = Field(default_factory=new_run_id)
    """Random and public: it names the replay."""
    player: str
    attempt: int = 0
    """Its number among the player's runs of one series."""
    contends: bool = False
    """A second ranked run, unfinished when two players were linked. If it ends higher, it is attempt 0."""
    mode: InstanceOf[Mode]
    game: Game
    start: Game | None = None
    """A set position that it began from. None stands for a new game of its rules and seed."""
    assisted: bool = False
    ended: bool = False
    """Out of moves, won, or given up."""
    lines: int = 0
    longest_chain: int = 0
    best: int = 0
    """The part of the score that counts as a best: it stops growing at the first hint."""
    updated: float | None = None
    """When it was last stored. None until the player does something, so that a mere visit stores nothing."""

    @property
    def stored(self) -> bool:
        return self.updated is not None

    @property
    def series(self) -> str:
        return self.mode.series

    @property
    def day(self) -> date | None:
        return self.mode.deals_daily

    @property
    def began(self) -> int:
        """The number of the first move that is the player's own."""
        return self.mode.moves_taken_over

    @property
    def ranked(self) -> bool:
        return self.mode.ranks_first_attempt and (self.attempt == 0 or self.contends)

    @property
    def lost(self) -> bool:
        """Whether it ended with a piece that fits nowhere."""
        return self.game.over and any(self.game.tray) and not self.game.won

    @property
    def counts_for_best(self) -> bool:
        return self.mode.sets_best and not self.assisted

    @property
    def size_refusal(self) -> RefusedError | None:
        """Why no page can show this run: it began from a set position of another size than its rule set's."""
        size, usual = self.game.size, self.game.rule_set.size
        return None if size == usual else RefusedError(Refusal.UNUSUAL_BOARD_SIZE, size=size, usual=usual)

    @property
    def coach_refusal(self) -> RefusedError | None:
        """Why the coach cannot judge this run. It knows nothing of goals, ice and stone."""
        return RefusedError(Refusal.NO_COACH_IN_LEVEL) if self.game.goal else self.size_refusal

    @property
    def first_position(self) -> Game:
        """The position that its stored moves are played from."""
        return self.start or Game.new(self.game.rules, self.game.seed)

    @property
    def stamp(self) -> str:
        """Differs between any two states of any two runs."""
        return f'{self.id}/{self.game.played}/{self.assisted}/{self.ended}'

    def after(self, turn: Turn) -> Self:
        """The run once a move has been played."""
        game = turn.game
        return self.model_copy(
            update={
                'game': game,
                'ended': game.over,
                'lines': self.lines + turn.lines,
                'longest_chain': max(self.longest_chain, game.chain),
                'best': game.score if self.counts_for_best else self.best,
            }
        )
