"""The pages that lead to a group: the player's list of groups, the form that makes one, and an invitation."""

from nicegui import html, ui

from engine.groups.rules import Group
from engine.groups.service import Groups
from engine.players.names import clean_name
from ui import paths
from ui.server.runtime.threads import in_thread
from ui.shell.form import GROUP_NAME, Field
from ui.shell.frame import PageFrame
from ui.shell.names import name_form


def groups_page(frame: PageFrame, groups: Groups, own: list[Group], name: str) -> None:
    t = frame.t
    made: Group | None = None

    async def create(typed_name: str) -> None:
        nonlocal made
        # The page stays until the next one has loaded, and a second press must not make a second group.
        if made is None or made.name != group_name.value:
            made = await in_thread(groups.create, frame.player, typed_name, group_name.value)
        ui.navigate.to(paths.group(made.id))

    with html.div().classes('page narrow'):
        with html.div():
            html.h1(t('Groups'))
            ui.label(
                t('A private leaderboard for your family, friends or class. Your daily games count automatically.')
            ).classes('quiet')
        if own:
            with html.div().classes('card').props('data-testid=your-groups'):
                html.h2(t('Your groups'))
                with html.ul().classes('people'):
                    for group in own:
                        with html.li():
                            with ui.link(target=paths.group(group.id)):
                                html.bdi(group.name or t('Group')).props('translate=no')
                            html.span(t.plural('{count} player', '{count} players', len(group.members))).classes(
                                'quiet'
                            )
        with html.div().classes('card'):
            html.h2(t('Make a group'))
            form = name_form(t, t('Your name'), t('Create'), 'create', create, name)
            group_name: Field = form.add_field_above(t('Name of the group'), GROUP_NAME, clean_name)


def invitation_page(frame: PageFrame, groups: Groups, group: Group, name: str) -> None:
    """Somebody who has not joined sees only the group's name."""

    async def join(typed_name: str) -> None:
        await in_thread(groups.join, frame.player, group.invitation, typed_name)
        ui.navigate.to(paths.group(group.id))

    t = frame.t
    title = t('Join the group {name}', name=t.name(group.name or t('Group')))
    frame.set_preview('daily', title)
    with html.div().classes('page narrow'), html.div().classes('card'):
        html.h1(title)
        ui.label(t('Everyone in the group will see your name, your daily results and your daily games.'))
        name_form(t, t('Your name'), t('Join'), 'join', join, name)
