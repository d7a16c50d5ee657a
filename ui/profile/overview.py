"""All that `/me` shows, read in one go."""

from dataclasses import dataclass

from engine.service import drills, progress
from engine.service.history import CHART_POINTS, Career, RunList
from engine.service.reviews import Reviewed
from engine.service.services import Services


@dataclass(frozen=True)
class Overview:
    """A player's record in every game, and one page of their runs."""

    blocks: Career
    runs: RunList
    words: progress.WordResults
    drills: drills.DrillProgress
    reviews: list[Reviewed]
    devices: int


def read_overview(services: Services, player: str, page: int) -> Overview:
    """It blocks, so call it in a thread. A page past the last gives the first."""
    history = services.players.history
    runs = history.runs(player, page)
    return Overview(
        blocks=history.summary(player),
        runs=runs if runs.lines or page == 1 else history.runs(player, 1),
        words=services.progress.overview(player),
        drills=services.drills.progress(player),
        reviews=services.reviews.accuracies(player, CHART_POINTS),
        devices=services.players.linking.device_count(player),
    )
