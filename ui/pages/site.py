"""What the routes share. A route hands each feature only the parts that it needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.service.services import Services
from ui import paths
from ui.leaderboard.watch import LeaderboardWatch
from ui.profile.notices import give_notice
from ui.server.addresses import Addresses
from ui.server.identity import reload_when_retired
from ui.server.workers import Workers
from ui.shell.frame import PageFrame, framed

BUILD_SECONDS = 20  # for a page: long enough for a failing store to fail, so that the page can say so


class Site:
    """One server's services, worker and addresses."""

    def __init__(self, services: Services, addresses: Addresses) -> None:
        self.services = services
        self.addresses = addresses
        self.workers = Workers()
        self.leaderboards = LeaderboardWatch()

    @contextmanager
    def frame(self, title: str, tab: str | None = None) -> Iterator[PageFrame]:
        with framed(self.addresses, title, tab) as frame:
            reload_when_retired(self.services.channel, frame.player, self.services.players.player_of)
            give_notice(frame, self.services.players, is_on_the_page=frame.client.page.path == paths.ME)
            yield frame
