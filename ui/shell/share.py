"""Sharing a few lines of text. They are always selectable, in case the browser cannot copy."""

from nicegui import html, ui
from nicegui.events import GenericEventArguments

from ui.language import translator_of
from ui.shell import browser
from ui.shell.actions import on_click
from ui.shell.sheets import sheet
from ui.shell.state import Text, View
from ui.shell.widgets import button


class ShareButton(View[str]):
    """Opens the phone's own share sheet where there is one, and otherwise ours. Bind it if the text can change."""

    def __init__(self, title: str, story: str = '', *, label: str = '') -> None:
        super().__init__('button')
        self.classes('button').props('type=button').props['textContent'] = label or self.t('Share')
        on_click(self, lambda: open_share(title, self.props['data-story']), js_handler=browser.SHARE)
        self.shown = story

    def draw(self, shown: str) -> None:
        self.props['data-story'] = shown


def open_share(title: str, story: str) -> None:
    with sheet(title):
        share_box(story)


def share_box(story: str) -> None:
    def report(copied: GenericEventArguments) -> None:
        status.text = t('Copied!') if copied.args else t('Please select the text and copy it yourself.')

    def cannot_send() -> None:
        status.text = t('This browser cannot send it from here. Please copy the text instead.')

    t = translator_of(ui.context.client)
    source = ui.label(story).classes('selectable share').props('data-testid=share-text translate=no')
    status = Text().classes('quiet').props('role=status')
    with html.div().classes('actions'):
        send = on_click(button(t('Send…'), None).classes('touch-only'), cannot_send, js_handler=browser.SHARE)
        send.props['data-story'] = story
        button(t('Copy'), None).classes('primary').on('click', report, js_handler=browser.copy_handler(source))
