"""`/journey`, the map, and `/journey/<n>`, one level. `run` names a try, so that its ending outlasts a reload."""

from nicegui import html, ui

from engine.errors import NotFoundError
from engine.journey.level import LEVELS
from ui import paths
from ui.journey.map import JourneyMap
from ui.journey.page import LevelPage, open_level
from ui.language import Translator, later
from ui.paths import read_number
from ui.server.runtime.threads import in_thread
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    @ui.page(paths.JOURNEY, response_timeout=BUILD_SECONDS)
    async def journey() -> None:
        with site.frame(later('Journey'), paths.JOURNEY) as frame:
            JourneyMap(frame, site.services, await in_thread(site.services.journey.stars, frame.player))

    @ui.page(paths.journey_level('{number}'), response_timeout=BUILD_SECONDS)
    async def journey_level(number: str, run: str = '') -> None:
        with site.frame(later('Journey'), paths.JOURNEY) as frame:
            try:
                opened = await in_thread(open_level, site.services, frame.player, read_number(number, 'level'), run)
            except NotFoundError:
                _no_such_level(frame.t)
            else:
                LevelPage(frame, site.services, site.workers, opened)


def _no_such_level(t: Translator) -> None:
    ui.status_code(404)
    with html.div().classes('page narrow').props('data-testid=problem'), html.div().classes('card'):
        html.h1(t('There is no such level'))
        ui.label(t('The levels go from 1 to {last}.', last=LEVELS))
        with html.div().classes('actions'):
            ui.link(t('Go to the map'), paths.JOURNEY).classes('button primary')
