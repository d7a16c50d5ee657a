"""A whole review, put together from the reviews of a run's trays."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from engine.blocks import Game
from engine.coach import Plan, TrayReview, costliest, room
from engine.coach.review import STUCK
from engine.review.lessons import Lesson

MOST_LESSONS = 5

Ending = Literal['avoidable', 'unavoidable', 'given up', 'completed']
"""Only a run whose tray is never refilled can be completed."""


class Verdict(NamedTuple):
    """How a run ended."""

    ending: Ending
    move: int
    """The position at which its last tray was dealt."""
    pieces: int
    placeable: int
    """How many of that tray's pieces could have gone down."""


class Commentary(NamedTuple):
    """All that the coach has to say of a run, but for the verdict."""

    accuracy: float | None
    rooms: tuple[float, ...]
    """The room at each position, from the start."""
    lessons: tuple[Lesson, ...]


def verdict_on(last_tray: Game, best: Plan, end: Game) -> Verdict:
    """The verdict, from the position at which the last tray was dealt and the coach's plan for it."""
    pieces = sum(piece is not None for piece in last_tray.tray)
    ending: Ending = 'avoidable' if best.placed == pieces else 'unavoidable'
    if not any(end.tray):
        ending = 'completed'
    elif not end.over:
        ending = 'given up'
    return Verdict(ending, last_tray.played, pieces, best.placed)


def accuracy_of(trays: Sequence[TrayReview]) -> float | None:
    """The mean share of the coach's room that a tray kept, from 0 to 1; None if no tray can be judged."""
    judged = [tray for tray in trays if tray.cost == STUCK or len(tray.played) == sum(map(bool, tray.pieces))]
    return fmean(1 - min(tray.cost, 1) for tray in judged) if judged else None


def summarise(trays: Sequence[TrayReview], position: Callable[[int], Game], began: int = 0) -> Commentary:
    """`position` gives the position after so many moves. A retry is judged only on the trays after it `began`."""
    start = position(0)
    own = [tray for tray in trays if tray.first_move + len(tray.played) > began]
    lessons = (
        Lesson(position(tray.first_move).model_copy(update={'finite': True}), tray)
        for tray in costliest(own, MOST_LESSONS)
    )
    rooms = (room(start.board, start.rules), *(value for tray in trays for value in tray.rooms))
    return Commentary(accuracy_of(own), rooms, tuple(lessons))
