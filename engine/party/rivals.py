"""Simulated rivals. Their moves follow from the seed and the clock, so they need no task and no stored moves."""

from bisect import bisect_right
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from engine.blocks.board import STANDARD_SIZE
from engine.blocks.game import EMPTY
from engine.coach.players import careless, thinking
from engine.party.mode import WAIT_SECONDS, Round

EMPTY_BOARD = EMPTY * STANDARD_SIZE**2  # shown for a player who has no position


class Rival(NamedTuple):
    """One strength of simulated player."""

    name: str
    pace: float
    """The mean seconds a move. Each move takes from half to one and a half times this."""
    slips: float
    """The share of its moves that it makes with `careless` instead of `thinking`."""


RIVALS = {'easy': Rival('Easy bot', 4.5, 0.3), 'medium': Rival('Medium bot', 3, 0.1), 'hard': Rival('Hard bot', 1.8, 0)}


class RoundScore(NamedTuple):
    """A player's score and lines in a round, over all their lives, and their present board."""

    score: int = 0
    lines: int = 0
    colours: str = EMPTY_BOARD
    stuck_at: float | None = None
    """When this board ran out of room, if it has."""

    def with_life(self, score: int, lines: int, colours: str, ended_at: float | None) -> 'RoundScore':
        """Points and lines add up over the lives. The board is the latest one's."""
        return RoundScore(self.score + score, self.lines + lines, colours, ended_at)

    def at(self, now: float) -> 'RoundScore':
        """As it is shown at a moment: a stuck board is empty once the wait for a new life is over."""
        if self.stuck_at is not None and now >= self.stuck_at + WAIT_SECONDS:
            return RoundScore(self.score, self.lines)
        return self


class Timeline(NamedTuple):
    """A rival's whole round: the moment of each move, and its score before the first and after each."""

    moments: list[float]
    round_scores: list[RoundScore]

    def at(self, now: float) -> RoundScore:
        return self.round_scores[bisect_right(self.moments, now)]


@lru_cache(maxsize=32)  # the start of a round stores its rivals' scores, and its pages then ask for their moves
def play_round(strength: str, round_: Round) -> Timeline:
    """A rival plays by the same rules as a person: the same pieces, the same wait, the same end."""
    rival, timeline = RIVALS[strength], Timeline([], [RoundScore()])
    now, life, game = round_.opens, 1, round_.first_position(1)
    while True:
        dice = sha256(f'{round_.seed}/{strength}:{len(timeline.moments)}'.encode()).digest()
        now += rival.pace * (0.5 + dice[0] / 255)
        if now >= round_.closes:
            return timeline
        choose = careless if dice[1] / 256 < rival.slips else thinking
        turn, before = game.turn(choose(game)[0]), timeline.round_scores[-1]
        game, lines = turn.game, before.lines + turn.lines
        timeline.moments.append(now)
        timeline.round_scores.append(
            RoundScore(before.score + turn.points, lines, game.colours, now if game.over else None)
        )
        if game.over:
            now, life = now + WAIT_SECONDS, life + 1
            game = round_.first_position(life)


@lru_cache(maxsize=4096)
def final_score(strength: str, round_: Round) -> int:
    return play_round(strength, round_).round_scores[-1].score
