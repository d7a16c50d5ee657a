"""Playing Word blocks: opening, saving and scoring a player's levels and dailies."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Literal

from engine.calendar import DAY, Calendar, day_at
from engine.channel import Channel, player_topic
from engine.daily.streaks import Streaks
from engine.errors import ConflictError, NotFoundError, RefusedError, StaleError
from engine.players.device_store import DeviceStore
from engine.players.identity import save_for
from engine.refusals import Refusal
from engine.runs.drop import Drop
from engine.store.database import Database
from engine.word_play.game import LeftOver, WordGame
from engine.word_play.store import DailyResult, PuzzleStore, SavedPuzzle
from engine.words import (
    LEVEL_COUNT,
    DamagedLevelError,
    IllegalPlacementError,
    Level,
    Puzzle,
    UnknownLevelError,
    daily_number,
    dictionary,
    load_daily,
    load_level,
)
from engine.words.block import Square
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
    next_level: int
    today: date
    daily_stars: Mapping[date, int]
    """For each daily that the player has touched."""
    streak: int
    best_streak: int
    left_over: LeftOver | None
    levels: int = LEVEL_COUNT
    possible_stars: int = MOST_STARS * LEVEL_COUNT

    @property
    def solved(self) -> int:
        return sum(stars >= WON for stars in self.level_stars.values())

    @property
    def is_new(self) -> bool:
        """Whether the player has solved no level and touched no daily."""
        return not (self.solved or self.daily_stars)

    @property
    def stars(self) -> int:
        return sum(self.level_stars.values())

    @property
    def dailies(self) -> int:
        return sum(stars >= WON for stars in self.daily_stars.values())


class WordProgress:
    """All that a player may do in Word blocks."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel) -> None:
        self._channel = channel
        self._store = PuzzleStore(database)
        self._devices = DeviceStore(database)
        self._calendar = calendar
        self.daily_listeners: list[Callable[[str, date], None]] = []
        """Each is called with the player and the day, after a daily's first change and after its win."""

    def stars(self, player: str) -> dict[int, int]:
        """The best result in each level that the player has touched, the latest last."""
        return {number: saved.stars for number, saved in self._store.levels(player).items()}

    def overview(self, player: str) -> WordResults:
        levels, dailies, today = self._store.levels(player), self._store.dailies(player), self._calendar.today()
        standing = {number: _stars_as_it_stands(number, saved) for number, saved in levels.items()}
        # A full grid that the first release called short of its target may win by its entries.
        stars = {number: max(saved.stars, standing[number]) for number, saved in levels.items()}
        begun = {number for number, saved in levels.items() if any(saved.places) and standing[number] < WON}
        streaks = _streaks(dailies, today)
        return WordResults(
            level_stars=stars,
            begun=begun,
            next_level=next_level(stars, begun),
            today=today,
            daily_stars={day: result.stars for day, result in dailies.items()},
            streak=streaks.current,
            best_streak=streaks.longest,
            left_over=_left_over(dailies, today),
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

    def solved_daily(self, player: str, day: date) -> WordGame | None:
        saved = self._store.get(player, day)
        return self.daily(player, day) if saved and saved.stars >= WON else None

    def current_daily(self, player: str) -> WordGame:
        """Today's, unless the player was in the middle of yesterday's within the last hour."""
        dailies, today = self._store.dailies(player), self._calendar.today()
        last = dailies.get(today - DAY)
        is_recent = last and last.stars < WON and self._calendar.now() - last.updated < STILL_PLAYING_SECONDS
        return self.daily(player, today - DAY if is_recent and today not in dailies else today)

    def reload(self, game: WordGame) -> WordGame:
        """The same level or daily, as the store has it."""
        return self._with_streak(self._resume(game.player, game.puzzle.level, game.day))

    def play(self, game: WordGame, drop: Drop) -> WordGame:
        """Place a block, move it, or send it back to its seat, and commit that."""
        drop.check(game.id, game.played)
        _check_unsolved(game)
        before = game.puzzle
        if drop.slot >= len(before.places):
            raise RefusedError(Refusal.NO_SUCH_BLOCK)
        try:
            if drop.row is None or drop.col is None:
                puzzle = before.lift(drop.slot)
            else:
                puzzle = before.place(drop.slot, drop.row, drop.col)
        except IllegalPlacementError:
            raise RefusedError(Refusal.BLOCK_DOES_NOT_FIT) from None
        return self._save(game, puzzle, game.marks.after_move(before, puzzle), game.moves + 1)

    def hint(self, game: WordGame) -> tuple[WordGame, HintKind]:
        _check_unsolved(game)
        puzzle, marks = next_hint(game.puzzle, game.marks)
        kind: HintKind = 'clue' if marks.block is None else 'misplaced' if marks.misplaced else 'placed'
        return self._save(game, puzzle, marks, game.moves), kind

    def restart(self, game: WordGame) -> WordGame:
        """Take every block off the grid. Hints and moves still count, unless this level has just been won."""
        empty = Puzzle.new(game.puzzle.level)
        if game.solved and game.day is None:
            return self._save(game, empty, Marks(), 0)
        _check_unsolved(game)
        empty = empty.model_copy(update={'hints': game.puzzle.hints})
        return self._save(game, empty, Marks(game.marks.entry), game.moves)

    def _resume(self, player: str, level: Level, day: date | None) -> WordGame:
        saved = self._store.get(player, day or level.number)
        if saved is None:
            return WordGame(player, Puzzle.new(level), day)
        puzzle = Puzzle(level=level, places=saved.places, hints=saved.hints)
        return WordGame(player, puzzle, day, saved.played, saved.moves, saved.marks, saved.stars)

    def _with_streak(self, game: WordGame) -> WordGame:
        if game.day is None:
            return game
        dailies, today = self._store.dailies(game.player), self._calendar.today()
        streaks = _streaks(dailies, today)
        return replace(
            game,
            today=today,
            streak=streaks.current,
            streak_that_day=streaks.on(game.day),
            left_over=_left_over(dailies, today),
        )

    def _save(self, game: WordGame, puzzle: Puzzle, marks: Marks, moves: int) -> WordGame:
        if puzzle == game.puzzle:
            return game
        after = replace(game, puzzle=puzzle, marks=marks, moves=moves, played=game.played + 1)
        after = replace(after, best_stars=max(game.best_stars, game.stars, after.stars))
        saved = SavedPuzzle(after.played, puzzle.places, puzzle.hints, after.best_stars, moves, marks)

        def save(player: str) -> None:
            self._store.save(player, game.key, saved, self._calendar.now())
            self._channel.announce(player_topic(player), after.stamp)
            if after.day and (after.solved or after.played == 1):
                for listener in self.daily_listeners:
                    listener(player, after.day)

        try:
            save_for(self._devices, game.player, save)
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


def _stars_as_it_stands(number: int, saved: SavedPuzzle) -> int:
    """What the stored grid earns. The store has only the best so far, which a replay may fall short of."""
    if None in saved.places:
        return 0
    try:
        return _stars_of_full_grid(number, saved.places, min(saved.hints, 1))
    except (UnknownLevelError, DamagedLevelError):
        return saved.stars


@lru_cache(maxsize=2048)  # an overview asks about every solved level, and nearly all players solve one alike
def _stars_of_full_grid(number: int, places: tuple[Square, ...], hints: int) -> int:
    return Puzzle(level=load_level(number), places=places, hints=hints).stars(dictionary())


def _streaks(dailies: Mapping[date, DailyResult], today: date) -> Streaks:
    """A day counts if its daily was won by the end of the next."""
    won = (day for day, result in dailies.items() if result.stars >= WON and day_at(result.updated) <= day + DAY)
    return Streaks(won, today)


def _left_over(dailies: Mapping[date, DailyResult], today: date) -> LeftOver | None:
    yesterdays = dailies.get(today - DAY)
    if yesterdays and yesterdays.stars >= WON:
        return None
    if _streaks(dailies, today).if_mended:
        return 'saves streak'
    return 'unfinished' if yesterdays else 'unplayed'


def _check_unsolved(game: WordGame) -> None:
    if game.solved and game.day:
        raise RefusedError(Refusal.WORD_DAILY_SOLVED)
    if game.solved:
        raise RefusedError(Refusal.LEVEL_SOLVED)
