"""`/free`: free play, under any rule set. With `vs`, a challenge."""

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from ui.free.challenge import ChallengePage
from ui.free.page import FreePage
from ui.pages.address import read_rules
from ui.pages.site import BUILD_SECONDS, Site
from ui.server.threads import in_thread


def register(site: Site) -> None:
    services = site.services

    @ui.page('/free', response_timeout=BUILD_SECONDS, response_model=None)
    async def free(rules: str = '', seed: str = '', vs: str = '') -> Response | None:
        with site.frame('Free play', 'Free') as frame:
            chosen = read_rules(rules) if rules else None
            if vs and (challenge := await in_thread(services.challenges.find, vs)):
                start = await in_thread(services.challenges.take_up, frame.player, challenge)
                await ChallengePage(frame, services, site.workers, start, challenge).load()
            elif seed:
                start = await in_thread(services.runs.free, frame.player, chosen or 'classic', seed)
                await FreePage(frame, services, site.workers, start).load()
                if vs:
                    frame.say('That challenge is no longer stored, but these are its pieces.')
            else:  # the seed goes in the address, so that a reload resumes
                start = await in_thread(services.runs.resume_free, frame.player, chosen)
                return RedirectResponse(start.mode.address(start))
        return None
