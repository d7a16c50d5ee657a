"""Uploading a screenshot. The browser posts the file, and passes the answer on to its page.

`ui.upload` would spool the file to disk, and needs its page to be alive. The socket's messages are too small for it.
"""

from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import parse_qsl

from nicegui import html
from nicegui.events import GenericEventArguments
from pydantic import BaseModel, ValidationError

from engine.errors import RefusedError
from engine.screenshot import MAX_BYTES, ScreenshotFault
from ui import paths
from ui.language import Translator
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.solver.address import read_draft
from ui.solver.draft import Draft
from ui.solver.errors import new_rules_words, screenshot_words, status_words
from ui.solver.reader import PIECES
from ui.solver.solver import Solver

ANSWER_SECONDS = 100


class Answer(BaseModel):
    """What came of an upload, as `browser.js` reports it."""

    status: int
    text: str = ''
    size: int  # of the file
    time: int


class ScreenshotButton:
    """Takes a picture by upload, paste or drop, and puts what it shows on the board."""

    def __init__(self, frame: PageFrame, solver: Solver, show_board: Callable[[], None]) -> None:
        self._frame = frame
        self._solver = solver
        self._show_board = show_board
        self._last_answer: Answer | None = None
        with html.label().classes('button upload'):
            html.span(frame.t('Use a screenshot'))
            field = html.input_(type='file', accept='image/png,image/jpeg,image/webp').classes('unseen')
        field.props('data-testid=screenshot')
        field.on('sending', self._sending, args=['detail'])
        field.on('answer', self._answered, args=['detail'])
        browser.take_files(field, frame.links.local(paths.SCREENSHOT), MAX_BYTES, ANSWER_SECONDS)

    def _sending(self, event: GenericEventArguments) -> None:
        if isinstance(event.args, dict) and isinstance(number := event.args.get('detail'), int):
            browser.note_upload(self._frame.client, number)
        self._say(self._frame.t('Reading the picture…'))

    def _answered(self, event: GenericEventArguments) -> None:
        try:
            answer = Answer.model_validate(event.args['detail'])
        except (ValidationError, LookupError, TypeError):
            return  # the script sends nothing malformed, so there is nobody to tell
        if answer != self._last_answer:  # it is sent again after a lost connection
            self._last_answer = answer
            self._say(self._take(answer))
        browser.forget_upload(self._frame.client, answer.time)

    def _take(self, answer: Answer) -> str:
        """Put the answer's position on the board, if it has one, and say what happened."""
        t, query = self._frame.t, dict(parse_qsl(answer.text))
        if answer.size > MAX_BYTES:
            return screenshot_words(t, ScreenshotFault.TOO_MANY_BYTES, MAX_BYTES // 2**20)
        if answer.status == HTTPStatus.UNPROCESSABLE_ENTITY and answer.text:
            return answer.text
        if answer.status == HTTPStatus.OK and PIECES in query:  # a Wi-Fi's sign-in page also answers 200
            with suppress(RefusedError):
                seen = read_draft(query)
                self._put(seen)
                return _describe(t, seen, doubtful_pieces=query[PIECES] == 'doubtful')
        return status_words(t, answer.status)

    def _put(self, seen: Draft) -> None:
        """Under the page's rules, unless those are for a board of another size."""
        draft = self._solver.draft
        if seen.game.size == draft.game.size:
            self._solver.edit(draft.with_position(seen.filled, seen.tray, seen.doubtful))
        else:
            self._solver.edit(seen)
            self._frame.say(new_rules_words(self._frame.t, seen.game))

    def _say(self, note: str) -> None:
        self._solver.show(self._solver.draft.with_notes(screenshot=note))
        self._show_board()


def _describe(t: Translator, seen: Draft, doubtful_pieces: bool) -> str:
    if seen.piece_count:
        found = t.plural('Found the board and {count} piece.', 'Found the board and {count} pieces.', seen.piece_count)
    else:
        found = t('Found the board, but no pieces. Please pick them yourself.')
    checks = [t('Check the pieces. One may be wrong or missing.')] if doubtful_pieces else []
    if count := len(seen.doubtful):
        checks.append(t.plural('Check the {count} square marked “?”.', 'Check the {count} squares marked “?”.', count))
    return t.sentences(found, *checks or [t('If a square is wrong, tap it.')])
