"""Sharing a few lines of text. They are always selectable, since a LAN link has no clipboard."""

from nicegui.events import GenericEventArguments

from ui.shell import browser
from ui.shell.view import View
from ui.shell.widgets import box, button, sheet, text


class ShareButton(View[str]):
    """Opens the phone's own share sheet where there is one, and otherwise ours. Bind it if the text can change."""

    def __init__(self, title: str, story: str = '') -> None:
        super().__init__('button')
        self.classes('button').props('type=button textContent=Share')
        self.on('click', lambda: open_share(title, self.props['data-story']), js_handler=browser.SHARE_STORY)
        self.shown = story

    def draw(self, shown: str) -> None:
        self.props['data-story'] = shown


def open_share(title: str, story: str) -> None:
    with sheet(title):
        share_box(story)


def share_box(story: str) -> None:
    def report(copied: GenericEventArguments) -> None:
        status.text = 'Copied.' if copied.args else 'This browser cannot copy here. Select the text and copy it.'

    def cannot_send() -> None:
        status.text = 'This browser has no share sheet here. Copy the text instead.'

    text(story, 'selectable share').props('data-testid=share-text translate=no')
    status = text('', 'quiet').props('role=status')
    with box('actions'):
        send = button('Send…', None, 'touch-only').on('click', cannot_send, js_handler=browser.SHARE_STORY)
        send.props['data-story'] = story
        button('Copy', None, 'primary').on('click', report, js_handler=browser.copy_handler(story))
