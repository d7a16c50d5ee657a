"""A player's rating at drills. Each first attempt is a match against the drill, rated by OpenSkill."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull

DRILL_DEVIATION = 70
# With this beta, the odds of success change about tenfold in 400 points, as they do in the drills' own ratings.
# Tau keeps a rating able to move, however many drills lie behind it.
MODEL = BradleyTerryFull(beta=110, tau=15)


class Rating(NamedTuple):
    """An estimate of skill, and how unsure it is. The defaults are a newcomer's."""

    value: float = 1000
    deviation: float = 300

    def after(self, drill_rating: int, solved: bool) -> 'Rating':
        """The rating after a first attempt.

        >>> round(Rating().after(1000, solved=True).value), round(Rating().after(1000, solved=False).value)
        (1130, 870)
        """
        player, drill = MODEL.rating(self.value, self.deviation), MODEL.rating(drill_rating, DRILL_DEVIATION)
        [rated], _ = MODEL.rate([[player], [drill]], ranks=[1, 2] if solved else [2, 1])
        return Rating(rated.mu, rated.sigma)
