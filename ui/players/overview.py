"""All that `/me` shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from engine.blocks import Rules
from engine.drills.service import DrillProgress
from engine.journey.service import JourneyProgress
from engine.players.history import CHART_POINTS, Career, RunList
from engine.review.service import Reviewed
from engine.services import Services
from engine.today.service import DayRound
from engine.word_play.service import WordResults


@dataclass(frozen=True)
class Overview:
    """A player's record in every game, and one page of their runs."""

    blocks: Career
    runs: RunList
    journey: JourneyProgress
    words: WordResults
    drills: DrillProgress
    reviews: list[Reviewed]
    devices: int
    today: DayRound
    name: str


@dataclass(frozen=True)
class Profile:
    """The page's state: what the store holds, and what only this page knows."""

    stored: Overview
    browser_bests: Mapping[Rules, int] = field(default_factory=dict)
    month: date | None = None
    """The month that the calendar shows. None follows today, across midnight too."""
    chart: str | None = None
    """The chart of scores that was chosen last."""


def read_overview(services: Services, player: str, page: int) -> Overview:
    """It blocks, so call it in a thread. A page past the last gives the first."""
    history = services.players.history
    runs = history.runs(player, page)
    return Overview(
        blocks=history.summary(player),
        runs=runs if runs.lines or page == 1 else history.runs(player, 1),
        journey=services.journey.progress(player),
        words=services.progress.overview(player),
        drills=services.drills.progress(player),
        reviews=services.reviews.accuracies(player, CHART_POINTS),
        devices=services.players.linking.device_count(player),
        today=services.today.round(player),
        name=services.names.of(player),
    )
