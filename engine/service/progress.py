"""A player's way through Word blocks."""

from dataclasses import dataclass

from engine.service.calendar import Calendar
from engine.service.channel import Channel, player_topic
from engine.service.drop import Drop
from engine.service.errors import NotFoundError, RefusedError, StaleError
from engine.store.errors import ConflictError
from engine.store.puzzles import PuzzleStore, SavedPuzzle
from engine.words import (
    LEVEL_COUNT,
    DamagedLevelError,
    Hint,
    IllegalPlacementError,
    Puzzle,
    UnknownLevelError,
    dictionary,
    load_level,
)

SOLVED = 2  # stars: the target was reached


@dataclass(frozen=True)
class Attempt:
    """A player's position in one level."""

    player: str
    puzzle: Puzzle
    played: int = 0
    stars: int = 0
    """What this position earns."""
    best_stars: int = 0

    @property
    def id(self) -> str:
        return f'level-{self.puzzle.level.number}'

    @property
    def stamp(self) -> str:
        return f'{self.id}/{self.played}'

    @property
    def solved(self) -> bool:
        return self.stars >= SOLVED


class Progress:
    """All that a player may do in Word blocks."""

    def __init__(self, store: PuzzleStore, calendar: Calendar, channel: Channel) -> None:
        self._channel = channel
        self._store = store
        self._calendar = calendar

    def stars(self, player: str) -> dict[int, int]:
        """The best result in each level that the player has touched, the latest last."""
        return self._store.stars(player)

    def open(self, player: str, number: int) -> Attempt:
        try:
            level = load_level(number)
        except UnknownLevelError as error:
            raise NotFoundError(str(error)) from None
        except DamagedLevelError as error:
            raise RefusedError(str(error)) from None
        saved = self._store.get(player, number)
        if saved is None:
            return Attempt(player, Puzzle.new(level))
        puzzle = Puzzle(level=level, places=saved.places, hints=saved.hints)
        return Attempt(player, puzzle, saved.played, puzzle.stars(dictionary()), saved.stars)

    def play(self, attempt: Attempt, drop: Drop) -> Attempt:
        """Place a block, move it, or send it back to its seat, and commit that."""
        drop.check(attempt.id, attempt.played)
        _check_unsolved(attempt)
        if drop.slot >= len(attempt.puzzle.places):
            raise RefusedError('There is no such block.')
        if drop.row is None or drop.col is None:
            return self._save(attempt, attempt.puzzle.lift(drop.slot))
        try:
            return self._save(attempt, attempt.puzzle.place(drop.slot, drop.row, drop.col))
        except IllegalPlacementError:
            raise RefusedError('That block does not fit there.') from None

    def hint(self, attempt: Attempt) -> tuple[Attempt, Hint]:
        _check_unsolved(attempt)
        hint = attempt.puzzle.hint()
        return self._save(attempt, hint.puzzle), hint

    def restart(self, attempt: Attempt) -> Attempt:
        """Every block back to its seat, and the hints forgotten. The best result stays."""
        return self._save(attempt, Puzzle.new(attempt.puzzle.level))

    def _save(self, attempt: Attempt, puzzle: Puzzle) -> Attempt:
        if puzzle == attempt.puzzle:
            return attempt
        stars = puzzle.stars(dictionary())
        after = Attempt(attempt.player, puzzle, attempt.played + 1, stars, max(stars, attempt.best_stars))
        saved = SavedPuzzle(after.played, puzzle.places, puzzle.hints, after.best_stars)
        try:
            self._store.save(attempt.player, puzzle.level.number, saved, self._calendar.now())
        except ConflictError:
            raise StaleError from None
        self._channel.announce(player_topic(after.player), after.stamp)
        return after


def next_level(stars: dict[int, int]) -> int:
    """Where the player left off: the level touched last, or the first unsolved one after it.

    >>> next_level({}), next_level({2: 3, 1: 3}), next_level({1: 3, 7: 0})
    (1, 3, 7)
    """
    last = next(reversed(stars), 1)
    onward = [*range(last, LEVEL_COUNT + 1), *range(1, last)]
    return next((number for number in onward if stars.get(number, 0) < SOLVED), last)


def _check_unsolved(attempt: Attempt) -> None:
    if attempt.solved:
        raise RefusedError('This level is solved. Restart it to play it again.')
