"""Linking another device to this player, and unlinking."""

import math
from collections.abc import Callable
from typing import Literal

from nicegui import html, ui

from engine.players.identity import Notice
from engine.players.linking import Offer
from engine.services import Services
from ui import paths
from ui.players.notices import share_bests
from ui.players.overview import Profile
from ui.players.parts import card
from ui.server.http.identity import device_of, identity_of, leaving_for
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.state import Section, State, Text, bind_visibility
from ui.shell.widgets import button, qr_code

Outcome = Literal['used', 'ended']


class DevicesCard:
    """Shows a linking code while it is valid, and then why it no longer is."""

    def __init__(self, frame: PageFrame, services: Services, profile: State[Profile]) -> None:
        self._frame = frame
        self._t = t = frame.t
        self._linking = services.players.linking
        self._calendar = services.calendar
        self._offer = State[Offer | Outcome | None](None)
        self._devices_before = profile.value.stored.devices
        with card(t('Your devices'), 'devices'):
            Text().props('data-testid=device-count').bind_from(profile, self._device_words)
            with html.div().classes('actions'):
                self._link_button = button(t('Link a device'), self._make_offer).classes('primary')
                self._link_button.props('data-testid=link-device')
                ui.link(t('I have a code'), paths.LINK_DEVICE).classes('button')
            with html.div(role='status'):
                Section(self._show_outcome).bind_from(self._offer, lambda it: it if isinstance(it, str) else None)
            offer = Section(self._show_offer).classes('me-stack')
            offer.bind_from(self._offer, lambda it: it if isinstance(it, Offer) else None)
            with bind_visibility(html.div().classes('actions'), profile, lambda shown: shown.stored.devices > 1):
                button(t('Unlink this device'), self._ask_to_unlink_this).props('data-testid=unlink-this')
                button(t('Unlink the others'), self._ask_to_unlink_others).props('data-testid=unlink')

    def reveal(self) -> None:
        browser.reveal(self._link_button)
        browser.focus(self._link_button)

    async def check_offer(self) -> None:
        """Take the code off the page if it has been used or replaced."""
        offer = self._offer.value
        if isinstance(offer, Offer) and not await in_thread(self._linking.is_open, offer):
            is_used = await in_thread(self._linking.device_count, self._frame.player) > self._devices_before
            if self._offer.value is offer:
                self._offer.value = 'used' if is_used else 'ended'

    def _device_words(self, profile: Profile) -> str:
        t, others = self._t, profile.stored.devices - 1
        if others:
            return t.plural(
                'This device is linked to {count} other device.',
                'This device is linked to {count} other devices.',
                others,
            )
        if identity_of(self._frame.client).notice is Notice.UNLINKED:
            return t('This device was unlinked. To link it again, choose “Link a device” on your other device.')
        return t('Link another phone or computer to have the same games on both. You don’t need an account.')

    async def _make_offer(self) -> None:
        player = self._frame.player
        await share_bests(self._frame, self._linking)
        self._offer.value = None
        self._devices_before = await in_thread(self._linking.device_count, player)
        self._offer.value = await in_thread(self._linking.offer, device_of(self._frame.client), player)

    def _show_offer(self, offer: Offer) -> None:
        def count_down() -> None:
            minutes = math.ceil((offer.expires - self._calendar.now()) / 60)
            if minutes > 0:
                time_left.text = t.plural(
                    'The code works once, in the next {count} minute.',
                    'The code works once, in the next {count} minutes.',
                    minutes,
                )
            elif self._offer.value is offer:
                self._offer.value = 'ended'

        async def withdraw() -> None:
            await in_thread(self._linking.withdraw, offer)
            self._offer.value = 'ended'
            browser.focus(self._link_button)

        t, address = self._t, self._frame.links.public(paths.device_link(offer.token))
        with html.div().classes('link-offer'):
            picture = qr_code(address, t('QR code of the link')).props('width=164 height=164')
            with html.div().classes('me-stack'):
                ui.label(t('Scan this with your other device. Or open Me there, choose “I have a code”, and type:'))
                ui.label(offer.code).classes('selectable link-code').props('data-testid=link-code translate=no')
        ui.label(t('Or open this link there:'))
        ui.label(address).classes('selectable share').props('data-testid=link-address translate=no dir=ltr')
        if self._frame.links.is_loopback:
            warning = t(
                'Only this computer can open that link. For a phone, start Eightfold with {flag}.', flag=t.name('--lan')
            )
            ui.label(warning).classes('quiet')
        time_left = Text().classes('quiet')
        ui.label(t('Keep it secret. Anyone who uses it can play as you and delete your games.')).classes('quiet')
        with html.div().classes('actions'):
            button(t('Cancel the code'), withdraw)
        count_down()
        ui.timer(1, count_down)
        browser.reveal(picture)

    def _show_outcome(self, outcome: Outcome) -> None:
        t = self._t
        if outcome == 'used':
            words = t('Your devices are linked. They now have the same games and scores.')
            ui.label(words).classes('me-news').props('data-testid=linked')
        else:
            ui.label(t('That code no longer works. Choose “Link a device” for a new one.')).classes('me-news')

    def _ask_to_unlink_this(self) -> None:
        t = self._t
        detail = t('Your other devices keep all your games and scores. This device starts again with none.')
        ask(t('Unlink this device?'), detail, t('Unlink'), lambda: self._unlink(self._linking.unlink_this))

    def _ask_to_unlink_others(self) -> None:
        t = self._t
        detail = t('This device keeps all your games and scores. Your other devices start again with none.')
        ask(t('Unlink your other devices?'), detail, t('Unlink'), lambda: self._unlink(self._linking.unlink_others))

    async def _unlink(self, unlink: Callable[[str, str], None]) -> None:
        with leaving_for(paths.me(done=Notice.UNLINKED)):
            await in_thread(unlink, device_of(self._frame.client), self._frame.player)
