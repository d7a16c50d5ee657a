"""The second device's side of linking: typing a code, and confirming. Nothing changes until the player confirms."""

from functools import partial

from nicegui import html, ui

from engine.errors import NotFoundError
from engine.players.linking import Linking, Proposal
from ui import paths
from ui.language.refusals import refusal_words
from ui.players.notices import share_bests
from ui.server.http.identity import device_of, leaving_for
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.form import CODE, Form
from ui.shell.frame import PageFrame
from ui.shell.state import Section, State, bind_visibility, whole
from ui.shell.widgets import button


class JoiningPage:
    """It asks for a code until it has a proposal to show."""

    def __init__(self, frame: PageFrame, linking: Linking) -> None:
        self._frame = frame
        self._t = t = frame.t
        self._linking = linking
        self._proposal = State[Proposal | None](None)
        with html.div().classes('page narrow me'), html.div().classes('card'):
            self._heading = html.h1(t('Link this device')).props('tabindex=-1')
            self._asking = bind_visibility(html.div().classes('me-stack'), self._proposal, lambda shown: not shown)
            Section(self._propose).classes('me-stack').bind_from(self._proposal, whole)

    async def open(self, token: str) -> None:
        """Follow a link. Without one, or with one that no longer works, ask for a code."""
        t = self._t
        with self._asking:
            if token:
                try:
                    self._proposal.value = await in_thread(self._linking.open_link, self._frame.player, token)
                    return
                except NotFoundError as error:
                    ui.status_code(404)
                    ui.label(refusal_words(t, error)).classes('problem').props('data-testid=problem')
            ui.label(t('On your other device, open Me and choose “Link a device”.'))
            form = Form(t('Code or link'), CODE, t('Continue'), 'continue', self._look_up)
            form.field.props('placeholder=XXXX-XXXX-XXXX autofocus')

    async def _look_up(self, typed: str) -> None:
        device = device_of(self._frame.client)
        self._proposal.value = await in_thread(self._linking.type_code, device, self._frame.player, typed)
        browser.focus(self._heading)

    def _propose(self, proposal: Proposal) -> None:
        t = self._t
        ui.label(
            t.sentences(
                t.plural('This device has {count} game.', 'This device has {count} games.', proposal.own_runs),
                t.plural(
                    'The other device has {count} game.', 'The other device has {count} games.', proposal.their_runs
                ),
                proposal.name and t('Its name on the leaderboard is {name}.', name=t.name(proposal.name)),
            )
        )
        with html.ul().classes('link-meaning'):
            html.li(t('Both devices will have all the games, and the best scores and stars.'))
            html.li(t('If both played the same daily game, the better finished one counts. Posted scores stay.'))
            html.li(t('Both devices can then play as you, and delete your data.'))
            html.li(t('If you unlink later, only one side keeps the games.'))
        in_app = t(
            'Did this page open inside a QR scanner or a chat app? Those apps may not have your games. '
            'Open the link in the browser where you play.'
        )
        ui.label(in_app).classes('me-news').props('data-testid=in-app-warning')
        html.strong(t('Only go on if you made this code yourself, on your own device.'))
        with html.div().classes('actions'):
            confirm = button(t('Link this device'), partial(self._confirm, proposal))
            confirm.classes('primary').props('data-testid=confirm-link')
            ui.link(t('Cancel'), paths.ME).classes('button')

    async def _confirm(self, proposal: Proposal) -> None:
        await share_bests(self._frame, self._linking)
        with leaving_for(paths.me(done='linked')):
            await in_thread(self._linking.confirm, device_of(self._frame.client), self._frame.player, proposal)
            self._frame.replace_address(paths.ME)  # the link is used up, so Back must not open it
