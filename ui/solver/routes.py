"""`/solve`: the solver, with its position in the query; and the address that it posts screenshots to."""

from nicegui import app, ui
from starlette.requests import Request

from ui import paths
from ui.language import later
from ui.site import Site
from ui.solver.address import read_draft, read_step
from ui.solver.page import SolverPage
from ui.solver.reader import ScreenshotReader


def register(site: Site) -> None:
    app.post(paths.SCREENSHOT)(ScreenshotReader(site.workers).answer)

    @ui.page(paths.SOLVER)
    def solve(request: Request) -> None:
        with site.frame(later('Solver')) as frame:
            SolverPage(frame, site.workers, read_draft(request.query_params), read_step(request.query_params))
