"""Dialogs. A page holds one at most."""

from collections.abc import Iterator
from contextlib import contextmanager

from nicegui import html, ui

from ui.language import translator_of
from ui.shell import browser
from ui.shell.actions import Action
from ui.shell.widgets import button, icon_button, named


class Sheet(ui.element):
    """The browser's own modal dialog. It is built when wanted, opens at once, and is deleted when it has closed."""

    def __init__(self) -> None:
        with ui.context.client.layout:
            super().__init__('dialog')
        self.props('role=dialog tabindex=-1')
        self.on('vnodeMounted', js_handler=browser.handler('openDialog'))
        self.on('vnodeUpdated', js_handler=browser.handler('closeDialogIfTold'))
        self.on('vnodeBeforeUnmount', js_handler=browser.handler('closeDialog'))
        for event in ('cancel', 'close'):  # Escape sends both, and the next key can come before the second
            self.on(event, self.discard, args=[])

    @property
    def value(self) -> bool:
        """Whether it is open."""
        return not self.is_deleted and 'data-closed' not in self.props

    def close(self) -> None:
        if self.value:
            self.props('data-closed')

    def discard(self) -> None:
        if not self.is_deleted:
            self.delete()


def current_sheet() -> Sheet | None:
    return next((child for child in ui.context.client.layout if isinstance(child, Sheet)), None)


@contextmanager
def sheet(title: str) -> Iterator[Sheet]:
    """Open a dialog, in place of any other."""
    t, previous = translator_of(ui.context.client), current_sheet()
    with Sheet() as dialog, html.div().classes('sheet'):
        if previous:
            previous.discard()
        named(dialog, title)
        with html.div().classes('sheet-top'):
            html.h2(title)
            icon_button('close', t('Close'), dialog.close)
        yield dialog


def ask(question: str, detail: str, yes: str, then: Action, *, no: str = '') -> None:
    """Ask before something that cannot be undone. `no` is "Cancel" unless it is given."""

    def agree() -> object:
        if not dialog.value:  # a double click agrees once
            return None
        dialog.close()
        return then()

    t = translator_of(ui.context.client)
    with sheet(question) as dialog:
        html.p(detail)
        with html.div().classes('actions'):
            button(no or t('Cancel'), dialog.close).props('autofocus')
            button(yes, agree).classes('primary').props('data-testid=confirm')
