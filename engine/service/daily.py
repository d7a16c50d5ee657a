"""The daily's leaderboard, and where a player stands in a day."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from engine.refusals import Refusal
from engine.runs import Run
from engine.runs.days import DAY, daily_seed
from engine.service.calendar import Calendar
from engine.service.channel import Channel, leaderboard_topic, player_topic
from engine.service.errors import RefusedError
from engine.service.names import clean_name
from engine.service.standings import PAGE_SIZE, Standings
from engine.store.database import Database
from engine.store.entries import EntryStore, LeaderboardEntry
from engine.store.errors import ConflictError
from engine.store.history import HistoryStore
from engine.store.runs import RunStore

LATEST_DAILIES = 7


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
    history: list[Result]


class Daily:
    """Posts ranked runs, and reads the leaderboard."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel) -> None:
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
        return self._runs.first_attempt(player, daily_seed(day))

    def player_day(self, player: str, day: date) -> PlayerDay:
        ranked, entry = self.ranked_run(player, day), self._entries.of_player(player, day)
        history = [Result(*row) for row in self._history.latest_dailies(player, LATEST_DAILIES)]
        can_post = bool(ranked and ranked.ended and not entry and not self._calendar.is_closed(day))
        streak = self._streak(player, history)
        return PlayerDay(ranked, entry, can_post, self._entries.last_name(player), streak, history)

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
        self._channel.announce(leaderboard_topic(day))
        self._channel.announce(player_topic(player))

    def remove(self, entry_id: int) -> LeaderboardEntry | None:
        """The operator takes an entry off. Returns it as it was, or None if there is none."""
        entry = self._entries.remove(entry_id)
        if entry:
            self._channel.announce(leaderboard_topic(entry.day))
        return entry

    def left_over(self, player: str) -> Run | None:
        """Yesterday's ranked run, while it is still to be finished or posted."""
        yesterday = self._calendar.today() - DAY
        run = self.ranked_run(player, yesterday)
        return run if run and not self._entries.of_player(player, yesterday) else None

    def _streak(self, player: str, latest: list[Result]) -> int:
        days, today = {result.day for result in latest}, self._calendar.today()
        last = today if today in days else today - DAY  # a streak is not broken until today is over
        return self._history.streak_to(player, last) if last in days else 0
