"""A form of one field: a name, or a code."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from engine.service.errors import RefusedError, StoreError
from engine.service.names import MAX_TYPED
from ui.language import translator_of
from ui.language.refusals import refusal_words
from ui.shell.widgets import button, text

NAME = 'for=name data-testid=name autocomplete=nickname enterkeyhint=go dir=auto'
CODE = 'for=code data-testid=code autocomplete=off inputmode=numeric enterkeyhint=go'


class Form(ui.element):
    """`send` is given what was typed. If it is refused, the form says why and keeps the text."""

    def __init__(self, label: str, field: str, action: str, test_id: str, send: Callable[[str], Awaitable[object]]):
        """`field` is `NAME` or `CODE`."""
        super().__init__('form')
        self._send = send
        self._is_sending = False
        with self.classes('entry-form').on('submit.prevent', self._submit, args=[]):
            caption = text(label, tag='label')
            self.field = ui.input().classes('field').props(f'borderless dense maxlength={MAX_TYPED} {field}')
            caption.props['for'] = self.field.props['for']
            button(action, None, 'primary').props(f'type=submit data-testid={test_id}')
            self._problem = text('', 'problem').props('role=alert')

    async def _submit(self) -> None:
        if self._is_sending:  # a double click opens one party
            return
        self._is_sending = True
        try:
            await self._send(self.field.value if isinstance(self.field.value, str) else '')
            self._problem.text = ''
        except RefusedError as error:
            self._problem.text = refusal_words(translator_of(self.client), error)
        except StoreError:
            self._problem.text = 'The server cannot reach its store. Try again in a moment.'
        finally:
            self._is_sending = False
