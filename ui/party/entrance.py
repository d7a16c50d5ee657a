"""The page for joining a party by its code, hosting one or returning to one; and the parts of an invitation."""

import time
from collections.abc import Callable
from functools import partial

from nicegui import Client, html, ui

from engine.calendar import day_at
from engine.errors import NotFoundError
from engine.party.codes import Guesser, NetworkLimitError, invitation_key
from engine.party.rules import Party
from engine.party.service import Parties
from ui import paths
from ui.language import Translator, later
from ui.language.refusals import refusal_words
from ui.paths import Links
from ui.server.runtime.threads import in_thread
from ui.shell.form import CODE, Form
from ui.shell.frame import PageFrame
from ui.shell.names import friendly_names, name_form
from ui.shell.widgets import button, qr_code

# Translators: Keep --lan as it is.
ONLY_THIS_MACHINE = later('Only this computer can open this link. To let phones join, start Eightfold with --lan.')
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

    # A race against the computer has no code to list. Its button leads back to one that is under way.
    joined, closed = ([party for party in listed if not party.against_computer] for listed in (joined, closed))
    with html.div().classes('page narrow party-page'):
        with html.div().classes('party-heading'):
            html.h1(t('Party'))
            ui.label(t('Race your friends, each on your own phone. Everyone gets the same pieces.')).classes('quiet')
        button(t('Race the computer now'), partial(race_alone, frame, parties)).props('data-testid=race-alone')
        if joined:
            _joined_parties(t, frame.player, joined)
        with html.div().classes('card'):
            html.h2(t('Join a party'))
            _code_form(frame, parties, paths.party)
        with html.div().classes('card'):
            html.h2(t('Host a party'))
            name_form(t, t('Your name'), t.within('button', 'Host'), 'create', host_party, own_name)
            ui.label(t('You get a code to share.')).classes('quiet')
        if closed:
            _closed_parties(t, closed)


async def race_alone(frame: PageFrame, parties: Parties, showing: str | None = None) -> None:
    """Start a race against the computer. `showing` is the code of the party that the page already follows."""
    party = await in_thread(parties.race_alone, frame.player, friendly_names(frame.t)[0])
    if party.code != showing:
        with frame.client:
            ui.navigate.to(paths.party(party.code))


def ask_for_code_again(frame: PageFrame, parties: Parties, error: NotFoundError, page: Callable[[str], str]) -> None:
    """For an address with a wrong code. `page` gives the address that was wanted, from a right one."""
    t = frame.t
    ui.status_code(404)  # which sets no cookie, so a party cannot be hosted from this page
    with html.div().classes('page narrow').props('data-testid=problem'), html.div().classes('card'):
        html.h1(t('Join a party'))
        ui.label(refusal_words(t, error))
        _code_form(frame, parties, page)
        ui.link(t('Host a party'), paths.PARTIES).classes('button')


async def find_party(client: Client, parties: Parties, typed: str) -> Party:
    request = client.request
    # A page that has connected was given its cookie with its HTML.
    has_cookie = request.state.returning or client.has_socket_connection
    try:
        guesser = Guesser(request.state.player, client.ip, has_cookie)
        return await in_thread(parties.find, guesser, typed, request.query_params.get('key', ''))
    except NetworkLimitError:
        # A first visit retries by itself with its new cookie, and then escapes the limit on cookieless requests.
        request.state.retry_seconds = 3 if has_cookie else 1
        raise


def party_qr_code(t: Translator, links: Links, party: Party) -> None:
    address = links.public(paths.party_invitation(party.code, invitation_key(party)))
    qr_code(address, t('QR code for joining this party')).classes('party-qr').props('data-testid=qr')


def big_code(code: str) -> None:
    """Show the code in two groups of three digits, as it is read aloud."""
    with html.p().classes('party-code').props('data-testid=party-code translate=no'):
        html.span(code[:3])
        html.span(code[3:])


def where_to_type(links: Links) -> str:
    return links.public(paths.PARTIES).partition('://')[2]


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


def _joined_parties(t: Translator, player: str, joined: list[Party]) -> None:
    with html.div().classes('card').props('data-testid=your-parties'):
        html.h2(t('Your parties'))
        for party in joined:
            with html.div().classes('party-row'):
                is_theirs = party.is_host(player) or party.is_founder(player)
                ui.label(t('You are the host.') if is_theirs else t('You are a guest.')).classes('quiet')
                ui.link(t('Back to party {code}', code=party.code), paths.party(party.code)).classes('button')
