"""The one form: a field for a name or a code, and its button."""

from collections.abc import Awaitable, Callable

from nicegui import html, ui

from engine.players.names import MAX_TYPED
from ui.shell.actions import Action, Actions, Press
from ui.shell.state import Text
from ui.shell.widgets import button

GROUP_NAME = 'for=group-name data-testid=group-name autocomplete=off dir=auto'
NAME = 'for=name data-testid=name autocomplete=nickname dir=auto'
CODE = 'for=code data-testid=code autocomplete=off autocapitalize=characters autocorrect=off spellcheck=false dir=ltr'


def labelled_field(label: str, kind: str, value: str = '') -> ui.input:
    caption = html.label(label)
    field = ui.input(value=value).classes('field')
    field.props(f'borderless dense maxlength={MAX_TYPED} enterkeyhint=go {kind}')
    caption.props['for'] = field.props['for']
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
        Actions.of(self.client).on_press(self, 'submit.prevent', self._submit, report=self._problem.set_text)

    def add_field_above(self, label: str, kind: str, check: Callable[[str], object]) -> ui.input:
        """A second field. What `check` refuses is reported under it, and then nothing is sent."""
        assert self.parent_slot
        with self.parent_slot, html.div().classes('entry-form lone-field') as box:
            field = labelled_field(label, kind)
            problem = Text().classes('problem').props('role=alert')
        box.move(target_index=self.parent_slot.children.index(self))
        self._checks.append((lambda: check(str(field.value or '')), problem))
        return field

    async def _submit(self, press: Press) -> None:
        self._problem.text = ''
        for check, problem in self._checks:
            problem.text = ''
            if not await Actions.of(self.client).run(check, report=problem.set_text):
                return
        await self._send(str(self.field.value or '') if press.text is None else press.text)
