"""`/party`: host or join a party. `/party/<code>`: play in it. `/party/<code>/screen`: its big screen."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from engine.errors import NotFoundError, StoreError
from engine.party.scene import ResultLine
from ui import paths
from ui.language import Translator, later, translator_of
from ui.language.refusals import refusal_words
from ui.party.entrance import ask_for_code_again, entrance, find_party
from ui.party.nearby import practice_page
from ui.party.page import PartyPage
from ui.party.results_file import WORKBOOK_TYPE, results_csv, results_workbook
from ui.party.screen import BigScreen
from ui.party.watch import WatchedParty
from ui.paths import read_number
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    parties = site.services.parties
    names = site.services.names

    async def enter(frame: PageFrame, code: str, page: Callable[[str], str]) -> WatchedParty | None:
        try:
            party = await find_party(frame.client, parties, code)
        except NotFoundError as error:
            ask_for_code_again(frame, parties, error, page)
            return None
        t = frame.t
        about = t('Race your friends, each on your own phone. Everyone gets the same pieces.')
        frame.set_preview('party', t('Party {code}', code=party.code) + ' · Eightfold', about)
        browser.keep_awake(frame.client)
        return await site.parties.join(frame, party)

    async def show_on_phone(frame: PageFrame, watched: WatchedParty) -> None:
        lives = await in_thread(parties.lives, frame.player, watched.scene.party.code)
        PartyPage(frame, site.services, watched, lives, await in_thread(names.of, frame.player))

    @ui.page(paths.PARTIES, response_timeout=BUILD_SECONDS)
    async def way_in() -> None:
        with site.frame(later('Party'), paths.PARTIES) as frame:
            joined = await in_thread(parties.joined_by, frame.player)
            closed = await in_thread(parties.closed_for, frame.player)
            entrance(frame, parties, joined, closed, await in_thread(names.of, frame.player))

    @ui.page(paths.party('{code}'), response_timeout=BUILD_SECONDS)
    async def phone(code: str) -> None:
        with site.frame(later('Party'), paths.PARTIES) as frame:
            if watched := await enter(frame, code, paths.party):
                await show_on_phone(frame, watched)

    @ui.page(paths.big_screen('{code}'), response_timeout=BUILD_SECONDS)
    async def screen(code: str) -> None:
        with site.frame(later('Big screen'), paths.PARTIES) as frame:
            if watched := await enter(frame, code, paths.big_screen):
                if watched.scene.party.against_computer:  # a big screen is an invitation
                    await show_on_phone(frame, watched)
                    return
                with suppress(StoreError):  # a store that is full can still be read
                    party = await in_thread(parties.hosting.show_big_screen, frame.player, watched.scene.party)
                    await watched.catch_up_with(party)
                BigScreen(frame, parties.hosting, watched)

    @ui.page(paths.party_practice('{code}'), response_timeout=BUILD_SECONDS)
    async def practice(code: str) -> None:
        with site.frame(later('Party'), paths.PARTIES) as frame:
            if watched := await enter(frame, code, paths.party):
                practice_page(frame, site.services, watched)

    async def download(
        request: Request, code: str, game: str, write: Callable[[Translator, list[ResultLine]], bytes], media_type: str
    ) -> Response:
        t = translator_of(request)
        try:
            number = read_number(game, 'game') if game else None
            lines = await in_thread(parties.results, request.state.player, code, number)
        except NotFoundError as error:
            return PlainTextResponse(refusal_words(t, error), 404)
        except StoreError:
            return PlainTextResponse(t('We can’t reach the saved games just now. Please try again in a moment.'), 503)
        name = f'eightfold-{code}' + (f'-{number}' if number else '') + PurePosixPath(request.url.path).suffix
        headers = {'Content-Disposition': f'attachment; filename="{name}"', 'Cache-Control': 'no-store'}
        return Response(await in_thread(write, t, lines), headers=headers, media_type=media_type)

    @app.get(paths.party_results('{code}'))
    async def results(code: str, request: Request, game: str = '') -> Response:
        return await download(request, code, game, results_csv, 'text/csv')

    @app.get(paths.party_workbook('{code}'))
    async def workbook(code: str, request: Request, game: str = '') -> Response:
        return await download(request, code, game, results_workbook, WORKBOOK_TYPE)
