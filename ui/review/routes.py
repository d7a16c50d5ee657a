"""`/replay/<id>`: the review of a finished run, its lessons, its record, and a retry from part way."""

import gzip

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from engine.errors import NotFoundError, RefusedError, StoreError
from ui import paths
from ui.language import later, translator_of
from ui.language.refusals import refusal_words
from ui.paths import read_number
from ui.review.comparison import comparison_page
from ui.review.lesson import LessonPage
from ui.review.page import review_page
from ui.server.runtime.threads import in_thread
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    services, reviewer = site.services, site.reviewer

    @ui.page(paths.review('{run_id}'), response_timeout=BUILD_SECONDS)
    async def review(run_id: str, move: str = '') -> None:
        with site.frame(later('Review')) as frame:
            number = read_number(move, 'move') if move else None
            replay = await reviewer.open(frame.player, run_id)
            if not replay.run.coach_refusal:
                site.workers.warm_up()
            name = await in_thread(services.bylines.of, frame.player, replay.run)
            shown = len(replay.moves) if number is None else number
            review_page(frame, reviewer, services.reviews, replay, shown, name)
            await site.stay_at_party(frame)

    @ui.page(paths.comparison('{run_id}', '{other_id}'), response_timeout=BUILD_SECONDS)
    async def compare(run_id: str, other_id: str) -> None:
        with site.frame(later('Compare the two games')) as frame:
            replays = await reviewer.open(frame.player, run_id), await reviewer.open(frame.player, other_id)
            names = [await in_thread(services.bylines.of, frame.player, replay.run) for replay in replays]
            comparison_page(frame, replays, names)

    @ui.page(paths.lesson('{run_id}', '{move}'), response_timeout=BUILD_SECONDS, response_model=None)
    async def learn(run_id: str, move: str) -> Response | None:
        with site.frame(later('Learn from the mistakes')) as frame:
            number = read_number(move, 'move')
            replay = await reviewer.open(frame.player, run_id)
            if replay.run.player == frame.player:
                frame.set_title(frame.t('Learn from your mistakes'))
            lessons = (await reviewer.summary(frame.player, replay)).lessons
            moves = [lesson.move for lesson in lessons]
            if number not in moves:  # a later coach may fault other trays, and an old link should still lead somewhere
                return RedirectResponse(paths.review(run_id, number))
            LessonPage(frame, services, run_id, lessons, moves.index(number))
            await site.stay_at_party(frame)
        return None

    @ui.page(paths.second_chance('{run_id}'), response_timeout=BUILD_SECONDS, response_model=None)
    async def second_chance(run_id: str) -> Response | None:
        with site.frame(later('Find the way')) as frame:
            page = await site.chances.page(frame, run_id)
            if page is None:
                return RedirectResponse(paths.review(run_id))
            await page().load()
        return None

    @ui.page(paths.retry('{run_id}', '{move}'), response_timeout=BUILD_SECONDS, response_model=None)
    async def retry(run_id: str, move: str, again: str = '', run: str = '') -> Response | None:
        with site.frame(later('Try again')) as frame:
            number = read_number(move, 'move')
            # The review's link always gives the position that it showed. The plain address resumes, for a reload.
            start = None if again else await in_thread(services.runs.saved_retry, frame.player, run_id, number, run)
            if start is None:
                fresh = (await reviewer.open(frame.player, run_id)).new_retry(frame.player, number)
                start = await reviewer.call_store(frame.player, services.runs.begin_afresh, fresh) if again else fresh
                if again or start.began != number:
                    return RedirectResponse(paths.series(start))
            await (await site.chances.retry_page(frame, start))().load()
            await site.stay_at_party(frame)
        return None

    @app.get(paths.record('{run_id}'))
    async def record(run_id: str, request: Request) -> Response:
        try:
            replay = await reviewer.read(request.state.player, run_id)
        except RefusedError as error:
            words = refusal_words(translator_of(request), error)
            return PlainTextResponse(words, 404 if isinstance(error, NotFoundError) else 403)
        except StoreError:
            t = translator_of(request)
            return PlainTextResponse(t('We can’t reach the saved games just now. Please try again in a moment.'), 503)
        headers = {
            'Content-Disposition': f'attachment; filename="eightfold-{run_id}.json"',
            'Cache-Control': 'no-store',
        }
        body = replay.record_json.encode()
        if 'gzip' in request.headers.get('accept-encoding', ''):
            # Left to the middleware, which uses level 9, a record of 10,000 moves holds the event loop for 50 ms.
            body, headers['Content-Encoding'] = gzip.compress(body, compresslevel=1), 'gzip'
        return Response(body, headers=headers, media_type='application/json')
