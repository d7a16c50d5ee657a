"""The player's name, and the way to their groups."""

from nicegui import html, ui

from engine.service.names import Names
from ui import paths
from ui.profile.overview import Profile
from ui.profile.parts import card
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.names import name_form
from ui.shell.state import OnChange, State


def friends_card(frame: PageFrame, names: Names, state: State[Profile]) -> None:
    async def choose(typed: str) -> None:
        name = await in_thread(names.choose, frame.player, typed)
        frame.say(t('Your name is now {name}.', name=t.name(name)))

    t = frame.t
    with card(t('Friends'), 'friends'):
        form = name_form(t, t('Your name'), t('Save'), 'save-name', choose, state.value.stored.name)
        OnChange(lambda: form.field.set_value(state.value.stored.name)).bind_from(state, lambda now: now.stored.name)
        ui.label(t('Others see it on the leaderboard, in groups, in parties and in challenges.')).classes('quiet')
        with html.div().classes('actions'):
            ui.link(t('Groups'), paths.GROUPS).classes('button')
