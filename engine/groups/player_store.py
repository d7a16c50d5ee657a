"""All of one player's groups at once: downloading, deleting and merging them."""

from datetime import date

import sqlalchemy as sa

from engine.groups.result_store import days, settle, weeks
from engine.groups.rules import MAX_GROUPS
from engine.groups.store import groups, ids_of, leavers, lock_group, members, move_to_leavers, read_group
from engine.players.hidden_name_store import shown_group_name
from engine.refusals import Refusal, RefusedError


def settle_all(connection: sa.Connection, players: list[str], today: date) -> None:
    """Call it before these players' dailies are merged or deleted."""
    for group_id in sorted({group_id for player in players for group_id in ids_of(connection, player)}):
        if group := lock_group(connection, group_id):
            settle(connection, group, today)


def check_limit(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Linking is refused where it would pass the limit, since leaving a group is for the player to choose."""
    each = [set(ids_of(connection, player)) for player in (kept, absorbed)]
    if len(each[0] | each[1]) > max(MAX_GROUPS, *map(len, each)):  # an earlier release may have left one above it
        raise RefusedError(Refusal.TOO_MANY_GROUPS_TO_LINK, limit=MAX_GROUPS)


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    found = (read_group(connection, group_id) for group_id in sorted(ids_of(connection, player)))
    title = shown_group_name(groups.c.id, groups.c.name)
    left = sa.select(title, leavers.c.name).select_from(groups).join(leavers).where(leavers.c.player == player)
    own_weeks = sa.select(title, *weeks.c['monday', 'game', 'points']).join_from(groups, weeks)
    own_weeks = own_weeks.where(_is_of(weeks, player))
    own_days = sa.select(title, *days.c['day', 'game', 'beaten']).join_from(groups, days).where(_is_of(days, player))
    return {
        'groups': [
            {'name': group.name, 'joined': member.joined.isoformat(), 'owner': member == group.owner}
            for group in found
            if group and (member := group.member(player))
        ],
        'groups_left': [
            {'group': group, 'name': name} for group, name in connection.execute(left.order_by(*leavers.primary_key))
        ],
        'group_weeks': [
            {'group': name, 'monday': monday.isoformat(), 'game': game, 'points': points}
            for name, monday, game, points in connection.execute(own_weeks.order_by(*weeks.primary_key))
        ],
        'group_days': [
            {'group': name, 'day': day.isoformat(), 'game': game, 'points': 1 + len(beaten)}
            for name, day, game, beaten in connection.execute(own_days.order_by(*days.primary_key))
        ],
    }


def erase_player(connection: sa.Connection, player: str) -> None:
    """Their points stay, with no name and no score, so that nobody else's week changes."""
    theirs = groups.c.id.in_(ids_of(connection, player))
    connection.execute(days.update().where(_is_of(days, player)).values(merit=[]))
    move_to_leavers(connection, members.c.player == player)
    connection.execute(leavers.update().filter_by(player=player).values(player=None, name=''))
    connection.execute(groups.delete().where(theirs, ~sa.exists().where(members.c.group_id == groups.c.id)))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Of two memberships the earlier stays, and is the owner if either was. The other keeps its final weeks."""
    for group_id in set(ids_of(connection, kept)) & set(ids_of(connection, absorbed)):
        group = read_group(connection, group_id)
        assert group is not None
        stays, goes = (member for member in group.members if member.player in {kept, absorbed})
        move_to_leavers(connection, members.c.group_id == group_id, members.c.number == goes.number)
        if group.owner == goes:
            connection.execute(groups.update().filter_by(id=group_id).values(named_owner=stays.number))
    for table in (members, leavers):
        connection.execute(table.update().filter_by(player=absorbed).values(player=kept))


def _is_of(results: sa.Table, player: str) -> sa.ColumnElement[bool]:
    own = sa.union_all(
        *(sa.select(*one.c['group_id', 'number']).filter_by(player=player) for one in (members, leavers))
    )
    return sa.tuple_(results.c.group_id, results.c.number).in_(own)
