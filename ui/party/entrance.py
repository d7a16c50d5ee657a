"""The way in: open a party, type the code of one, or go back to one."""

import time

from nicegui import ui

from engine.party.party import Party
from engine.service.parties import Parties
from ui.party.forms import CODE, NAME, Form
from ui.server.party_codes import find_party
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.widgets import box, link, text

DOUBLE_CLICK_SECONDS = 5


def entrance(frame: PageFrame, parties: Parties, joined: list[Party]) -> None:
    opened_at = -DOUBLE_CLICK_SECONDS - 1.0

    async def open_party(name: str) -> None:
        nonlocal opened_at
        if time.monotonic() - opened_at > DOUBLE_CLICK_SECONDS:  # the page stays until the next one has loaded
            party = await in_thread(parties.open, frame.player, name)
            opened_at = time.monotonic()
            ui.navigate.to(f'/party/{party.code}')

    async def go_to_party(code: str) -> None:
        ui.navigate.to(f'/party/{(await find_party(frame.client, parties, code)).code}')

    with box('page narrow party-page'):
        with box('party-heading'):
            text('Party', tag='h1')
            text('A room full of phones, racing on the same pieces. Up to 60 can play, and nobody signs in.', 'quiet')
        if joined:
            _way_back(frame.player, joined)
        with box('card'):
            text('Join a party', tag='h2')
            Form('The six digits on the host’s screen', CODE, 'Find', 'find', go_to_party)
        with box('card'):
            text('Open a party', tag='h2')
            Form('Your name', NAME, 'Open', 'create', open_party)
            text('You get a QR code to show, and a big screen. On your own? Race simulated rivals.', 'quiet')


def _way_back(player: str, joined: list[Party]) -> None:
    with box('card').props('data-testid=your-parties'):
        text('Your parties', tag='h2')
        for party in joined:
            with box('party-row'):
                role = 'you are the host' if party.is_host(player) else 'you are a guest'
                text(f'{counted(len(party.players), "player")}, and {role}', 'quiet')
                link(f'Back to {party.code}', f'/party/{party.code}', 'button')
