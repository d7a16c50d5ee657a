"""`/solve`: the solver."""

from nicegui import ui

from ui.pages.site import Site
from ui.solver.solver import Solver


def register(site: Site) -> None:
    @ui.page('/solve')
    def solve() -> None:
        with site.frame('Solver') as frame:
            Solver(frame, site.workers)
