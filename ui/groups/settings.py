"""Leaving a group, and what its owner may do. The service checks again who that is."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.groups.rules import Group
from engine.groups.service import Groups
from engine.groups.tables import GroupTables
from ui import paths
from ui.server.runtime.threads import in_thread
from ui.shell.form import GROUP_NAME, Form
from ui.shell.frame import PageFrame
from ui.shell.names import shown_name
from ui.shell.sheets import ask, sheet
from ui.shell.state import State
from ui.shell.widgets import button, named


class GroupSettings:
    """Its actions do not redraw the page, which hears of a change through the channel like any other."""

    def __init__(self, frame: PageFrame, groups: Groups, state: State[GroupTables]) -> None:
        self._frame = frame
        self._t = frame.t
        self._groups = groups
        self._state = state

    @property
    def _group(self) -> Group:
        return self._state.value.group

    def ask_to_leave(self) -> None:
        t, group = self._t, self._group
        detail = t('You will need an invitation to come back.')
        if len(group.members) == 1:
            detail = t('The group and all its weeks will be gone for ever.')
        elif group.owner.player == self._frame.player:
            detail = t.sentences(detail, t('The player who has been in the group longest becomes its owner.'))
        ask(t('Leave this group?'), detail, t('Leave'), partial(self._go_after, self._groups.leave))

    def open(self) -> None:
        async def rename(typed: str) -> None:
            await self._do(self._groups.rename, typed)
            dialog.close()

        t, group = self._t, self._group
        with sheet(t('Settings')) as dialog:
            Form(t('Name of the group'), GROUP_NAME, t('Save'), 'rename', rename, group.name)
            namesakes = group.namesakes
            with html.ul().classes('people'):
                for member in group.members:
                    if member != group.owner:
                        self._add_member(member.number, shown_name(t, member.name, namesakes[member.number]))
            with html.div().classes('actions'):
                button(t('Make a new invitation'), self._ask_for_new_invitation)
                button(t('Delete the group'), self._ask_to_delete)

    def _add_member(self, number: int, name: str) -> None:
        t, isolated = self._t, self._t.name(name)
        with html.li():
            html.bdi(name).props('translate=no')
            crown = button(t('Make owner'), partial(self._ask_to_hand_over, number, isolated))
            named(crown, t('Make {name} the owner?', name=isolated))
            named(
                button(t('Remove'), partial(self._ask_to_remove, number, isolated)), t('Remove {name}', name=isolated)
            )

    def _ask_to_hand_over(self, number: int, name: str) -> None:
        t, hand_over = self._t, partial(self._do, self._groups.hand_over, number)
        detail = t('You stay in the group, but only they can change it.')
        ask(t('Make {name} the owner?', name=name), detail, t('Make owner'), hand_over)

    def _ask_to_remove(self, number: int, name: str) -> None:
        t, remove = self._t, partial(self._do, self._groups.remove, number)
        detail = t.sentences(t('They will no longer see the group.'), t('The old invitation will stop working.'))
        ask(t('Remove {name}?', name=name), detail, t('Remove'), remove)

    def _ask_for_new_invitation(self) -> None:
        t, replace = self._t, partial(self._do, self._groups.replace_invitation)
        ask(t('Make a new invitation'), t('The old invitation will stop working.'), t('Continue'), replace)

    def _ask_to_delete(self) -> None:
        t, delete = self._t, partial(self._go_after, self._groups.delete)
        ask(t('Delete the group'), t('The group and all its weeks will be gone for ever.'), t('Delete'), delete)

    async def _go_after(self, action: Callable[..., None]) -> None:
        await self._do(action)
        with self._frame.client:
            ui.navigate.to(paths.GROUPS)

    async def _do(self, action: Callable[..., None], *arguments: object) -> None:
        await in_thread(action, self._frame.player, self._group.id, *arguments)
