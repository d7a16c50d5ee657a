"""`Site`, which every route is given, and the registration of all routes.

A route reads its address, calls a service, and hands over to a page.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from nicegui import app, ui
from starlette.responses import PlainTextResponse

from engine.errors import NotFoundError, StoreError
from engine.refusals import Refusal
from engine.services import Services
from ui import paths
from ui.language import later
from ui.leaderboard.view import LeaderboardWatch
from ui.party.nearby import WayBack
from ui.party.watch import PartyWatch
from ui.players.notices import give_notice
from ui.review.reviewer import Reviewer
from ui.review.second_chance import SecondChances
from ui.server.http.addresses import Addresses
from ui.server.http.cookie import NOT_PAGES
from ui.server.http.identity import reload_when_retired
from ui.server.runtime.page_tasks import start_task
from ui.server.runtime.threads import in_thread
from ui.server.runtime.workers import Workers
from ui.settings import Settings
from ui.shell.frame import PageFrame, framed

BUILD_SECONDS = 20  # for a page: long enough for a failing store to fail, so that the page can say so


class Site:
    """One server's services, worker and addresses."""

    def __init__(self, services: Services, addresses: Addresses, settings: Settings) -> None:
        self.settings = settings
        self.services = services
        self.addresses = addresses
        self.workers = Workers()
        self.reviewer = Reviewer(services.replays, self.workers)
        self.chances = SecondChances(services, self.workers, self.reviewer)
        self.leaderboards = LeaderboardWatch()
        self.parties = PartyWatch(services)

    @contextmanager
    def frame(self, title: str, tab: str | None = None) -> Iterator[PageFrame]:
        with framed(self.addresses, title, tab, is_temporary=self.settings.temporary) as frame:
            with frame.lasting():
                reload_when_retired(self.services.channel, frame.player, self.services.players.player_of)
                is_me = frame.client.page.path == paths.ME
                give_notice(frame, self.services.players, is_on_the_page=is_me)
                if frame.client.request.state.returning and not is_me:
                    start_task(frame.client, self._look_for_answers(frame), is_lasting=True)
            yield frame

    async def stay_at_party(self, frame: PageFrame) -> None:
        """On a review's page, keep a party's player marked as present, and show a link back to the party."""
        run_id = frame.client.request.path_params['run_id']
        if party := await in_thread(self.services.parties.way_back, frame.player, run_id):
            with frame.lasting():
                WayBack(frame, await self.parties.join(frame, party))

    async def _look_for_answers(self, frame: PageFrame) -> None:
        with suppress(StoreError):  # the next page looks again
            if await in_thread(self.services.answers.has_new, frame.player):
                frame.mark_news()


def register_pages(site: Site) -> None:
    """Call `register` in each feature's `routes.py`. Pages defined at import would have no site to use."""
    for routes in sorted(Path(__file__).parent.glob('*/routes.py')):
        import_module(f'ui.{routes.parent.name}.routes').register(site)
    _register_missing(site)  # last, since it matches any path


def _register_missing(site: Site) -> None:
    async def missing_file() -> PlainTextResponse:
        return PlainTextResponse('No such file\n', 404)

    for start in NOT_PAGES:
        app.get(start + '{_:path}')(missing_file)

    @ui.page('/{_:path}')
    def missing() -> None:
        with site.frame(later('Nothing here')):
            raise NotFoundError(Refusal.NO_SUCH_PAGE)
