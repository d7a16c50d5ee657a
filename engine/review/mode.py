"""A retry: practice that takes over a finished run part way."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

from engine.blocks import Game, Move
from engine.runs.mode import Mode, ModeColumns, Opening
from engine.runs.run import Run


@dataclass(frozen=True)
class RetryMode(Mode):
    """Its player has seen the pieces to come, so it sets no best."""

    source: str
    """The run that it retries, which may have been deleted since."""
    move: int
    """The position of that run which its link names."""
    day: date | None = None
    began: int = 0
    """How many moves it took over: `move`, or none if they were deleted before it was begun again."""
    takeover: Game | None = None
    """The position that those moves lead to, so that starting over need not replay them."""
    opening: Opening | None = field(default=None, repr=False)
    """The moves themselves, held until they are stored."""

    name = 'retry'
    sets_best = False

    @classmethod
    def new_run(cls, player: str, source: Run, moves: tuple[Move, ...], game: Game) -> Run:
        """`moves` are those of the source that lead to `game`."""
        mode = cls(source.id, len(moves), source.day).taking_over(Opening(moves, source.id, game))
        return Run(player=player, mode=mode, start=source.start, game=game)

    @classmethod
    def read(cls, columns: ModeColumns) -> Self:
        _, source, move = columns.series.split(':')
        return cls(source, int(move), columns.day, columns.began, columns.takeover)

    @property
    def series(self) -> str:
        return f'retry:{self.source}:{self.move}'

    @property
    def columns(self) -> ModeColumns:
        return ModeColumns(self.series, day=self.day, began=self.began, takeover=self.takeover)

    @property
    def deals_daily(self) -> date | None:
        return self.day

    @property
    def moves_taken_over(self) -> int:
        return self.began

    @property
    def unstored_opening(self) -> Opening | None:
        return self.opening

    def taking_over(self, opening: Opening | None) -> Self:
        if opening is None:
            return replace(self, began=0, takeover=None, opening=None)
        return replace(self, began=len(opening.moves), takeover=opening.position, opening=opening)

    def once_stored(self) -> Self:
        return replace(self, opening=None) if self.opening else self
