"""`/rules`: how to play. `/privacy`: what is stored."""

from nicegui import ui

from ui import paths
from ui.language import later
from ui.rules.privacy import privacy_page
from ui.rules.rules import how_to_play
from ui.site import Site


def register(site: Site) -> None:
    @ui.page(paths.RULES)
    def rules() -> None:
        with site.frame(later('How to play')) as frame:
            how_to_play(frame.t, frame.links)

    @ui.page(paths.PRIVACY)
    def privacy() -> None:
        with site.frame(later('Privacy')) as frame:
            privacy_page(frame.t, site.settings)
