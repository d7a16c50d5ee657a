"""`/replay/<id>`: the review of a finished run, its record, and a retry from part way."""

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from engine.service.errors import NotFoundError, RefusedError, StoreError
from ui.pages.address import read_number
from ui.pages.site import BUILD_SECONDS, Site
from ui.review.page import review_page
from ui.review.retry import RetryPage
from ui.server.threads import in_thread


def register(site: Site) -> None:
    services = site.services

    @ui.page('/replay/{run_id}', response_timeout=BUILD_SECONDS)
    async def review(run_id: str) -> None:
        with site.frame('Review') as frame:
            replay = await in_thread(services.replays.open, frame.player, run_id)
            site.workers.warm_up()
            await in_thread(replay.position, len(replay.moves))  # the one long walk, kept off the event loop
            review_page(frame, site.workers, replay)

    @ui.page('/replay/{run_id}/from/{move}', response_timeout=BUILD_SECONDS, response_model=None)
    async def retry(run_id: str, move: str, again: str = '') -> Response | None:
        with site.frame('Try again') as frame:
            start = await in_thread(services.replays.retry, frame.player, run_id, read_number(move, 'move'))
            if again:  # from the review: a finished try gives way to a new one, though a reload would show its ending
                if start.ended:
                    await in_thread(services.runs.again, start)
                return RedirectResponse(start.mode.address(start))
            await RetryPage(frame, services, site.workers, start).load()
        return None

    @app.get('/replay/{run_id}/record.json')
    def record(run_id: str, request: Request) -> Response:
        try:
            replay = services.replays.open(request.state.player, run_id)
        except RefusedError as error:
            return PlainTextResponse(str(error), 404 if isinstance(error, NotFoundError) else 403)
        except StoreError:
            return PlainTextResponse('The saved games cannot be reached just now.', 503)
        headers = {
            'Content-Disposition': f'attachment; filename="eightfold-{run_id}.json"',
            'Cache-Control': 'no-store',
        }
        return Response(replay.record.model_dump_json() + '\n', headers=headers, media_type='application/json')
