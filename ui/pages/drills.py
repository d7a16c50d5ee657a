"""`/drills`: the player's next drill. `/drills/<n>`: one drill."""

import asyncio
from contextlib import suppress

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from ui import paths
from ui.drills.losses import LossFinder
from ui.drills.page import DrillPage
from ui.language import later
from ui.pages.site import BUILD_SECONDS, Site
from ui.server.threads import in_thread

SEARCH_SECONDS = 8


def register(site: Site) -> None:
    drills = site.services.drills
    losses = LossFinder(drills, site.workers)

    @ui.page(paths.DRILLS, response_timeout=BUILD_SECONDS, response_model=None)
    async def next_drill() -> Response | None:
        with site.frame(later('Drills'), paths.DRILLS) as frame:
            with suppress(TimeoutError):  # a drill now is better than the player's own, later
                await asyncio.wait_for(losses.queue_losses(frame.player), SEARCH_SECONDS)
            return RedirectResponse(paths.drill(await in_thread(drills.next_for, frame.player)))
        return None

    @ui.page(paths.drill('{key}'), response_timeout=BUILD_SECONDS)
    async def drill(key: str) -> None:
        with site.frame(later('Drills'), paths.DRILLS) as frame:
            DrillPage(frame, site.services, await in_thread(drills.open, frame.player, key))
