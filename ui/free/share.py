"""Sharing a finished free run as a challenge."""

from nicegui import ui

from engine.runs import Run
from engine.service.challenges import Challenges
from engine.service.errors import RefusedError, StoreError
from engine.service.names import MAX_TYPED
from ui import paths
from ui.blocks.ending import summary
from ui.language.refusals import refusal_words
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.share import share_box
from ui.shell.widgets import box, button, sheet, text

NOT_SAVED = 'That could not be saved. Try again.'


async def share_challenge(frame: PageFrame, challenges: Challenges, run: Run) -> None:
    async def sign() -> None:
        try:
            shown = await in_thread(challenges.sign, run, name.value if isinstance(name.value, str) else '')
            status.text = f'They will see “Beat {run.game.score:,}”' + (f', from {shown}.' if shown else '.')
        except RefusedError as error:
            status.text = refusal_words(frame.t, error)
        except StoreError:
            status.text = NOT_SAVED

    try:
        challenge = await in_thread(challenges.share, run)
    except (RefusedError, StoreError) as error:
        frame.say(refusal_words(frame.t, error) if isinstance(error, RefusedError) else NOT_SAVED)
        return
    address = frame.origin + paths.free(challenge.rules, challenge.seed, challenge.code)
    with sheet('Challenge a friend'):
        with box('entry-form', 'form').on('submit.prevent', sign, args=[]):
            text('Your name, if you want it on the challenge', tag='label').props('for=challenger')
            name = ui.input(value=challenge.name).classes('field').on('blur', sign, args=[])
            name.props(f'borderless dense for=challenger maxlength={MAX_TYPED} autocomplete=nickname dir=auto')
            button('Add', None).props('type=submit')
            status = text('', 'quiet form-note').props('role=status data-testid=signed')
        share_box(f'Eightfold, {run.game.rules} rules\n{summary(run)}\nSame pieces, your turn: {address}')
