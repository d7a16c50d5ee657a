"""Linking another device to this player, and unlinking."""

import math

from nicegui import html, ui

from engine.service.linking import Offer
from engine.service.services import Services
from ui import paths
from ui.profile.bests import read_bests
from ui.profile.overview import Overview
from ui.profile.parts import card
from ui.server.identity import leaving_for
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.sheets import ask
from ui.shell.state import State, Text, bind_visibility
from ui.shell.widgets import button, qr_code

ENDED = 'That code no longer works. Choose “Link a device” for a new one.'
UNLINKING = (
    'This browser keeps everything. Each of the others becomes a new player with no history, in its open tabs too.'
)


class DevicesCard:
    """Shows a code for as long as it works."""

    def __init__(self, frame: PageFrame, services: Services, device: str, state: State[Overview]) -> None:
        self._frame = frame
        self._linking = services.players.linking
        self._calendar = services.calendar
        self._device = device
        self._offer: Offer | None = None
        self._devices_before = state.value.devices
        with card('Another device', 'devices'):
            Text().props('data-testid=device-count').bind_from(state, _device_words)
            with html.div().classes('actions'):
                self.button = button('Link a device', self._make_offer).classes('primary')
                self.button.props('data-testid=link-device')
                ui.link('I have a code', paths.LINK_DEVICE).classes('button')
                unlink = button('Unlink the others', self._ask_to_unlink).props('data-testid=unlink')
                bind_visibility(unlink, state, lambda overview: overview.devices > 1)
            self._outcome = html.div().props('role=status')
            self._shown = html.div().classes('me-stack')

    async def check_offer(self) -> None:
        """Take the code off the page if it has been used or replaced."""
        offer = self._offer
        if offer is None or await in_thread(self._linking.is_open, offer):
            return
        is_used = await in_thread(self._linking.device_count, self._frame.player) > self._devices_before
        if self._offer is offer:
            self._close('Linked. Both devices are now one player.' if is_used else ENDED, is_used=is_used)

    async def _make_offer(self) -> None:
        player = self._frame.player
        await in_thread(self._linking.share_bests, self._device, player, await read_bests(self._frame.client))
        self._close('')
        self._devices_before = await in_thread(self._linking.device_count, player)
        self._offer = offer = await in_thread(self._linking.offer, self._device, player)
        with self._shown:
            self._draw(offer)

    def _draw(self, offer: Offer) -> None:
        def count_down() -> None:
            minutes = math.ceil((offer.expires - self._calendar.now()) / 60)
            if minutes > 0:
                lasts.text = f'They work once, in the next {counted(minutes, "minute")}.'
            else:
                self._close(ENDED)

        address = self._frame.links.public(paths.device_link(offer.token))
        with html.div().classes('link-offer'):
            picture = qr_code(address, 'QR code of the link').props('width=164 height=164')
            with html.div().classes('me-stack'):
                ui.label('On your other device, scan this. Or open Me there, choose “I have a code”, and type:')
                ui.label(offer.code).classes('selectable link-code').props('data-testid=link-code translate=no')
        ui.label('Or open this link there:')
        ui.label(address).classes('selectable share').props('data-testid=link-address translate=no')
        if self._frame.links.is_loopback:
            ui.label('Only this computer can open that address. For a phone, start Eightfold with --lan.').classes(
                'quiet'
            )
        lasts = Text().classes('quiet')
        ui.label('Keep them to yourself: whoever uses one can play as you, and delete your data.').classes('quiet')
        with html.div().classes('actions'):
            button('Cancel the code', self._withdraw)
        count_down()
        ui.timer(1, count_down)
        browser.reveal(picture)

    async def _withdraw(self) -> None:
        if self._offer:
            await in_thread(self._linking.withdraw, self._offer)
            self._close(ENDED)
            browser.focus(self.button)

    def _close(self, outcome: str, *, is_used: bool = False) -> None:
        self._offer = None
        self._shown.clear()
        with self._outcome.clear():
            if outcome:
                ui.label(outcome).classes('me-news').props('data-testid=linked' if is_used else '')

    def _ask_to_unlink(self) -> None:
        ask('Unlink your other devices?', UNLINKING, 'Unlink', self._unlink)

    async def _unlink(self) -> None:
        with leaving_for(paths.me(done='unlinked')):
            await in_thread(self._linking.unlink_others, self._device, self._frame.player)


def _device_words(overview: Overview) -> str:
    if overview.devices == 1:
        return 'Your history belongs to this browser alone. Link another to play on both, with no sign-in.'
    return f'This browser is linked with {counted(overview.devices - 1, "other")}.'
