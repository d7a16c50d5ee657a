"""Running one of the page's actions, and telling the player if it fails."""

from collections.abc import Awaitable, Callable

from engine.service.errors import RefusedError, StoreError
from ui.language import translator_of
from ui.language.refusals import refusal_words
from ui.shell.widgets import text

STORE_FAILED = 'The saved games could not be reached. Try again in a moment.'


class Actions:
    """Runs one action at a time, and drops a press made meanwhile. It has a line in which to say what went wrong."""

    def __init__(self) -> None:
        self._problem = text('', 'problem').props('role=alert')
        self._is_busy = False

    async def run(self, action: Callable[[], Awaitable[None]]) -> None:
        if self._is_busy:
            return
        self._is_busy, self._problem.text, problem = True, '', ''
        try:
            with self._problem.client:  # not the pressed button's context: the action may delete that button
                await action()
        except RefusedError as error:
            problem = refusal_words(translator_of(self._problem.client), error)
        except StoreError:
            problem = STORE_FAILED
        finally:
            self._is_busy = False
        if not self._problem.is_deleted:
            self._problem.text = problem
