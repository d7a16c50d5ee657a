"""`/free`: free play, under any rule set. With `vs`, a challenge. `run` names an attempt, and `new` deals afresh."""

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from ui import paths
from ui.challenges.page import ChallengePage
from ui.free.page import FreePage, last_rules
from ui.language import later
from ui.paths import read_rules
from ui.server.runtime.threads import in_thread
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    services = site.services

    @ui.page(paths.FREE, response_timeout=BUILD_SECONDS, response_model=None)
    async def free(rules: str = '', seed: str = '', vs: str = '', run: str = '', new: str = '') -> Response | None:
        with site.frame(later('Free play'), paths.FREE) as frame:
            chosen = read_rules(rules) if rules else None
            if vs and (challenge := await in_thread(services.challenges.find, vs)):
                start = await in_thread(services.challenges.take_up, frame.player, challenge, run)
                await ChallengePage(frame, services, site.workers, site.chances, start, challenge).load()
            elif vs and (begun := await in_thread(services.challenges.taken_up, frame.player, vs, run)):
                challenge = await in_thread(services.challenges.tried_in, begun, vs)
                await ChallengePage(frame, services, site.workers, site.chances, begun, challenge).load()
            elif seed:
                start = await in_thread(services.runs.free, frame.player, chosen or 'classic', seed, run)
                await FreePage(frame, services, site.workers, site.chances, start).load()
                if vs:
                    frame.say(frame.t('That challenge is no longer saved, but you can still play with its pieces.'))
            else:  # the seed goes in the address, so that a reload resumes
                chosen = chosen or await last_rules(frame, services)
                if new:
                    start = await in_thread(services.runs.free, frame.player, chosen)
                else:
                    start = await in_thread(services.runs.resume_free, frame.player, chosen)
                return RedirectResponse(paths.series(start))
        return None
