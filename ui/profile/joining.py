"""The second browser's side of linking: typing a code, and confirming."""

from functools import partial

from nicegui import html, ui

from engine.service.linking import Linking, Proposal
from ui import paths
from ui.profile.bests import read_bests
from ui.server.identity import leaving_for
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.form import CODE, Form
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.state import Text
from ui.shell.widgets import button

MEANING = (
    'Both histories are kept: every run, the better stars and the higher bests.',
    'Where both have a ranked run of one day, the one begun earlier counts, and the other becomes practice. '
    'Posted entries stay.',
    'Either browser can then play as you, download or delete all your data, and unlink the other.',
    'The histories cannot be separated again.',
)


class JoiningPage:
    """Nothing changes until the player confirms."""

    def __init__(self, frame: PageFrame, linking: Linking, device: str) -> None:
        self._frame = frame
        self._linking = linking
        self._device = device
        with html.div().classes('page narrow me'), html.div().classes('card'):
            self._heading = Text('Link this browser', 'h1').props('tabindex=-1')
            self._step = html.div().classes('me-stack')

    def ask_for_code(self) -> None:
        async def look_up(typed: str) -> None:
            self.propose(await in_thread(self._linking.type_code, self._device, self._frame.player, typed))
            browser.focus(self._heading)

        with self._step:
            ui.label('On your other device, open Me and choose “Link a device”.')
            form = Form('The code that it shows', CODE, 'Continue', 'continue', look_up)
            form.field.props('placeholder=XXXX-XXXX-XXXX autofocus')

    def propose(self, proposal: Proposal) -> None:
        with self._step.clear():
            ui.label(
                'This browser and the device that showed the code will become one player. '
                f'That device has {counted(proposal.their_runs, "run")}, and this browser has {proposal.own_runs:,}.'
            )
            if proposal.name:
                with ui.label('Its latest name in the daily table: '):
                    html.bdi(proposal.name).props('translate=no')
            with html.ul().classes('link-meaning'):
                for sentence in MEANING:
                    html.li(sentence)
            html.strong('Go on only if you made this code yourself, on a device of your own.')
            with html.div().classes('actions'):
                confirm = partial(self._confirm, proposal)
                button('Link this browser', confirm).classes('primary').props('data-testid=confirm-link')
                ui.link('Cancel', paths.ME).classes('button')

    async def _confirm(self, proposal: Proposal) -> None:
        player = self._frame.player
        await in_thread(self._linking.share_bests, self._device, player, await read_bests(self._frame.client))
        with leaving_for(paths.me(done='linked')):
            await in_thread(self._linking.confirm, self._device, player, proposal)
