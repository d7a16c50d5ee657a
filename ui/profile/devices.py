"""Linking another device to this player, and unlinking."""

import math
from urllib.parse import urlsplit

import segno
from nicegui import ui

from engine.service.linking import Offer
from engine.service.services import Services
from ui.profile.actions import Actions
from ui.profile.bests import read_bests
from ui.profile.overview import Overview, ProfileState
from ui.profile.parts import card
from ui.server.identity import leaving_for
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.widgets import ask, box, button, link, text

ENDED = 'That code no longer works. Choose “Link a device” for a new one.'
UNLINKING = (
    'This browser keeps everything. Each of the others becomes a new player with no history, in its open tabs too.'
)


class DevicesCard:
    """Shows a code for as long as it works."""

    def __init__(self, frame: PageFrame, services: Services, device: str, state: ProfileState) -> None:
        self._frame = frame
        self._linking = services.players.linking
        self._calendar = services.calendar
        self._device = device
        self._offer: Offer | None = None
        self._devices_before = state.overview.devices
        with card('Another device', 'devices'):
            text().props('data-testid=device-count').bind_text_from(state, 'overview', _device_words)
            with box('actions'):
                self.button = button('Link a device', lambda: self._actions.run(self._make_offer), 'primary')
                self.button.props('data-testid=link-device')
                link('I have a code', '/me/link', 'button')
                unlink = button('Unlink the others', self._ask_to_unlink).props('data-testid=unlink')
                unlink.bind_visibility_from(state, 'overview', lambda overview: overview.devices > 1)
            self._actions = Actions()
            self._outcome = box().props('role=status')
            self._shown = box('me-stack')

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
        await in_thread(self._linking.share_bests, player, await read_bests(self._frame.client))
        self._close('')
        self._devices_before = await in_thread(self._linking.device_count, player)
        self._offer = offer = await in_thread(self._linking.offer, self._device, player)
        if not self._shown.is_deleted:
            with self._shown:
                self._draw(offer)

    def _draw(self, offer: Offer) -> None:
        def count_down() -> None:
            minutes = math.ceil((offer.expires - self._calendar.now()) / 60)
            if minutes > 0:
                lasts.text = f'They work once, in the next {counted(minutes, "minute")}.'
            else:
                self._close(ENDED)

        address = f'{self._frame.origin}/me/link/{offer.token}'
        with box('link-offer'):
            picture = ui.element('img').props('alt="QR code of the link" width=164 height=164')
            picture.props['src'] = segno.make_qr(address).svg_data_uri(light='#fff', omitsize=True)
            with box('me-stack'):
                text('On your other device, scan this. Or open Me there, choose “I have a code”, and type:')
                text(offer.code, 'selectable link-code').props('data-testid=link-code translate=no')
        text('Or open this link there:')
        text(address, 'selectable share').props('data-testid=link-address translate=no')
        if urlsplit(address).hostname in {'localhost', '127.0.0.1', '::1'}:
            text('Only this computer can open that address. For a phone, start Eightfold with --lan.', 'quiet')
        lasts = text('', 'quiet')
        text('Keep them to yourself: whoever uses one can play as you, and delete your data.', 'quiet')
        with box('actions'):
            button('Cancel the code', lambda: self._actions.run(self._withdraw))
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
        if self._shown.is_deleted:
            return
        self._shown.clear()
        with self._outcome.clear():
            if outcome:
                text(outcome, 'me-news').props('data-testid=linked' if is_used else '')

    def _ask_to_unlink(self) -> None:
        ask('Unlink your other devices?', UNLINKING, 'Unlink', lambda: self._actions.run(self._unlink), no='Cancel')

    async def _unlink(self) -> None:
        with leaving_for('/me?done=unlinked'):
            await in_thread(self._linking.unlink_others, self._device, self._frame.player)


def _device_words(overview: Overview) -> str:
    if overview.devices == 1:
        return 'Your history belongs to this browser alone. Link another to play on both, with no sign-in.'
    return f'This browser is linked with {counted(overview.devices - 1, "other")}.'
