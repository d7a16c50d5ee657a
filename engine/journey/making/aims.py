"""How hard and how long each level should be, and how near a draft comes to that."""

from typing import NamedTuple

from engine.journey.level import CHAPTER_LENGTH
from engine.journey.making.designs import Design

CASUAL_WINS = (0.91, 0.82, 0.74, 0.66, 0.58, 0.51, 0.44, 0.37, 0.30, 0.23)
"""For each chapter."""
PARS = (12, 15, 17, 18, 19, 20, 21, 22, 23, 24)
WAVE = ((2.2, -3), (1.2, 1), (0.7, 2), (1.45, -1), (0.36, 4))
"""For each of five levels in turn: a factor on the casual player's odds, and pieces added to par."""
FIRST_LESSONS = 3
SPARE_PIECES = 6
LEAST_PAR, MOST_PAR = 3, 30
USUAL_LEAST_PAR = 12  # about two minutes

# These are stricter than the pack's rules, so that the harness's own random tries pass too.
PAR_SHARE = 0.3
CARELESS_WINS = 0.01
LESSON_WINS = 0.99


class Rates(NamedTuple):
    """The share of its tries that each player wins."""

    careless: float
    casual: float
    careful: float


class Aim(NamedTuple):
    casual: float
    par: int
    most_careless: float
    most_spare: int
    """The most pieces beyond par."""

    @classmethod
    def of(cls, design: Design) -> 'Aim':
        chapter = (design.number - 1) // CHAPTER_LENGTH
        if design.teaches:
            return cls(LESSON_WINS, par=5, most_careless=1, most_spare=20)
        factor, longer = WAVE[(design.number - 1) % len(WAVE)]
        odds = factor * CASUAL_WINS[chapter] / (1 - CASUAL_WINS[chapter])
        most_careless = CARELESS_WINS if chapter >= 2 else 1
        return cls(odds / (1 + odds), PARS[chapter] + longer, most_careless, 17 if chapter < 2 else 14)

    def miss(self, rates: Rates, par: int) -> float:
        """How far off a level is. Up to 1 is near enough.

        >>> Aim(0.5, 20, 0.01, 14).miss(Rates(careless=0, casual=0.5, careful=0.9), par=21)
        0.0
        """
        casual = rates.casual if self.casual < LESSON_WINS else min(rates.casual, self.casual)
        tolerance = 0.008 + 0.13 * self.casual * (1 - self.casual)
        return (
            abs(casual - self.casual) / tolerance
            + max(abs(par - self.par) - 3, 0) / 4
            + max(min(self.par - 2, USUAL_LEAST_PAR) - par, 0) / 2
            + max(par - MOST_PAR, 0) * 3
            + max(rates.careless - self.most_careless, 0) * 300
            # Thought must pay: a level that the careful player often loses is lost by luck.
            + max(0.7 + 0.25 * self.casual - rates.careful, 0) * 15
        )
