"""The way in: open a party, type the code of one, or go back to one."""

import time

from nicegui import html, ui

from engine.party.party import Party
from engine.service.parties import Parties
from ui import paths
from ui.server.party_codes import find_party
from ui.server.threads import in_thread
from ui.shell.form import CODE, NAME, Form
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted

DOUBLE_CLICK_SECONDS = 5


def entrance(frame: PageFrame, parties: Parties, joined: list[Party]) -> None:
    opened_at = -DOUBLE_CLICK_SECONDS - 1.0

    async def open_party(name: str) -> None:
        nonlocal opened_at
        if time.monotonic() - opened_at > DOUBLE_CLICK_SECONDS:  # the page stays until the next one has loaded
            party = await in_thread(parties.open, frame.player, name)
            opened_at = time.monotonic()
            ui.navigate.to(paths.party(party.code))

    async def go_to_party(code: str) -> None:
        ui.navigate.to(paths.party((await find_party(frame.client, parties, code)).code))

    with html.div().classes('page narrow party-page'):
        with html.div().classes('party-heading'):
            html.h1('Party')
            ui.label(
                'A room full of phones, racing on the same pieces. Up to 60 can play, and nobody signs in.'
            ).classes('quiet')
        if joined:
            _way_back(frame.player, joined)
        with html.div().classes('card'):
            html.h2('Join a party')
            Form('The six digits on the host’s screen', CODE, 'Find', 'find', go_to_party).field.props(
                'inputmode=numeric'
            )
        with html.div().classes('card'):
            html.h2('Open a party')
            Form('Your name', NAME, 'Open', 'create', open_party)
            ui.label('You get a QR code to show, and a big screen. On your own? Race simulated rivals.').classes(
                'quiet'
            )


def _way_back(player: str, joined: list[Party]) -> None:
    with html.div().classes('card').props('data-testid=your-parties'):
        html.h2('Your parties')
        for party in joined:
            with html.div().classes('party-row'):
                role = 'you are the host' if party.is_host(player) else 'you are a guest'
                ui.label(f'{counted(len(party.players), "player")}, and {role}').classes('quiet')
                ui.link(f'Back to {party.code}', paths.party(party.code)).classes('button')
