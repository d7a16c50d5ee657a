"""Downloading and deleting the player's data."""

from nicegui import html, ui

from engine.service.players import Players
from ui import paths
from ui.profile.bests import forget_bests
from ui.profile.parts import card
from ui.server.identity import leaving_for
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.widgets import button

DELETING = (
    'Every run, medal, streak, best, star and rating goes for good, and so do your entries in the daily tables and '
    'the challenges that you shared. Linked devices lose them too, and are unlinked.'
)


class DataCard:
    """Both act on the player, and so on all of their devices."""

    def __init__(self, frame: PageFrame, players: Players, device: str) -> None:
        self._frame = frame
        self._players = players
        self._device = device
        with card('Your data', 'data'):
            ui.label('The server keeps your games, and any name that you gave, under a random id.')
            with html.div().classes('actions'):
                ui.link('Download as JSON', paths.MY_DATA).classes('button').props('download data-testid=download')
                button('Delete…', self._ask).classes('danger').props('data-testid=delete')

    def _ask(self) -> None:
        ask('Delete all your data?', DELETING, 'Delete', self._delete)

    async def _delete(self) -> None:
        self._frame.say('Deleting…', stays=True)
        try:
            with leaving_for(paths.me(done='deleted')):
                await in_thread(self._players.erase, self._device, self._frame.player)
                forget_bests(self._frame.client)
        finally:
            self._frame.say('')
