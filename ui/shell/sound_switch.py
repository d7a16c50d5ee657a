"""The switch for sound that stands beside every game's board."""

from operator import attrgetter

from nicegui import ui

from ui.shell import browser
from ui.shell.actions import on_click
from ui.shell.frame import PageFrame
from ui.shell.state import View
from ui.shell.widgets import named

HOLDERS = {'tools', 'brief'}  # a game's row of tools, or the heading of a drill or a lesson


class SoundSwitch(View[bool]):
    """It is bound to the same settings as the menu's switch, so the two always agree."""

    def __init__(self, frame: PageFrame) -> None:
        super().__init__('button')
        self.classes('tool sound-switch').props('type=button data-testid=sound')
        named(self, self.t('Sound'), tooltip=True)
        on_click(self, lambda: frame.change_setting('sound', not frame.preferences.sound))
        self.on('click', js_handler=browser.UNLOCK_SOUND)  # a browser unlocks sound only inside a tap's own handler
        self.bind_from(frame.settings, attrgetter('sound'))

    def draw(self, shown: bool) -> None:
        self.props['aria-pressed'] = shown


def add_sound_switch(frame: PageFrame, part: ui.element) -> None:
    """Put the switch first among the tools of the game that `part` belongs to."""
    game = next(one for one in part.ancestors() if 'play' in one.classes)
    with next(one for one in game.descendants() if HOLDERS.intersection(one.classes)):
        SoundSwitch(frame).move(target_index=0)
