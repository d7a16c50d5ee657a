"""A player's way through Word blocks: its levels and its daily."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from engine.refusals import Refusal
from engine.runs.days import DAY, day_at
from engine.service.calendar import Calendar
from engine.service.channel import Channel, player_topic
from engine.service.drop import Drop
from engine.service.errors import NotFoundError, RefusedError, StaleError
from engine.service.identity import save_for
from engine.service.word_game import WordGame
from engine.store.database import Database
from engine.store.devices import DeviceStore
from engine.store.errors import ConflictError
from engine.store.puzzles import DailyResult, PuzzleStore, SavedPuzzle
from engine.words import (
    LEVEL_COUNT,
    DamagedLevelError,
    IllegalPlacementError,
    Level,
    Puzzle,
    UnknownLevelError,
    daily_number,
    load_daily,
    load_level,
)
from engine.words.hints import Marks, next_hint
from engine.words.pack import FIRST_DAILY
from engine.words.puzzle import MOST_STARS, WON

STILL_PLAYING_SECONDS = 3600

HintKind = Literal['clue', 'misplaced', 'placed']


@dataclass(frozen=True)
class WordResults:
    """All of a player's results."""

    level_stars: Mapping[int, int]
    """The best result in each level that the player has touched, the latest last."""
    begun: Collection[int]
    """The levels that have blocks on the grid and are not won as they stand."""
    today: date
    daily_stars: Mapping[date, int]
    """For each daily that the player has touched."""
    streak: int
    best_streak: int
    levels: int = LEVEL_COUNT
    possible_stars: int = MOST_STARS * LEVEL_COUNT

    @property
    def solved(self) -> int:
        return sum(stars >= WON for stars in self.level_stars.values())

    @property
    def stars(self) -> int:
        return sum(self.level_stars.values())

    @property
    def dailies(self) -> int:
        return sum(stars >= WON for stars in self.daily_stars.values())


class Progress:
    """All that a player may do in Word blocks."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel) -> None:
        self._channel = channel
        self._store = PuzzleStore(database)
        self._devices = DeviceStore(database)
        self._calendar = calendar

    def stars(self, player: str) -> dict[int, int]:
        """The best result in each level that the player has touched, the latest last."""
        return {number: saved.stars for number, saved in self._store.levels(player).items()}

    def overview(self, player: str) -> WordResults:
        levels, dailies, today = self._store.levels(player), self._store.dailies(player), self._calendar.today()
        for number, saved in levels.items():
            # A full grid that an earlier release called short of its target may win by its entries.
            if saved.stars < WON and None not in saved.places:
                with suppress(RefusedError):
                    levels[number] = saved._replace(stars=self.open(player, number).stars)
        begun = {
            number
            for number, saved in levels.items()
            if any(saved.places) and (None in saved.places or saved.stars < WON)
        }
        streaks = _streaks(dailies)
        return WordResults(
            level_stars={number: saved.stars for number, saved in levels.items()},
            begun=begun,
            today=today,
            daily_stars={day: result.stars for day, result in dailies.items()},
            streak=_current(streaks, today),
            best_streak=max(streaks.values(), default=0),
        )

    def open(self, player: str, number: int) -> WordGame:
        try:
            return self._resume(player, load_level(number), None)
        except UnknownLevelError:
            raise NotFoundError(Refusal.NO_SUCH_LEVEL, number=number, last=LEVEL_COUNT) from None
        except DamagedLevelError:
            raise RefusedError(Refusal.LEVEL_DAMAGED, number=number) from None

    def daily(self, player: str, day: date | None = None) -> WordGame:
        """The daily of today, or of an earlier day."""
        today = self._calendar.today()
        day = day or today
        if day > today:
            raise NotFoundError(Refusal.WORD_DAILY_NOT_OPEN, day=day)
        if day < min(FIRST_DAILY, today - DAY):
            raise NotFoundError(Refusal.BEFORE_FIRST_WORD_DAILY, first=FIRST_DAILY)
        try:
            return self._with_streak(self._resume(player, load_daily(daily_number(day)), day))
        except DamagedLevelError:
            raise RefusedError(Refusal.WORD_DAILY_DAMAGED) from None

    def current_daily(self, player: str) -> WordGame:
        """Today's, unless the player was in the middle of yesterday's within the last hour."""
        dailies, today = self._store.dailies(player), self._calendar.today()
        last = dailies.get(today - DAY)
        is_recent = last and last.stars < WON and self._calendar.now() - last.updated < STILL_PLAYING_SECONDS
        return self.daily(player, today - DAY if is_recent and today not in dailies else today)

    def reload(self, attempt: WordGame) -> WordGame:
        """The same level or daily, as the store has it."""
        return self._with_streak(self._resume(attempt.player, attempt.puzzle.level, attempt.day))

    def play(self, attempt: WordGame, drop: Drop) -> WordGame:
        """Place a block, move it, or send it back to its seat, and commit that."""
        drop.check(attempt.id, attempt.played)
        _check_unsolved(attempt)
        before = attempt.puzzle
        if drop.slot >= len(before.places):
            raise RefusedError(Refusal.NO_SUCH_BLOCK)
        try:
            if drop.row is None or drop.col is None:
                puzzle = before.lift(drop.slot)
            else:
                puzzle = before.place(drop.slot, drop.row, drop.col)
        except IllegalPlacementError:
            raise RefusedError(Refusal.BLOCK_DOES_NOT_FIT) from None
        return self._save(attempt, puzzle, attempt.marks.after_move(before, puzzle), attempt.moves + 1)

    def hint(self, attempt: WordGame) -> tuple[WordGame, HintKind]:
        _check_unsolved(attempt)
        puzzle, marks = next_hint(attempt.puzzle, attempt.marks)
        kind: HintKind = 'clue' if marks.block is None else 'misplaced' if marks.misplaced else 'placed'
        return self._save(attempt, puzzle, marks, attempt.moves), kind

    def restart(self, attempt: WordGame) -> WordGame:
        """Every block back to its seat. A level forgets its hints and moves, and a daily has one count for the day."""
        empty = Puzzle.new(attempt.puzzle.level)
        if attempt.day is None:
            return self._save(attempt, empty, Marks(), 0)
        _check_unsolved(attempt)
        empty = empty.model_copy(update={'hints': attempt.puzzle.hints})
        return self._save(attempt, empty, Marks(attempt.marks.entry), attempt.moves)

    def _resume(self, player: str, level: Level, day: date | None) -> WordGame:
        saved = self._store.get(player, day or level.number)
        if saved is None:
            return WordGame(player, Puzzle.new(level), day)
        puzzle = Puzzle(level=level, places=saved.places, hints=saved.hints)
        return WordGame(player, puzzle, day, saved.played, saved.moves, saved.marks, saved.stars)

    def _with_streak(self, attempt: WordGame) -> WordGame:
        if attempt.day is None:
            return attempt
        return replace(attempt, streak=_current(_streaks(self._store.dailies(attempt.player)), self._calendar.today()))

    def _save(self, attempt: WordGame, puzzle: Puzzle, marks: Marks, moves: int) -> WordGame:
        if puzzle == attempt.puzzle:
            return attempt
        after = replace(attempt, puzzle=puzzle, marks=marks, moves=moves, played=attempt.played + 1)
        after = replace(after, best_stars=max(attempt.best_stars, attempt.stars, after.stars))
        saved = SavedPuzzle(after.played, puzzle.places, puzzle.hints, after.best_stars, moves, marks)

        def save(player: str) -> None:
            self._store.save(player, attempt.key, saved, self._calendar.now())
            self._channel.announce(player_topic(player), after.stamp)

        try:
            save_for(self._devices, attempt.player, save)
        except ConflictError:
            raise StaleError from None
        return self._with_streak(after) if after.solved else after


def next_level(stars: Mapping[int, int], begun: Collection[int] = ()) -> int:
    """Where to continue: the level begun last, or else onward to an unsolved one, or else to one short of a star.

    >>> next_level({}), next_level({2: 3, 1: 3}), next_level({7: 0, 1: 3}, begun={7}), next_level({1: 3}, begun={1})
    (1, 3, 7, 2)
    """
    last = next(reversed(list(stars)), 1)
    onward = [*range(last, LEVEL_COUNT + 1), *range(1, last)]
    choices = [number for number in reversed(list(stars)) if number in begun and stars[number] < MOST_STARS]
    choices += [number for number in onward if stars.get(number, 0) < WON]
    choices += [number for number in [*onward[1:], last] if stars.get(number, 0) < MOST_STARS]
    return choices[0] if choices else last


def _streaks(dailies: Mapping[date, DailyResult]) -> dict[date, int]:
    """The streak that ends on each day that counts: its daily was begun that day, and won by the end of the next."""
    streaks: dict[date, int] = {}
    for day, result in sorted(dailies.items()):
        if result.stars >= WON and day_at(result.started) == day and day_at(result.updated) <= day + DAY:
            streaks[day] = streaks.get(day - DAY, 0) + 1
    return streaks


def _current(streaks: Mapping[date, int], today: date) -> int:
    return streaks.get(today) or streaks.get(today - DAY, 0)  # a streak is not broken until today is over


def _check_unsolved(attempt: WordGame) -> None:
    if attempt.solved and attempt.day:
        raise RefusedError(Refusal.WORD_DAILY_SOLVED)
    if attempt.solved:
        raise RefusedError(Refusal.LEVEL_SOLVED)
