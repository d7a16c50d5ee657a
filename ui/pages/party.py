"""`/party`: open or join a party. `/party/<code>`: play in it. `/party/<code>/screen`: its big screen."""

from nicegui import ui

from ui import paths
from ui.language import later
from ui.pages.site import BUILD_SECONDS, Site
from ui.party.entrance import entrance
from ui.party.page import PartyPage
from ui.party.screen import BigScreen
from ui.party.watch import PartyWatch
from ui.server.party_codes import find_party
from ui.server.threads import in_thread


def register(site: Site) -> None:
    parties = site.services.parties
    watch = PartyWatch(site.services)

    @ui.page(paths.PARTIES, response_timeout=BUILD_SECONDS)
    async def way_in() -> None:
        with site.frame(later('Party'), paths.PARTIES) as frame:
            entrance(frame, parties, await in_thread(parties.joined_by, frame.player))

    @ui.page(paths.party('{code}'), response_timeout=BUILD_SECONDS)
    async def phone(code: str) -> None:
        with site.frame(later('Party'), paths.PARTIES) as frame:
            party = await find_party(frame.client, parties, code)
            watched = await watch.join(frame, party)
            PartyPage(frame, site.services, watched, await in_thread(parties.lives, frame.player, party.code))

    @ui.page(paths.big_screen('{code}'), response_timeout=BUILD_SECONDS)
    async def screen(code: str) -> None:
        with site.frame(later('Party screen'), paths.PARTIES) as frame:
            BigScreen(frame, parties.hosting, await watch.join(frame, await find_party(frame.client, parties, code)))
