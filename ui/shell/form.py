"""Fields to type in, and the one form: a field for a name or a code, and its button."""

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import html, ui
from nicegui.events import GenericEventArguments

from engine.players.names import MAX_TYPED
from ui.shell import browser
from ui.shell.actions import Action, Actions, Press
from ui.shell.state import Text
from ui.shell.widgets import button

GROUP_NAME = 'data-testid=group-name autocomplete=off dir=auto'
NAME = 'data-testid=name autocomplete=nickname dir=auto'
CODE = 'data-testid=code autocomplete=off autocapitalize=characters autocorrect=off spellcheck=false dir=ltr'


class Field(ui.element):
    """The browser's own input or text area. It has no `value` prop, which Vue would put back at every update."""

    def __init__(self, value: str = '', *, tag: str = 'input', on_type: Callable[[str], object] | None = None) -> None:
        super().__init__(tag)
        self._on_type = on_type
        self._writes = 0
        self.classes('field').set_value(value)
        self.on('input', self._typed, js_handler=browser.handler('reportTyping'))
        self.on('vnodeMounted', js_handler=browser.handler('startField'))
        self.on('vnodeUpdated', js_handler=browser.handler('writeField'))

    @property
    def value(self) -> str:
        """What was last typed or written."""
        return self._value

    @value.setter
    def value(self, text: str) -> None:
        self.set_value(text)

    def set_value(self, text: str) -> None:
        """Write in the field. The browser ignores it while the player is typing there."""
        self._value = text
        self._writes += 1
        self.props.update({'data-text': text, 'data-write': self._writes})

    def _typed(self, event: GenericEventArguments) -> None:
        if isinstance(event.args, str):
            self._value = event.args
            if self._on_type:
                self._on_type(event.args)


def labelled_field(label: str, kind: str, value: str = '') -> Field:
    caption = html.label(label)
    field = Field(value).props(f'type=text maxlength={MAX_TYPED} enterkeyhint=go {kind}')
    caption.props['for'] = field.html_id
    return field


class Form(ui.element):
    """`send` is given what the field shows. If that is refused, the form says why and keeps the text."""

    def __init__(
        self,
        label: str,
        kind: str,
        action: str,
        test_id: str,
        send: Callable[[str], Awaitable[object]],
        value: str = '',
    ) -> None:
        """`kind` is `NAME`, `GROUP_NAME` or `CODE`. `action` and `test_id` are the button's."""
        super().__init__('form')
        self._send = send
        self._checks: list[tuple[Action, Text]] = []
        with self.classes('entry-form'):
            self.field = labelled_field(label, kind, value)
            button(action, None).classes('primary').props(f'type=submit data-testid={test_id}')
            self._problem = Text().classes('problem').props('role=alert')
        Actions.of(self.client).on_press(self, 'submit.prevent', self._submit, report=partial(_show, self._problem))

    def add_field_above(self, label: str, kind: str, check: Callable[[str], object]) -> Field:
        """A second field. What `check` refuses is reported under it, and then nothing is sent."""
        assert self.parent_slot
        with self.parent_slot, html.div().classes('entry-form lone-field') as box:
            field = labelled_field(label, kind)
            problem = Text().classes('problem').props('role=alert')
        box.move(target_index=self.parent_slot.children.index(self))
        self._checks.append((lambda: check(field.value), problem))
        return field

    async def _submit(self, press: Press) -> None:
        self._problem.text = ''
        for check, problem in self._checks:
            problem.text = ''
            if not await Actions.of(self.client).run(check, report=partial(_show, problem)):
                return
        await self._send(self.field.value if press.text is None else press.text)


def _show(problem: Text, reason: str) -> None:
    """A field may be at the very bottom of the screen, with its problem below it."""
    problem.text = reason
    browser.reveal(problem, 'nearest')
