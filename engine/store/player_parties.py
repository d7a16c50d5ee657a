"""All of one player's parties at once: downloading, deleting and merging them."""

from collections import defaultdict
from datetime import UTC, datetime

import sqlalchemy as sa

from engine.runs import PartyMode
from engine.runs.party import LifeSeries
from engine.store.parties import lock_parties, parties, seats
from engine.store.player_runs import RunRow, renumber
from engine.store.runs import runs


def codes(connection: sa.Connection, player: str) -> list[str]:
    """Of the parties in which the player has a seat."""
    return list(connection.scalars(sa.select(seats.c.party).filter_by(player=player)))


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
            }
            for row in connection.execute(query)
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
    by_party = defaultdict(list)
    for seat in connection.execute(both.order_by(seats.c.number != parties.c.host, seats.c.removed, seats.c.number)):
        by_party[seat.party].append(seat)
    for stays, goes in (pair for pair in by_party.values() if len(pair) == 2):
        connection.execute(seats.delete().filter_by(party=goes.party, number=goes.number))
        # A host who only ran the screen takes over the other seat's part in the rounds.
        merged = {'plays': stays.plays or (goes.plays and not goes.removed), 'joined': min(stays.joined, goes.joined)}
        merged['has_left'] = stays.has_left and goes.has_left
        connection.execute(seats.update().filter_by(party=stays.party, number=stays.number).values(merged))
    connection.execute(seats.update().filter_by(player=absorbed).values(player=kept))
    _keep_higher_totals(connection, kept, absorbed)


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
