"""`/table`: a day's leaderboard. `?day=` and `?page=` browse."""

from datetime import date

from nicegui import ui

from engine.errors import NotFoundError
from engine.refusals import Refusal
from ui import paths
from ui.language import later
from ui.leaderboard.page import leaderboard_page
from ui.paths import read_day, read_number
from ui.server.runtime.threads import in_thread
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    @ui.page(paths.LEADERBOARD, response_timeout=BUILD_SECONDS)
    async def leaderboard(day: str = '', page: str = '1') -> None:
        with site.frame(later('Leaderboard')) as frame:
            today = site.services.calendar.today()
            shown, number = read_day(day) if day else today, max(read_number(page, 'page'), 1)
            if not date.min < shown <= today:
                raise NotFoundError(Refusal.NO_LEADERBOARD_YET, day=shown)
            own = await in_thread(site.services.daily.player_day, frame.player, shown)
            leaderboard_page(frame, site.services, site.leaderboards, shown, number, own)
