"""Sharing a finished free run as a challenge."""

from engine.runs import Run
from engine.service.challenges import Challenges
from ui import paths
from ui.blocks.ending import summary
from ui.server.threads import in_thread
from ui.shell.form import NAME, Form
from ui.shell.frame import PageFrame
from ui.shell.share import share_box
from ui.shell.sheets import sheet
from ui.shell.state import Text


async def share_challenge(frame: PageFrame, challenges: Challenges, run: Run) -> None:
    async def sign(typed: str) -> None:
        shown = await in_thread(challenges.sign, run, typed)
        status.text = f'They will see “Beat {run.game.score:,}”' + (f', from {shown}.' if shown else '.')

    challenge = await in_thread(challenges.share, run)
    address = frame.links.public(paths.free(challenge.rules, challenge.seed, challenge.code))
    with sheet('Challenge a friend'):
        form = Form('Your name, if you want it on the challenge', NAME, 'Add', 'sign', sign, challenge.name)
        form.send_on_leaving()
        with form:
            status = Text().classes('quiet form-note').props('role=status data-testid=signed')
        share_box(f'Eightfold, {run.game.rules} rules\n{summary(run)}\nSame pieces, your turn: {address}')
