"""`/`: the daily. `?day=` names a day, or `today` even if an earlier run is unfinished. `?run=` names an attempt."""

from nicegui import ui

from ui import paths
from ui.daily.page import DailyPage
from ui.language import later
from ui.paths import read_day
from ui.server.runtime.threads import in_thread
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    runs = site.services.runs

    @ui.page(paths.HOME, response_timeout=BUILD_SECONDS)
    async def daily(day: str = '', run: str = '') -> None:
        with site.frame(later('Daily game'), paths.HOME) as frame:
            if day:
                start = await in_thread(runs.daily, frame.player, None if day == paths.TODAY else read_day(day), run)
            else:
                start = await in_thread(runs.current_daily, frame.player)
            await DailyPage(frame, site.services, site.workers, site.chances, site.leaderboards, start).load()
