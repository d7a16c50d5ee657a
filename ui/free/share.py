"""Sharing a finished free run as a challenge."""

from engine.runs import Run
from engine.service.challenges import Challenges
from ui import paths
from ui.blocks.ending import summary
from ui.blocks.titles import rules_name
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.names import name_form
from ui.shell.share import share_box
from ui.shell.sheets import sheet
from ui.shell.state import Text


async def share_challenge(frame: PageFrame, challenges: Challenges, run: Run) -> None:
    async def sign(typed: str) -> None:
        shown = await in_thread(challenges.sign, run, typed)
        status.text = t('Your friend will see that it is from {name}.', name=t.name(shown)) if shown else ''

    t = frame.t
    challenge = await in_thread(challenges.share, run)
    address = frame.links.public(paths.free(challenge.rules, challenge.seed, challenge.code))
    with sheet(t('Challenge a friend')):
        form = name_form(t, t('Your name (optional)'), t('Add'), 'sign', sign, challenge.name)
        with form:
            status = Text().classes('quiet form-note').props('role=status data-testid=signed')
        title = t('Eightfold, {rules} rules', rules=rules_name(t, run.game.rules))
        share_box('\n'.join([title, summary(t, run), t('Can you beat me with the same pieces?'), address]))
