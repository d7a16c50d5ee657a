"""`/drills`: the player's next drill, which may be made from one of their losses. `/drills/<n>`: one drill."""

import asyncio
from contextlib import suppress

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from engine.drills.own import drill_from_loss
from engine.drills.service import RUNS_TO_EXAMINE, Drills
from engine.errors import RefusedError, StoreError
from ui import paths
from ui.drills.page import DrillPage
from ui.language import later
from ui.server.runtime.threads import in_thread
from ui.server.runtime.workers import Workers
from ui.site import BUILD_SECONDS, Site

SEARCH_SECONDS = 8
MAX_SEARCHES = 50


def register(site: Site) -> None:
    drills = site.services.drills
    losses = LossFinder(drills, site.workers)

    @ui.page(paths.DRILLS, response_timeout=BUILD_SECONDS, response_model=None)
    async def next_drill() -> Response | None:
        with site.frame(later('Drills'), paths.FREE) as frame:
            with suppress(TimeoutError):  # a drill now is better than the player's own, later
                await asyncio.wait_for(losses.queue_losses(frame.player), SEARCH_SECONDS)
            return RedirectResponse(paths.drill(await in_thread(drills.next_for, frame.player)))
        return None

    @ui.page(paths.drill('{key}'), response_timeout=BUILD_SECONDS)
    async def drill(key: str) -> None:
        with site.frame(later('Drills'), paths.FREE) as frame:
            DrillPage(frame, site.services, losses.queue_losses, await in_thread(drills.open, frame.player, key))


class LossFinder:
    """Shared by all visitors, so that a player's many tabs make one search between them."""

    def __init__(self, drills: Drills, workers: Workers) -> None:
        self._drills = drills
        self._workers = workers
        self._searching: set[str] = set()

    async def queue_losses(self, player: str) -> None:
        """A loss that is not examined now is examined during the next drill."""
        if player in self._searching or len(self._searching) >= MAX_SEARCHES:
            return
        self._searching.add(player)
        try:
            with suppress(RefusedError, StoreError):
                for _ in range(RUNS_TO_EXAMINE):
                    loss = await in_thread(self._drills.next_loss, player)
                    if loss is None:
                        return
                    drill = await self._workers.run(player, drill_from_loss, loss.start, loss.moves)
                    await in_thread(self._drills.add_own, player, loss.run_id, drill)
        finally:
            self._searching.remove(player)
