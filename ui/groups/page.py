"""A group's page. It follows the group, and is emptied once its viewer is no longer in it."""

from datetime import date
from functools import partial

from nicegui import html, ui

from engine.errors import NotFoundError
from engine.groups.news import group_topic
from engine.groups.rules import GAMES, WEEK, first_open_week
from engine.groups.tables import GroupTables
from engine.refusals import Refusal, RefusedError
from engine.services import Services
from ui import paths
from ui.groups.settings import GroupSettings
from ui.groups.tables import TITLES, show_past_weeks, table_markup, yesterday_markup
from ui.language.refusals import refusal_words
from ui.server.runtime.chores import NEW_DAY
from ui.server.runtime.following import CALM_SECONDS, follow
from ui.server.runtime.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.sheets import current_sheet
from ui.shell.state import Section, State, Text, bind_markup, bind_visibility
from ui.shell.widgets import button, qr_code


class GroupPage:
    """`week` is a day of the week to show. None follows today, across midnight too."""

    def __init__(self, frame: PageFrame, services: Services, start: GroupTables, week: date | None) -> None:
        self._frame = frame
        self._t = t = frame.t
        self._read_tables = partial(services.group_tables.read, frame.player, start.group.id, week)
        self._state = state = State(start)
        frame.set_title(self._name(start))
        with html.div().classes('page wide group') as self._root:
            with html.div().classes('page-top'):
                Text(tag='h1').props('translate=no dir=auto').bind_from(state, self._name)
                Section(self._show_links).classes('actions').bind_from(state, _links)
            hidden = ui.label(refusal_words(t, RefusedError(Refusal.NAME_HIDDEN))).props('data-testid=name-hidden')
            bind_visibility(hidden, state, self._must_choose_a_name)
            Text().classes('quiet').props('data-testid=week').bind_from(state, self._week_words)
            with html.div().classes('card-grid'):
                for game in GAMES:
                    with html.section().classes('card'):
                        html.h2(t(TITLES[game]))
                        table = ui.html().classes('group-table').props(f'data-testid={game}-table')
                        bind_markup(table, state, partial(table_markup, t, frame.links, game))
                        yesterday = ui.html().classes('group-table group-yesterday')
                        yesterday.props(f'data-testid={game}-yesterday')
                        bind_markup(yesterday, state, partial(yesterday_markup, t, frame.links, game))
                invitation = Section(self._show_invitation, 'section').classes('card group-invitation')
                invitation.bind_from(state, lambda now: now.group.invitation)
                past = Section[object](lambda _: show_past_weeks(t, state.value), 'section').classes('card')
                past.props('data-testid=past-weeks').bind_from(state, lambda now: now.past)
            with html.details().classes('group-method'):
                html.summary(t('How is this worked out?'))
                ui.label(t('Each day you get 1 point for finishing, and 1 more for each player that you beat.'))
                ui.label(t('A week goes from Monday to Sunday. Your best five days count.'))
                ui.label(t('Under each name are the points of each day. A day that does not count is crossed out.'))
            settings = GroupSettings(frame, services.groups, state)
            with html.div().classes('actions'):
                manage = button(t('Settings'), settings.open).props('data-testid=group-settings')
                bind_visibility(manage, state, lambda now: now.group.owner.player == frame.player)
                button(t('Leave the group'), settings.ask_to_leave).props('data-testid=leave')
        self._follower = follow(services.channel, [group_topic(start.group.id), NEW_DAY], self._read, CALM_SECONDS)

    async def _read(self) -> None:
        try:
            self._state.value = await in_thread(self._read_tables)
        except NotFoundError as error:
            self._shut_out(refusal_words(self._t, error))

    def _shut_out(self, reason: str) -> None:
        if sheet := current_sheet():
            sheet.discard()
        self._frame.set_title(self._t('Groups'))
        with self._root.clear(), html.div().classes('card').props('data-testid=problem'):
            html.h1(self._t('Nothing here'))
            ui.label(reason)
            ui.link(self._t('Your groups'), paths.GROUPS).classes('button')
        self._follower.stop()

    def _name(self, tables: GroupTables) -> str:
        # Translators: It stands for the name of a group that the operator has hidden.
        return tables.group.name or self._t('Group')

    def _must_choose_a_name(self, tables: GroupTables) -> bool:
        """Whether the operator has hidden the viewer's name, or that of a group which the viewer owns."""
        own = tables.group.member(self._frame.player)
        return own is not None and (not own.name or (own == tables.group.owner and not tables.group.name))

    def _week_words(self, tables: GroupTables) -> str:
        t = self._t
        if tables.is_this_week:
            return t('This week’s points, and today’s results')
        week = t('Week of {day}', day=tables.monday)
        if tables.monday < first_open_week(tables.today):
            return week
        return f'{week} · ' + t('Sunday’s games can still be played today.')

    def _show_links(self, links: tuple[bool, bool, date | None]) -> None:
        t, group_id = self._t, self._state.value.group.id
        is_this_week, has_played, open_week = links
        if not is_this_week:
            ui.link(t('This week'), paths.group(group_id)).classes('button')
        elif not has_played:
            ui.link(t('Play today’s game'), paths.daily(paths.TODAY)).classes('button primary')
        if open_week:
            ui.link(t('Last week'), paths.group(group_id, open_week)).classes('button')

    def _show_invitation(self, token: str) -> None:
        t, address = self._t, self._frame.links.public(paths.group_invitation(token))
        html.h2(t('Invite players'))
        qr_code(address, t('QR code of the link')).props('width=160 height=160')
        ui.label(address).classes('selectable').props('data-testid=invitation translate=no dir=ltr')
        ShareButton(t('Invite players'), t('Join my Eightfold group: {link}', link=address))


def _links(tables: GroupTables) -> tuple[bool, bool, date | None]:
    """On a Monday last week is not yet among the past ones, so it has a link of its own."""
    last_week = tables.monday - WEEK
    is_open = tables.is_this_week and tables.group.unsettled == last_week
    return tables.is_this_week, bool(tables.own_run), last_week if is_open else None
