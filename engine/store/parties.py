"""Parties and their seats. A life is an ordinary run, so scores and boards are read from `runs`."""

import re
from collections import Counter
from collections.abc import Callable, Collection

import sqlalchemy as sa

from engine.party.party import LONGEST_SECONDS, Party, Seat
from engine.party.rivals import EMPTY_BOARD, RoundScore
from engine.party.round import Round
from engine.runs import Run
from engine.runs.party import LifeSeries
from engine.store.database import Database
from engine.store.runs import RunStore, runs
from engine.store.schema import metadata

parties = sa.Table(
    'parties',
    metadata,
    sa.Column('code', sa.Text, primary_key=True),
    sa.Column('version', sa.Integer, nullable=False),
    sa.Column('opened', sa.Double, nullable=False),
    sa.Column('ended', sa.Boolean, nullable=False),
    sa.Column('host', sa.Integer, nullable=False),
    sa.Column('host_seen', sa.Double, nullable=False),
    sa.Column('locked', sa.Boolean, nullable=False),
    sa.Column('minutes', sa.Integer, nullable=False),
    sa.Column('rivals', sa.JSON, nullable=False),
    sa.Column('rounds', sa.JSON, nullable=False),
    sa.Column('planned_rounds', sa.Integer, nullable=False, server_default='0'),
    sa.Column('rival_scores', sa.JSON, nullable=False, server_default='{}'),
    sa.Index('parties_by_age', 'opened'),
    sa.Index('parties_by_host_seen', 'host_seen'),
)

seats = sa.Table(
    'seats',
    metadata,
    sa.Column('party', sa.Text, sa.ForeignKey('parties.code', ondelete='CASCADE'), primary_key=True),
    sa.Column('number', sa.Integer, primary_key=True),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('name', sa.Text, nullable=False),
    sa.Column('joined', sa.Double, nullable=False),
    sa.Column('plays', sa.Boolean, nullable=False),
    sa.Column('removed', sa.Boolean, nullable=False),
    sa.Column('has_left', sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column('seen', sa.Double, nullable=False, server_default='0'),
    sa.UniqueConstraint('player', 'party', name='one_seat_a_party'),
)

# Built once: making a statement costs more than running it.
_PARTY = parties.select().where(parties.c.code == sa.bindparam('code'))
_SEATS = (
    sa.select(*(seats.c[field] for field in Seat._fields), seats.c.seen)
    .where(seats.c.party == sa.bindparam('code'))
    .order_by(seats.c.number)
)
# The start is there for the index: a player may have thousands of older runs.
# An attempt below 0 was set aside by a merge.
_IS_LIFE = (
    (runs.c.started >= sa.bindparam('since')) & runs.c.series.like(sa.bindparam('pattern')) & (runs.c.attempt >= 0)
)
_LIVES = runs.select().where(runs.c.player == sa.bindparam('player'), _IS_LIFE).order_by(runs.c.attempt)
_SCORES = (
    sa.select(seats.c.number, runs.c.series, runs.c.score, runs.c.closes)
    .join_from(seats, runs, runs.c.player == seats.c.player)
    .where(seats.c.party == sa.bindparam('code'), _IS_LIFE)
    .order_by(runs.c.attempt)
)
_BOARDS = _SCORES.add_columns(runs.c.lines, runs.c.ended, runs.c.updated, runs.c.position)
_LOCK_HOST = sa.text('SELECT pg_advisory_xact_lock(585759, hashtext(:player))')


class PartyStore:
    """Reads and writes parties. Changes to one party take turns, on any number of instances."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._runs = RunStore(database)

    def add(self, party: Party, replaces_older_than: float, check: Callable[[list[Party]], None]) -> None:
        """Raises `ConflictError` if its code is taken, unless by a party opened before that moment.

        `check` may refuse it, given the host's other parties. Nobody can open one for that host meanwhile.
        """
        host = party.seats[0].player
        with self._database.write() as connection:
            if not self._database.is_sqlite:  # SQLite has one writer, from the first write on
                connection.execute(_LOCK_HOST, {'player': host})
            connection.execute(
                parties.delete().filter_by(code=party.code).where(parties.c.opened < replaces_older_than)
            )
            check(_joined_since(connection, host, party.opened - LONGEST_SECONDS, limit=10))
            connection.execute(parties.insert(), _row(party))
            connection.execute(seats.insert(), [{'party': party.code, **seat._asdict()} for seat in party.seats])

    def get(self, code: str) -> Party | None:
        with self._database.read() as connection:
            return _read(connection, code)

    def change(self, code: str, edit: Callable[[Party], Party]) -> Party | None:
        """Commit what `edit` makes of the party, whose version is already raised. If it raises, nothing changes."""
        with self._database.write() as connection:
            lock_parties(connection, parties.c.code == code)
            before = _read(connection, code)
            if before is None:
                return None
            after = edit(before)
            connection.execute(parties.update().filter_by(code=code), _row(after))
            _write_seats(connection, before, after)
            if before.round and after.round and before.round.id == after.round.id and before.round != after.round:
                _end_lives(connection, before, after.round.closes)
        return after

    def see(self, party: Party, numbers: Collection[int], now: float) -> None:
        """Note that these seats have a page open. It leaves the version alone, since no page need hear of it."""
        with self._database.write() as connection:
            if party.host in numbers:
                connection.execute(parties.update().filter_by(code=party.code, host=party.host).values(host_seen=now))
            else:  # every writer takes the party's row before any seat's
                connection.execute(parties.update().filter_by(code=party.code).values(code=party.code))
            connection.execute(
                seats.update().where(seats.c.party == party.code, seats.c.number.in_(numbers)).values(seen=now)
            )

    def joined_since(self, player: str, moment: float, limit: int) -> list[Party]:
        """The parties not yet ended in which the player has a seat: those that they host, then the latest."""
        with self._database.read() as connection:
            return _joined_since(connection, player, moment, limit)

    def lives(self, player: str, code: str, round_: Round) -> tuple[Run, ...]:
        """A player's stored lives in a round, in order."""
        with self._database.read() as connection:
            rows = connection.execute(_LIVES, {'player': player, **_lives_in(code, round_)}).mappings().all()
        # A merge by release 2 left both devices' attempts at a life, and the latest is the one that counts.
        lives = {LifeSeries.read(row['series']).life: row for row in rows}
        return tuple(self._runs.from_row(lives[life]) for life in sorted(lives))

    def round_scores(self, code: str, round_: Round) -> dict[int, RoundScore]:
        """How far each seat has come in a round, in one query."""
        with self._database.read() as connection:
            rows = connection.execute(_BOARDS, {'code': code, **_lives_in(code, round_)}).all()
        lives = {(row.number, LifeSeries.read(row.series).life): row for row in rows if _counts(row.closes, round_)}
        round_scores: dict[int, RoundScore] = {}
        for (number, _), row in sorted(lives.items()):
            before, stuck_at = round_scores.get(number, RoundScore()), row.updated if row.ended else None
            round_scores[number] = RoundScore(
                before.score + row.score, before.lines + row.lines, _colours(row.position), stuck_at
            )
        return round_scores

    def points_by_round(self, party: Party) -> dict[str, Counter[int]]:
        """For each round's id, each seat's points."""
        rounds = {round_.id: round_ for round_ in party.rounds}
        with self._database.read() as connection:
            values = {'code': party.code, 'since': party.opened, 'pattern': LifeSeries.prefix(party.code) + '%'}
            lives = {(row.number, row.series): row for row in connection.execute(_SCORES, values)}
        points = {round_id: Counter[int]() for round_id in rounds}
        for row in lives.values():
            round_ = rounds.get(LifeSeries.read(row.series).round)
            if round_ and _counts(row.closes, round_):
                points[round_.id][row.number] += row.score
        return points

    def not_ended(self, since: float, limit: int) -> list[Party]:
        """Those whose host has been seen since a moment, the latest first."""
        query = sa.select(parties.c.code).where(~parties.c.ended, parties.c.host_seen >= since)
        with self._database.read() as connection:
            codes = connection.scalars(query.order_by(parties.c.host_seen.desc()).limit(limit)).all()
            return [party for code in codes if (party := _read(connection, code))]

    def count_older(self, moment: float) -> int:
        with self._database.read() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(parties.c.opened < moment)) or 0

    def prune(self, moment: float) -> int:
        """Delete the parties opened before a moment, with their seats, and count them. Their lives are runs."""
        return sum(iter(lambda: self.prune_some(moment), 0))

    def prune_some(self, moment: float) -> int:
        """One short transaction, so that a running server can keep writing."""
        some = sa.select(parties.c.code).where(parties.c.opened < moment).order_by(parties.c.opened).limit(50)
        with self._database.write() as connection:
            return connection.execute(parties.delete().where(parties.c.code.in_(some))).rowcount


def lock_parties(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Writing the row first makes any other writer of these parties wait for this transaction."""
    connection.execute(parties.update().where(which).values(version=parties.c.version + 1))


def _write_seats(connection: sa.Connection, before: Party, after: Party) -> None:
    for seat in before.seats:
        if after.numbered(seat.number) is None:
            connection.execute(seats.delete().filter_by(party=before.code, number=seat.number))
    for seat in set(after.seats) - set(before.seats):
        if before.numbered(seat.number):
            connection.execute(seats.update().filter_by(party=before.code, number=seat.number), seat._asdict())
        else:
            connection.execute(seats.insert(), {'party': before.code, **seat._asdict()})


def _end_lives(connection: sa.Connection, party: Party, closes: float) -> None:
    """A move is committed only to a run that has not ended, so a page that has not heard yet can add nothing."""
    assert party.round is not None
    lives = runs.update().where(runs.c.player.in_([seat.player for seat in party.seats]), _IS_LIFE)
    connection.execute(lives.values(ended=True, closes=closes), _lives_in(party.code, party.round))


def _counts(life_closes: float, round_: Round) -> bool:
    """Not if a page began the life after the host had ended the round, and before it heard."""
    return life_closes <= round_.closes


def _joined_since(connection: sa.Connection, player: str, moment: float, limit: int) -> list[Party]:
    query = (
        sa.select(parties.c.code)
        .join(seats)
        .where(
            seats.c.player == player, ~seats.c.removed, ~seats.c.has_left, ~parties.c.ended, parties.c.opened >= moment
        )
        .order_by((seats.c.number == parties.c.host).desc(), parties.c.host_seen.desc())
        .limit(limit)
    )
    return [party for code in connection.scalars(query).all() if (party := _read(connection, code))]


def _read(connection: sa.Connection, code: str) -> Party | None:
    row = connection.execute(_PARTY, {'code': code}).mappings().first()
    if row is None:
        return None
    found = connection.execute(_SEATS, {'code': code}).all()
    seen = {seat.number: seat.seen for seat in found if seat.seen}
    return Party.model_validate({**row, 'seats': [Seat._make(seat[:-1]) for seat in found], 'seen': seen})


def _row(party: Party) -> dict[str, object]:
    return party.model_dump(exclude={'seats', 'seen'})


def _lives_in(code: str, round_: Round) -> dict[str, object]:
    return {'since': round_.opens, 'pattern': LifeSeries.prefix(code, round_.id) + '%'}


def _colours(position: str) -> str:
    """A damaged position is mended when its player next reads it. Until then it must not stop the whole party."""
    found = re.search(r'"colours":"([.a-g]{64})"', position)
    return found[1] if found else EMPTY_BOARD
