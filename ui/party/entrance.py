"""The way in: join a party by its code, host one, or go back to one."""

import time
from collections.abc import Callable

from nicegui import html, ui

from engine.party.party import Party
from engine.runs.days import day_at
from engine.service.errors import NotFoundError
from engine.service.parties import Parties
from ui import paths
from ui.language import Translator
from ui.language.refusals import refusal_words
from ui.server.party_codes import find_party
from ui.server.threads import in_thread
from ui.shell.form import CODE, Form
from ui.shell.frame import PageFrame
from ui.shell.names import friendly_names, name_form
from ui.shell.widgets import button

DOUBLE_CLICK_SECONDS = 5


def entrance(frame: PageFrame, parties: Parties, joined: list[Party], closed: list[Party], own_name: str) -> None:
    t = frame.t
    opened_at = -DOUBLE_CLICK_SECONDS - 1.0

    async def host_party(name: str) -> None:
        nonlocal opened_at
        if time.monotonic() - opened_at > DOUBLE_CLICK_SECONDS:  # the page stays until the next one has loaded
            party = await in_thread(parties.open, frame.player, name)
            opened_at = time.monotonic()
            ui.navigate.to(paths.party(party.code))

    async def race_alone() -> None:
        party = await in_thread(parties.race_alone, frame.player, friendly_names(t)[0])
        ui.navigate.to(paths.party(party.code))

    with html.div().classes('page narrow party-page'):
        with html.div().classes('party-heading'):
            html.h1(t('Party'))
            ui.label(t('Race your friends, each on your own phone. Everyone gets the same pieces.')).classes('quiet')
        button(t('Race the computer now'), race_alone).props('data-testid=race-alone')
        if joined:
            _way_back(t, frame.player, joined)
        with html.div().classes('card'):
            html.h2(t('Join a party'))
            _code_form(frame, parties, paths.party)
        with html.div().classes('card'):
            html.h2(t('Host a party'))
            name_form(t, t('Your name'), t.within('button', 'Host'), 'create', host_party, own_name)
            ui.label(t('You get a code to share.')).classes('quiet')
        if closed:
            _closed_parties(t, closed)


def ask_for_code_again(frame: PageFrame, parties: Parties, error: NotFoundError, page: Callable[[str], str]) -> None:
    """For an address with a wrong code. `page` gives the address that was wanted, from a right one."""
    t = frame.t
    ui.status_code(404)  # which sets no cookie, so a party cannot be hosted from this page
    with html.div().classes('page narrow').props('data-testid=problem'), html.div().classes('card'):
        html.h1(t('Join a party'))
        ui.label(refusal_words(t, error))
        _code_form(frame, parties, page)
        ui.link(t('Host a party'), paths.PARTIES).classes('button')


def _code_form(frame: PageFrame, parties: Parties, page: Callable[[str], str]) -> None:
    async def go_to_party(typed: str) -> None:
        ui.navigate.to(page((await find_party(frame.client, parties, typed)).code))

    t = frame.t
    Form(t('Party code (6 digits)'), CODE, t('Join'), 'find', go_to_party).field.props('inputmode=numeric')


def _closed_parties(t: Translator, closed: list[Party]) -> None:
    with html.div().classes('card').props('data-testid=closed-parties'):
        html.h2(t('Closed parties'))
        for party in closed:
            with html.div().classes('party-row'):
                ui.label(t.day(day_at(party.last_opened))).classes('quiet')
                ui.link(t('Party {code}', code=party.code), paths.party(party.code)).classes('button')


def _way_back(t: Translator, player: str, joined: list[Party]) -> None:
    with html.div().classes('card').props('data-testid=your-parties'):
        html.h2(t('Your parties'))
        for party in joined:
            with html.div().classes('party-row'):
                is_theirs = party.is_host(player) or party.is_founder(player)
                ui.label(t('You are the host.') if is_theirs else t('You are a guest.')).classes('quiet')
                ui.link(t('Back to party {code}', code=party.code), paths.party(party.code)).classes('button')
