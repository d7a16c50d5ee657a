"""All of one player's groups at once: downloading, deleting and merging them."""

from datetime import date

import sqlalchemy as sa

from engine.groups.group import Group
from engine.groups.points import WEEK
from engine.store.group_weeks import points, settle, store_points
from engine.store.groups import groups, ids_of, lock_group, members, read_group


def settle_all(connection: sa.Connection, players: list[str], today: date) -> list[Group]:
    """Lock these players' groups, in one order for every writer, and settle them."""
    ids = sorted({group_id for player in players for group_id in ids_of(connection, player)})
    return [settle(connection, group, today) for group_id in ids if (group := lock_group(connection, group_id))]


def keep_points(connection: sa.Connection, players: list[str], today: date) -> None:
    """Call it before a merge. Making two members one leaves others fewer to beat, and must lower nobody's points."""
    for group in settle_all(connection, players, today):
        for monday in (group.unsettled, group.unsettled + WEEK):
            store_points(connection, group, monday, is_final=False)


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    found = (read_group(connection, group_id) for group_id in sorted(ids_of(connection, player)))
    weeks = (
        sa.select(groups.c.name, *points.c['monday', 'game', 'points']).join(points).where(points.c.player == player)
    )
    return {
        'groups': [
            {'name': group.name, 'joined': member.joined.isoformat(), 'owner': member == group.owner}
            for group in found
            if group and (member := group.member(player))
        ],
        'group_weeks': [
            {'group': name, 'monday': monday.isoformat(), 'game': game, 'points': earned}
            for name, monday, game, earned in connection.execute(weeks.order_by(*points.primary_key))
        ],
    }


def erase_player(connection: sa.Connection, player: str) -> None:
    theirs = groups.c.id.in_(ids_of(connection, player))
    for table in (members, points):
        connection.execute(table.delete().filter_by(player=player))
    connection.execute(groups.delete().where(theirs, ~sa.exists().where(members.c.group_id == groups.c.id)))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Of two memberships the earlier stays, and is the owner if either was. Of two weeks' points, the higher."""
    for group_id in set(ids_of(connection, kept)) & set(ids_of(connection, absorbed)):
        group = read_group(connection, group_id)
        assert group is not None
        stays, goes = (member for member in group.members if member.player in {kept, absorbed})
        connection.execute(members.delete().filter_by(group_id=group_id, number=goes.number))
        if group.owner == goes:
            connection.execute(groups.update().filter_by(id=group_id).values(named_owner=stays.number))
    other = points.alias()
    same_week = sa.and_(*(other.c[key] == points.c[key] for key in ('group_id', 'monday', 'game')))
    for player, rival in ((absorbed, kept), (kept, absorbed)):
        is_matched = sa.exists().where(same_week, other.c.player == rival, other.c.points >= points.c.points)
        connection.execute(points.delete().where(points.c.player == player, is_matched))
    for table in (members, points):
        connection.execute(table.update().filter_by(player=absorbed).values(player=kept))
