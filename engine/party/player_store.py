"""All of one player's parties at once: downloading, deleting and merging them."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime

import sqlalchemy as sa

from engine.party.mode import LifeSeries, PartyMode
from engine.party.rules import FOUNDER, Seat
from engine.party.store import lock_parties, parties, party_points, seats
from engine.runs.player_store import RunRow
from engine.runs.store import renumber, runs


def codes(connection: sa.Connection, player: str) -> list[str]:
    """Of the parties in which the player has a seat."""
    return list(connection.scalars(sa.select(seats.c.party).filter_by(player=player)))


def last_name_used(connection: sa.Connection, player: str) -> tuple[float, str] | None:
    seated = sa.select(seats.c.joined, seats.c.name).filter_by(player=player).order_by(seats.c.joined.desc())
    row = connection.execute(seated.limit(1)).first()
    return (row.joined, row.name) if row else None


def rename_player(connection: sa.Connection, player: str, name: str, since: date) -> None:
    """Nothing changes: a seat keeps the name with which it was taken."""


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    query = sa.select(seats, parties.c.host).join(parties).where(seats.c.player == player).order_by(seats.c.joined)
    return {
        'parties': [
            {
                'code': row.party,
                'name': row.name,
                'joined': datetime.fromtimestamp(row.joined, UTC).isoformat(timespec='seconds'),
                'host': row.number == row.host,
                'removed': row.removed,
                'kept_points': _kept_points(connection, row.party, row.number),
            }
            for row in connection.execute(query).all()
        ]
    }


def erase_player(connection: sa.Connection, player: str) -> None:
    """A party that others are in goes on, and one of them can take it over."""
    theirs = parties.c.code.in_(codes(connection, player))
    lock_parties(connection, theirs)
    connection.execute(seats.delete().filter_by(player=player))
    connection.execute(parties.delete().where(theirs, ~sa.exists().where(seats.c.party == parties.c.code)))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Call it before the runs are merged."""
    theirs = parties.c.code.in_(codes(connection, absorbed))
    lock_parties(connection, theirs)
    both = sa.select(seats).join(parties).where(theirs, seats.c.player.in_([kept, absorbed]))
    order = seats.c.number != FOUNDER, seats.c.number != parties.c.host, seats.c.removed, seats.c.number
    by_party = defaultdict(list)
    for row in connection.execute(both.order_by(*order)).mappings():
        by_party[row['party']].append(Seat._make(row[field] for field in Seat._fields))
    for code, pair in by_party.items():
        if len(pair) == 2:
            _merge_seats(connection, code, *pair)
    connection.execute(seats.update().filter_by(player=absorbed).values(player=kept))
    _keep_higher_totals(connection, kept, absorbed)


def _merge_seats(connection: sa.Connection, code: str, stays: Seat, goes: Seat) -> None:
    points = Counter(_kept_points(connection, code, stays.number)) | Counter(
        _kept_points(connection, code, goes.number)
    )
    connection.execute(seats.delete().filter_by(party=code, number=goes.number))
    connection.execute(seats.update().filter_by(party=code, number=stays.number), _merged(stays, goes)._asdict())
    connection.execute(parties.update().filter_by(code=code, host=goes.number).values(host=stays.number))
    connection.execute(parties.update().filter_by(code=code, host=FOUNDER).values(host_stands_in=False))
    if points:
        connection.execute(party_points.delete().filter_by(party=code, seat=stays.number))
        rows = [{'party': code, 'seat': stays.number, 'round': one, 'points': n} for one, n in points.items()]
        connection.execute(party_points.insert(), rows)


def _merged(stays: Seat, goes: Seat) -> Seat:
    """One seat from two. It counts towards the limit of players only if one of the two did."""
    seat = stays._replace(joined=min(stays.joined, goes.joined))
    if goes.named_by_host and not stays.named_by_host and stays.number != FOUNDER:
        seat = seat._replace(name=goes.name, named_by_host=True)
    if goes.is_in:
        return seat._replace(plays=goes.plays or (stays.plays and stays.is_in), has_left=False)
    return seat


def _kept_points(connection: sa.Connection, code: str, seat: int) -> dict[str, int]:
    """By round id."""
    return {row.round: row.points for row in connection.execute(party_points.select().filter_by(party=code, seat=seat))}


def _keep_higher_totals(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Of a round that both played, one player's lives count, as attempt 0. The rest end, and go below 0."""
    query = sa.select(*runs.c['id', 'player', 'series', 'attempt', 'ended', 'score'])
    query = query.where(runs.c.player.in_([kept, absorbed]), runs.c.mode == PartyMode.name).order_by(runs.c.attempt)
    by_round = defaultdict(list)
    for row in connection.execute(query):
        life = LifeSeries.read(row.series)
        by_round[life.code, life.round].append(row)
    for rows in by_round.values():
        if len({row.player for row in rows}) == 2:
            counted = max(
                _counted(rows, kept), _counted(rows, absorbed), key=lambda lives: sum(one.score for one in lives)
            )
            set_aside = [row for row in rows if row not in counted]
            renumber(
                connection,
                [{'run': row.id, 'attempt': 0, 'ended': row.ended} for row in counted]
                + [{'run': row.id, 'attempt': -n, 'ended': True} for n, row in enumerate(set_aside, start=1)],
            )


def _counted(rows: list[RunRow], player: str) -> list[RunRow]:
    """The player's latest attempt at each life."""
    return list({row.series: row for row in rows if row.player == player and row.attempt >= 0}.values())
