"""The second browser's side of linking: typing a code, and confirming."""

from functools import partial

from nicegui import ui

from engine.service.linking import Linking, Proposal
from ui.profile.actions import Actions
from ui.profile.bests import read_bests
from ui.server.identity import leaving_for
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.widgets import box, button, link, text

MAX_TYPED = 40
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
        with box('page narrow me'), box('card'):
            self._heading = text('Link this browser', tag='h1').props('tabindex=-1')
            self._step = box('me-stack')
            self._actions = Actions()

    def ask_for_code(self) -> None:
        async def look_up() -> None:
            typed = code.value[:MAX_TYPED] if isinstance(code.value, str) else ''
            proposal = await in_thread(self._linking.type_code, self._device, self._frame.player, typed)
            if not self._step.is_deleted:
                self.propose(proposal)
                browser.focus(self._heading)

        with self._step:
            text('On your other device, open Me and choose “Link a device”.')
            with box('entry-form', 'form').on('submit.prevent', partial(self._actions.run, look_up), args=[]):
                text('The code that it shows', tag='label').props('for=code')
                code = ui.input(placeholder='XXXX-XXXX-XXXX').classes('field')
                code.props(f'borderless dense for=code data-testid=code maxlength={MAX_TYPED} autofocus')
                code.props('autocomplete=off autocapitalize=characters autocorrect=off spellcheck=false')
                button('Continue', None, 'primary').props('type=submit')

    def propose(self, proposal: Proposal) -> None:
        with self._step.clear():
            text(
                'This browser and the device that showed the code will become one player. '
                f'That device has {counted(proposal.their_runs, "run")}, and this browser has {proposal.own_runs:,}.'
            )
            if proposal.name:
                with text('Its latest name in the daily table: '):
                    text(proposal.name, tag='bdi').props('translate=no')
            with box('link-meaning', 'ul'):
                for sentence in MEANING:
                    text(sentence, tag='li')
            text('Go on only if you made this code yourself, on a device of your own.', tag='strong')
            with box('actions'):
                confirm = partial(self._actions.run, partial(self._confirm, proposal))
                button('Link this browser', confirm, 'primary').props('data-testid=confirm-link')
                link('Cancel', '/me', 'button')

    async def _confirm(self, proposal: Proposal) -> None:
        player = self._frame.player
        await in_thread(self._linking.share_bests, player, await read_bests(self._frame.client))
        with leaving_for('/me?done=linked'):
            await in_thread(self._linking.confirm, self._device, player, proposal)
