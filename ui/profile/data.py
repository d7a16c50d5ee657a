"""Downloading and deleting the player's data. Both act on the player, and so on all of their devices."""

from nicegui import html, ui

from engine.service.identity import Notice
from engine.service.players import Players
from ui import paths
from ui.profile.parts import card
from ui.server.deletions import start_deleting
from ui.server.identity import device_of, leaving_for
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.widgets import button


def data_card(frame: PageFrame, players: Players) -> None:
    def ask_to_delete() -> None:
        detail = t.sentences(
            t('All your games, scores, medals and stars will be gone for ever. Your name comes off the leaderboards.'),
            t('Your linked devices lose everything too.'),
        )
        ask(t('Delete all your data?'), detail, t('Delete'), delete)

    async def delete() -> None:
        with leaving_for(paths.me(done=Notice.DELETED)):
            await in_thread(players.erase, device_of(frame.client), frame.player)
            await start_deleting(players)

    t = frame.t
    with card(t('Your data'), 'data'):
        ui.label(t('We save your games, your name and your groups.'))
        with html.div().classes('actions'):
            # In a tab of its own: an app installed on iOS has no way back from a download's preview.
            ui.link(t('Download my data'), paths.MY_DATA, new_tab=True).classes('button').props('data-testid=download')
            button(t('Delete my data'), ask_to_delete).classes('danger').props('data-testid=delete')
