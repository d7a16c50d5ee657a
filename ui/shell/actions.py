"""The one way to do something that may be refused. Every button, switch and form goes through it."""

import asyncio
import inspect
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from typing import TypeVar

from nicegui import Client, ui
from nicegui.events import GenericEventArguments
from pydantic import BaseModel, Field, ValidationError

from engine.errors import RefusedError, StoreError
from ui.language import translator_of
from ui.language.refusals import refusal_words
from ui.server.runtime import monitoring
from ui.server.runtime.page_tasks import ending_with
from ui.shell import browser

DEADLINE_SECONDS = 75  # longer than the waits of the store and of the coach, whose errors say more
REMEMBERED_PRESSES = 30

Action = Callable[[], object]
"""It may raise `RefusedError` or `StoreError`. Only a coroutine is awaited: awaiting a dialog would open it."""
Report = Callable[[str], object]
Control = TypeVar('Control', bound=ui.element)

log = logging.getLogger(__name__)


class Press(BaseModel):
    """What `browser.js` sends with a press. It sends it again if the connection is lost before the answer."""

    number: int | None = Field(default=None, ge=0, lt=2**31)
    text: str | None = None
    """What a form's field showed. Its value on the server misses what was typed while the connection was down."""


class Actions:
    """One for each page. It ignores a second press, sets a deadline, and shows the reason for a refusal."""

    def __init__(self, page: Client, say: Report) -> None:
        self._page = page
        self._say = say
        self._under_way: set[Hashable] = set()
        self._presses: deque[int] = deque(maxlen=REMEMBERED_PRESSES)
        page.storage['actions'] = self

    @staticmethod
    def of(page: Client) -> 'Actions':
        actions: Actions = page.storage['actions']
        return actions

    async def run(self, action: Action, *, report: Report | None = None) -> bool:
        """Whether it went through. If not, `report` is given the reason, or else the page says it."""
        try:
            with ending_with(self._page):
                async with asyncio.timeout(DEADLINE_SECONDS):
                    if inspect.iscoroutine(outcome := action()):
                        await outcome
            return True
        except (RefusedError, StoreError, TimeoutError) as error:
            (report or self._say)(self._explain(error))
            return False

    def on_press(
        self,
        control: Control,
        event: str,
        action: Callable[[Press], object],
        report: Report | None = None,
        js_handler: str = browser.PRESS,
    ) -> Control:
        """Run an action at each such event. The browser marks the control `data-waiting` until it has ended."""

        def pressed(message: GenericEventArguments) -> Awaitable[None] | None:
            try:
                press = Press.model_validate(message.args or {})
            except ValidationError:
                return None  # the script sends nothing malformed, so there is nobody to tell
            if press.number in self._presses:
                return None
            if press.number is not None:
                self._presses.append(press.number)
            return None if control.id in self._under_way else self._start(control.id, press, action, report)

        return control.on(event, pressed, js_handler=js_handler)

    def _start(
        self, control: int, press: Press, action: Callable[[Press], object], report: Report | None
    ) -> Awaitable[None] | None:
        """A synchronous action runs at once, so that quick presses of a stepper all count."""
        try:
            with self._page:
                outcome = action(press)
        except RefusedError as error:
            outcome = (report or self._say)(self._explain(error))
        if inspect.iscoroutine(outcome):
            self._under_way.add(control)
            return self._finish(control, outcome, report)
        browser.end_wait(self._page, control)
        return None

    async def _finish(self, control: int, outcome: Awaitable[object], report: Report | None) -> None:
        try:
            await self.run(lambda: outcome, report=report)
        finally:
            self._under_way.remove(control)
            browser.end_wait(self._page, control)

    def _explain(self, error: Exception) -> str:
        t = translator_of(self._page)
        if isinstance(error, RefusedError):
            monitoring.REFUSALS.labels(error.reason.name.lower()).inc()
            return refusal_words(t, error)
        if isinstance(error, StoreError):
            log.warning('The store failed: %s', error)
            return t('We can’t reach the saved games just now. Please try again in a moment.')
        return t('That took too long. Please try again.')


def on_click(control: Control, action: Action, js_handler: str = browser.PRESS) -> Control:
    return Actions.of(control.client).on_press(control, 'click', lambda _: action(), js_handler=js_handler)
