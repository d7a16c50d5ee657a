"""A player's daily: where they stand in a day, how their run went, and posting it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.blocks import Game, Move
from engine.calendar import DAY, Calendar
from engine.channel import Channel, leaderboard_topic, player_topic
from engine.daily.mode import DailyMode
from engine.daily.streaks import Streaks
from engine.errors import ConflictError, RefusedError
from engine.leaderboard.standings import PAGE_SIZE, Standings
from engine.leaderboard.store import EntryStore, LeaderboardEntry
from engine.players.names import Names, clean_name
from engine.refusals import Refusal
from engine.runs.history_store import HistoryStore
from engine.runs.run import Run
from engine.runs.store import RunStore
from engine.store.database import Database

STAGES = 8
HALF_FULL = 22
CROWDED = 34
LONG_CHAIN = 3


LATEST_DAILIES = 7


@lru_cache(maxsize=256)  # every page of a finished daily asks
def course(start: Game, moves: tuple[Move, ...]) -> tuple[str, ...]:
    """For each eighth of the run: `combo`, or else whether it left the board `open`, `half full` or `crowded`."""
    positions = list(accumulate(moves, Game.play, initial=start))[1:]
    stages = min(STAGES, len(positions))
    edges = [len(positions) * stage // max(stages, 1) for stage in range(stages + 1)]
    return tuple(_stage_label(positions[first:last]) for first, last in pairwise(edges))


def _stage_label(positions: Sequence[Game]) -> str:
    if any(game.chain >= LONG_CHAIN for game in positions):
        return 'combo'
    filled = positions[-1].board.bit_count()
    return 'crowded' if filled >= CROWDED else 'half full' if filled >= HALF_FULL else 'open'


class Result(NamedTuple):
    """A finished ranked run."""

    day: date
    score: int
    run: str


class PlayerDay(NamedTuple):
    """One player's ranked run and entry of a day, and their latest dailies."""

    ranked: Run | None
    entry: LeaderboardEntry | None
    can_post: bool
    last_name: str
    streak: int
    """As it stands today."""
    history: list[Result]
    streak_that_day: int
    """The streak that this day's ranked run completed, which is the one to share with it."""
    streak_if_mended: int
    """The streak that finishing yesterday's daily would restore, or 0 if there is none."""
    course: tuple[str, ...]

    @property
    def posted_another_run(self) -> bool:
        """Whether the entry is of a run that is no longer the ranked one, since two devices were linked."""
        return bool(self.ranked and self.entry and self.entry.run != self.ranked.id)


class Daily:
    """Posts ranked runs, and reads the leaderboard."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel, names: Names) -> None:
        self._names = names
        self._runs = RunStore(database)
        self._entries = EntryStore(database)
        self._history = HistoryStore(database)
        self._calendar = calendar
        self._channel = channel

    def standings(self, day: date) -> Standings:
        return Standings(day, self._entries.top(day, PAGE_SIZE), self._entries.tally(day))

    def page(self, standings: Standings, number: int) -> list[LeaderboardEntry]:
        """One page of a leaderboard, counted from 1."""
        if number == 1:
            return standings.top
        score, skip = standings.start_of_page(number)
        return self._entries.top(standings.day, PAGE_SIZE, at_most=score, skip=skip)

    def ranked_run(self, player: str, day: date) -> Run | None:
        """The finished run that counts, or while there is none, the leading one under way."""
        return self._runs.first_attempt(player, DailyMode(day).series)

    def review_refusal(self, viewer: str, run: Run) -> RefusedError | None:
        """A ranked run under way on a linked device has yet to meet the day's later pieces, so it must end too."""

        def last_to_end(day: date) -> Run | None:
            return self._runs.contender(viewer, DailyMode(day).series) or self.ranked_run(viewer, day)

        return run.mode.review_refusal(run, self._calendar.now(), last_to_end)

    def player_day(self, player: str, day: date) -> PlayerDay:
        ranked, entry = self.ranked_run(player, day), self._entries.of_player(player, day)
        history = [Result(*row) for row in self._history.latest_dailies(player, LATEST_DAILIES)]
        can_post = bool(ranked and ranked.ended and not entry and not self._calendar.is_closed(day))
        name, streaks = self._names.of(player), self.streaks(player)
        on_day, if_mended = streaks.on(day), streaks.if_mended
        return PlayerDay(
            ranked, entry, can_post, name, streaks.current, history, on_day, if_mended, self.course(ranked)
        )

    def course(self, run: Run | None) -> tuple[str, ...]:
        """How a run went. It is empty until the run has ended."""
        return course(run.first_position, self._runs.moves(run.id)) if run and run.ended else ()

    def streaks(self, player: str) -> Streaks:
        return Streaks(self._history.daily_scores(player), self._calendar.today())

    def post(self, player: str, day: date, typed_name: str) -> None:
        """Enter the player's ranked run, at the score that the store holds. Posting twice changes nothing."""
        name = clean_name(typed_name)
        run = self.ranked_run(player, day)
        if run is None or not run.ended:
            raise RefusedError(Refusal.RANKED_RUN_UNFINISHED)
        if self._calendar.is_closed(day):
            raise RefusedError(Refusal.LEADERBOARD_CLOSED)
        with suppress(ConflictError):
            self._entries.add(day, player, run.id, name, run.game.score)
            self._names.choose(player, name)
        self._channel.announce(leaderboard_topic(day))
        self._channel.announce(player_topic(player))

    def left_over(self, player: str) -> Run | None:
        """Yesterday's ranked run, while it can still be begun, finished or posted. One not begun is not `stored`."""
        yesterday = self._calendar.today() - DAY
        ranked = self.ranked_run(player, yesterday)
        if ranked and ranked.ended and (contender := self._runs.contender(player, ranked.series)):
            return contender
        if self._entries.of_player(player, yesterday):
            return None
        return ranked or DailyMode(yesterday).new_run(player)
