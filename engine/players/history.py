"""What a player has done so far in the block game: their dailies, bests and runs."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from engine.blocks import RULE_SETS, Game, Rules
from engine.calendar import Calendar, day_at
from engine.daily.mode import MEDALS, Medal, medal_for
from engine.daily.service import Daily
from engine.daily.streaks import Streaks
from engine.runs.history_store import HistoryStore, RunSummary
from engine.runs.run import Run
from engine.runs.store import RunStore, read_mode
from engine.store.database import Database

RUNS_PER_PAGE = 10
CHART_POINTS = 60
CHART_RUNS = 100  # the latest, among which each rule set's scores are looked for


@dataclass(frozen=True)
class Dailies:
    """A player's finished ranked runs, as they stand today. A page asks for each figure many times, so it is kept."""

    today: date
    scores: dict[date, int]
    """Oldest first."""

    @cached_property
    def streaks(self) -> Streaks:
        return Streaks(self.scores, self.today)

    @property
    def streak(self) -> int:
        return self.streaks.current

    @cached_property
    def longest_streak(self) -> int:
        return self.streaks.longest

    @cached_property
    def best(self) -> int:
        return max(self.scores.values(), default=0)

    @cached_property
    def latest(self) -> list[tuple[date, int]]:
        """Those that a chart shows."""
        return list(self.scores.items())[-CHART_POINTS:]

    @cached_property
    def medals(self) -> dict[Medal, int]:
        scores = sorted(self.scores.values())
        edges = [*(bisect_left(scores, medal.score) for medal in MEDALS), len(scores)]
        return {medal: end - start for medal, (start, end) in zip(MEDALS, pairwise(edges), strict=True)}


class Point(NamedTuple):
    """A score in a chart."""

    day: date
    score: int


class RunLine(NamedTuple):
    """A run in the list."""

    run: Run
    """The run at its first position, which is enough for its title and its addresses."""
    day: date
    score: int
    moves: int
    medal: Medal | None
    ended: bool
    can_review: bool
    can_resume: bool


class RunList(NamedTuple):
    """One page of a player's runs, newest first."""

    page: int
    lines: list[RunLine]
    has_older: bool


class Career(NamedTuple):
    """A player's dailies, and their best and latest scores under each rule set."""

    dailies: Dailies
    bests: dict[Rules, int]
    recent: dict[Rules, list[Point]]


class History:
    """Reads a player's history. Only the list of daily scores grows with the number of runs."""

    def __init__(self, database: Database, calendar: Calendar, daily: Daily) -> None:
        self._store = HistoryStore(database)
        self._runs = RunStore(database)
        self._calendar = calendar
        self._daily = daily

    def summary(self, player: str) -> Career:
        recent: dict[Rules, list[Point]] = {}
        for run in reversed(self._store.newest(player, 0, CHART_RUNS)):
            if run.ended and run.best:  # a retry, try or party round sets no best, and compares with nothing
                recent.setdefault(run.rules, []).append(Point(day_at(run.started), run.best))
        return Career(
            Dailies(self._calendar.today(), self._store.daily_scores(player)),
            {rules: self._runs.best(player, rules) for rules in RULE_SETS},
            {rules: recent[rules][-CHART_POINTS:] for rules in RULE_SETS if rules in recent},
        )

    def runs(self, player: str, page: int) -> RunList:
        """Pages count from 1."""
        found = self._store.newest(player, (page - 1) * RUNS_PER_PAGE, RUNS_PER_PAGE + 1)
        return RunList(page, [self._line(player, run) for run in found[:RUNS_PER_PAGE]], len(found) > RUNS_PER_PAGE)

    def _line(self, player: str, summary: RunSummary) -> RunLine:
        run, now = run_at_its_start(player, summary), self._calendar.now()
        can_review = not self._daily.review_refusal(player, run)
        can_resume = not run.ended and not run.mode.move_refusal(run, now)
        return RunLine(
            run=run,
            day=day_at(summary.started),
            score=summary.score,
            moves=summary.played,
            medal=medal_for(summary.score) if run.ranked and run.ended else None,
            ended=run.ended,
            can_review=can_review and not can_resume,
            can_resume=can_resume,
        )


def run_at_its_start(player: str, summary: RunSummary) -> Run:
    """Enough of a run to ask its mode about it. The position is its first."""
    start = Game.model_validate_json(summary.start) if summary.start else None
    game = start or Game.new(summary.rules, summary.seed)
    row = summary._asdict()
    return Run.model_validate(row | {'player': player, 'mode': read_mode(row), 'start': start, 'game': game})
