"""Making, joining and running private groups. Each change checks, inside its transaction, who may make it."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa

from engine.calendar import Calendar
from engine.channel import Channel, player_topic
from engine.errors import ConflictError, NotFoundError, RefusedError, StaleError, StoreError
from engine.groups.news import group_topic
from engine.groups.result_store import WeekStore, people_in_open_weeks, settle
from engine.groups.rules import MAX_GROUPS, MAX_MEMBERS, MAX_PEOPLE, Group, Member, monday_of
from engine.groups.store import Edit, GroupStore, ids_of
from engine.players.names import Names, clean_name
from engine.refusals import Refusal
from engine.store.database import Database

TOKEN = re.compile('[0-9a-f]{1,32}')


class Groups:
    """Anybody who is not a member is answered as if the group did not exist."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel, names: Names) -> None:
        self._store = GroupStore(database)
        self._weeks = WeekStore(database)
        self._calendar = calendar
        self._channel = channel
        self._names = names

    def of(self, player: str) -> list[Group]:
        found = (self._store.get(group_id) for group_id in self._store.ids_of(player))
        return sorted(filter(None, found), key=lambda group: (group.name.casefold(), group.id))

    def open(self, player: str, group_id: str) -> Group:
        group = self._store.get(group_id) if TOKEN.fullmatch(group_id) else None
        if group is None or group.member(player) is None:
            raise NotFoundError(Refusal.NO_SUCH_GROUP)
        return group

    def invited_to(self, invitation: str) -> Group:
        group = self._store.invited_to(invitation) if TOKEN.fullmatch(invitation) else None
        if group is None:
            raise NotFoundError(Refusal.NO_SUCH_INVITATION)
        return group

    def create(self, player: str, typed_name: str, typed_group_name: str) -> Group:
        group_name, today = clean_name(typed_group_name), self._calendar.today()
        owner = Member(0, player, self._names.choose(player, typed_name), today)
        group = Group(secrets.token_hex(8), group_name, _new_invitation(), 0, 0, monday_of(today), (owner,))
        try:
            self._store.add(group, _check_count)
        except ConflictError:
            raise StaleError(Refusal.PLAYER_CHANGED) from None
        self._channel.announce(player_topic(player))
        return group

    def join(self, player: str, invitation: str, typed_name: str) -> Group:
        """Joining twice changes nothing."""
        group_id, name = self.invited_to(invitation).id, self._names.choose(player, typed_name)

        def edit(connection: sa.Connection, group: Group) -> Group:
            if group.invitation != invitation:
                raise NotFoundError(Refusal.NO_SUCH_INVITATION)
            if group.member(player):
                return group
            if len(group.members) >= MAX_MEMBERS:
                raise RefusedError(Refusal.GROUP_FULL, limit=MAX_MEMBERS)
            _check_count(len(ids_of(connection, player)))
            today = self._calendar.today()
            group = settle(connection, group, today)  # or somebody who comes back could join a final week
            if people_in_open_weeks(connection, group) >= MAX_PEOPLE:
                raise RefusedError(Refusal.GROUP_FULL_THIS_WEEK)
            return group._replace(members=(*group.members, Member(group.version, player, name, today)))

        group = self._change(player, group_id, edit, joiner=player)
        # Record who is above the newcomer now, since a second ranked run may still replace the newcomer's score.
        with suppress(StoreError):  # the joining itself is committed
            self._weeks.settle(group_id, self._calendar.today())
        return group

    def leave(self, player: str, group_id: str) -> None:
        self._as_member(player, group_id, lambda group, own: _without(group, own))

    def rename(self, player: str, group_id: str, typed: str) -> None:
        name = clean_name(typed)
        self._as_owner(player, group_id, lambda group: group._replace(name=name))

    def replace_invitation(self, player: str, group_id: str) -> None:
        self._as_owner(player, group_id, lambda group: group._replace(invitation=_new_invitation()))

    def remove(self, player: str, group_id: str, number: int) -> None:
        """Remove a member, and replace the invitation so that they cannot join again with it."""

        def edit(group: Group) -> Group:
            return _without(group, _other_member(group, number))._replace(invitation=_new_invitation())

        self._as_owner(player, group_id, edit)

    def hand_over(self, player: str, group_id: str, number: int) -> None:
        self._as_owner(player, group_id, lambda group: group._replace(named_owner=_other_member(group, number).number))

    def delete(self, player: str, group_id: str) -> None:
        self._as_owner(player, group_id, lambda group: group._replace(members=()))

    def _as_owner(self, player: str, group_id: str, edit: Callable[[Group], Group]) -> None:
        def edit_if_owner(group: Group, own: Member) -> Group:
            if own != group.owner:
                raise RefusedError(Refusal.NOT_THE_OWNER)
            return edit(group)

        self._as_member(player, group_id, edit_if_owner)

    def _as_member(self, player: str, group_id: str, edit: Callable[[Group, Member], Group]) -> None:
        def edit_if_member(connection: sa.Connection, group: Group) -> Group:
            if (own := group.member(player)) is None:
                raise NotFoundError(Refusal.NO_SUCH_GROUP)
            # Settled first, so that the results of a member who leaves are stored.
            return edit(settle(connection, group, self._calendar.today()), own)

        self._change(player, group_id, edit_if_member)

    def _change(self, player: str, group_id: str, edit: Edit, joiner: str | None = None) -> Group:
        try:
            group = self._store.change(group_id, edit, joiner=joiner)
        except ConflictError:
            raise StaleError(Refusal.PLAYER_CHANGED) from None
        if group is None:
            raise NotFoundError(Refusal.NO_SUCH_GROUP)
        for topic in (group_topic(group_id), player_topic(player)):
            self._channel.announce(topic)
        return group


def _new_invitation() -> str:
    return secrets.token_hex(16)


def _check_count(groups: int) -> None:
    if groups >= MAX_GROUPS:
        raise RefusedError(Refusal.TOO_MANY_GROUPS, limit=MAX_GROUPS)


def _other_member(group: Group, number: int) -> Member:
    member = group.numbered(number)
    if member is None or member == group.owner:
        raise RefusedError(Refusal.NOT_A_MEMBER)
    return member


def _without(group: Group, member: Member) -> Group:
    return group._replace(members=tuple(other for other in group.members if other != member))
