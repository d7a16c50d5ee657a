"""What the routes share. A route hands each feature only the parts that it needs."""

from contextlib import AbstractContextManager

from engine.service.services import Services
from ui.leaderboard.watch import LeaderboardWatch
from ui.server.addresses import Addresses
from ui.server.workers import Workers
from ui.shell.frame import Frame, framed

BUILD_SECONDS = 20  # for a page: long enough for a failing store to fail, so that the page can say so


class Site:
    """One server's services, worker and addresses."""

    def __init__(self, services: Services, addresses: Addresses) -> None:
        self.services = services
        self.addresses = addresses
        self.workers = Workers()
        self.leaderboards = LeaderboardWatch(services.daily, services.channel)

    def frame(self, title: str, tab: str | None = None) -> AbstractContextManager[Frame]:
        return framed(self.addresses, title, tab)
