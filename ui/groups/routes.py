"""`/groups`: the player's groups, and making one. `/groups/<id>`: one group. `/groups/join/<token>`: its invitation."""

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from ui import paths
from ui.groups.entrance import groups_page, invitation_page
from ui.groups.page import GroupPage
from ui.language import later
from ui.paths import read_day
from ui.server.runtime.threads import in_thread
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    services = site.services

    @ui.page(paths.GROUPS, response_timeout=BUILD_SECONDS)
    async def own_groups() -> None:
        with site.frame(later('Groups')) as frame:
            own, name = (
                await in_thread(services.groups.of, frame.player),
                await in_thread(services.names.of, frame.player),
            )
            groups_page(frame, services.groups, own, name)

    @ui.page(paths.group_invitation('{token}'), response_timeout=BUILD_SECONDS, response_model=None)
    async def invitation(token: str) -> Response | None:
        with site.frame(later('Groups')) as frame:
            group = await in_thread(services.groups.invited_to, token)
            if group.member(frame.player):
                return RedirectResponse(paths.group(group.id))
            invitation_page(frame, services.groups, group, await in_thread(services.names.of, frame.player))
        return None

    @ui.page(paths.group('{group_id}'), response_timeout=BUILD_SECONDS)
    async def group(group_id: str, week: str = '') -> None:
        with site.frame(later('Groups')) as frame:
            day = read_day(week) if week else None
            GroupPage(frame, services, await in_thread(services.group_tables.read, frame.player, group_id, day), day)
