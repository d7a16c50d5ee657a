"""A round: its clock and its pieces."""

from pydantic import BaseModel, ConfigDict, Field

from engine.blocks import Game

LENGTHS = (1, 3, 5)  # minutes
USUAL_LENGTH = 3
COUNTDOWN_SECONDS = 3
WAIT_SECONDS = 5  # between one life and the next


class Round(BaseModel):
    """Only the host ending it early changes it. All else follows from the clock and the moves."""

    model_config = ConfigDict(frozen=True)

    id: str
    seed: str = Field(repr=False)
    """Secret until the round closes."""
    opens: float
    closes: float
    rivals: tuple[str, ...] = ()
    """The strengths of the simulated rivals in it."""
    unranked: tuple[int, ...] = ()
    """In the last round of an earlier game: the seats that were off the podium when the next game began."""

    def first_position(self, life: int) -> Game:
        """Everyone's first life has the same pieces, and so has everyone's second."""
        return Game.new('classic', f'{self.seed}x{life}')
