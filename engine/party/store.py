"""Parties and their seats. A life is an ordinary run. Its points are copied to `party_points` before it is pruned."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

import sqlalchemy as sa

from engine.blocks.game import MAX_SIZE, MIN_SIZE
from engine.party.mode import LifeSeries, PartyMode, Round
from engine.party.rivals import EMPTY_BOARD, RoundScore
from engine.party.rules import FOUNDER, LONGEST_SECONDS, Party, Seat
from engine.players.hidden_name_store import hidden_names
from engine.runs.run import Run
from engine.runs.store import RunStore, runs
from engine.store.database import Database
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
    sa.Column('earlier_games', sa.JSON, nullable=False, server_default='[]'),
    sa.Column('reopened', sa.Double, nullable=False, server_default='0'),
    sa.Column('host_stands_in', sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column('settled', sa.Boolean, nullable=False, server_default=sa.false()),  # `party_points` has all its points
    sa.Column('against_computer', sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index('parties_to_settle', 'settled', 'opened'),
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
    sa.Column('named_by_host', sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column('chose_role', sa.Boolean, nullable=False, server_default=sa.false()),
    sa.UniqueConstraint('player', 'party', name='one_seat_a_party'),
)

party_points = sa.Table(
    'party_points',
    metadata,
    sa.Column('party', sa.Text, primary_key=True),
    sa.Column('seat', sa.Integer, primary_key=True),
    sa.Column('round', sa.Text, primary_key=True),
    sa.Column('points', sa.BigInteger, nullable=False),
    sa.ForeignKeyConstraint(['party', 'seat'], ['seats.party', 'seats.number'], ondelete='CASCADE'),
)

# Built once: making a statement costs more than running it.
_PARTY = parties.select().where(parties.c.code == sa.bindparam('code'))
_SEATS = (
    sa.select(*(seats.c[field] for field in Seat._fields), seats.c.seen)
    .where(seats.c.party == sa.bindparam('code'))
    .order_by(seats.c.number)
)
_SEAT = _SEATS.where(seats.c.player == sa.bindparam('player'))
_HIDDEN = (
    sa.select(seats.c.number, hidden_names.c.name)
    .join_from(seats, hidden_names, hidden_names.c.player == seats.c.player)
    .where(seats.c.party == sa.bindparam('code'))
)
_KEPT = party_points.select().where(party_points.c.party == sa.bindparam('code'))
_KEPT_OF_ROUND = _KEPT.where(party_points.c.round == sa.bindparam('round'))
# The test of `started` lets the query use an index: a player may have thousands of older runs.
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
_HAS_NO_POINTS = ~sa.exists().where(party_points.c.party == parties.c.code)
_SQUARE_COUNTS = {size**2 for size in range(MIN_SIZE, MAX_SIZE + 1)}
_LOCK_HOST = sa.text('SELECT pg_advisory_xact_lock(585759, hashtext(:player))')


class PartyStore:
    """Reads and writes parties. Changes to one party are made one at a time, on any number of instances."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._runs = RunStore(database)

    def add(self, party: Party, replaces_older_than: float, check: Callable[[list[Party]], None]) -> None:
        """Raises `ConflictError` if its code is taken, unless by a party with no points, opened before that moment.

        `check` may refuse it, given the host's other parties. Nobody can open one for that host meanwhile.
        """
        host = party.seats[0].player
        with self._database.write() as connection:
            if not self._database.is_sqlite:  # SQLite has one writer
                connection.execute(_LOCK_HOST, {'player': host})
            is_stale = (parties.c.code == party.code) & _is_older(replaces_older_than)
            if connection.scalar(sa.select(parties.c.code).where(is_stale)):
                _settle(connection, party.code, replaces_older_than)
                connection.execute(parties.delete().where(is_stale, _HAS_NO_POINTS))
            check(_joined_since(connection, host, party.opened - LONGEST_SECONDS, limit=10))
            connection.execute(parties.insert(), _row(party))
            connection.execute(seats.insert(), [{'party': party.code, **seat._asdict()} for seat in party.seats])

    def get(self, code: str) -> Party | None:
        with self._database.read() as connection:
            party = _read(connection, code)
            return party and _as_shown(connection, party)

    def seat_of(self, player: str, code: str) -> Seat | None:
        """Without reading the whole party. Its name is not for showing, since it may be a hidden one."""
        with self._database.read() as connection:
            row = connection.execute(_SEAT, {'code': code, 'player': player}).first()
        return Seat._make(row[:-1]) if row else None

    def change(self, code: str, edit: Callable[[Party], Party]) -> Party | None:
        """Commit what `edit` makes of the party, whose version is already raised. If it raises, nothing changes.

        Only `edit` sees the names that are hidden.
        """
        with self._database.write() as connection:
            lock_parties(connection, parties.c.code == code)
            before = _read(connection, code)
            if before is None:
                return None
            after = edit(before)
            connection.execute(parties.update().filter_by(code=code), _row(after) | {'settled': False})
            _write_seats(connection, before, after)
            if before.round and after.round and before.round.id == after.round.id and before.round != after.round:
                _end_lives(connection, before, after.round.closes)
            _end_lives_of_those_gone(connection, before, after)
            return _as_shown(connection, after)

    def see(self, party: Party, numbers: Collection[int], now: float) -> None:
        """Note that these seats have a page open. It leaves the version alone, since no page needs to be redrawn."""
        with self._database.write() as connection:
            if party.host in numbers:
                connection.execute(parties.update().filter_by(code=party.code, host=party.host).values(host_seen=now))
            else:  # every writer locks the party's row before any seat's
                connection.execute(parties.update().filter_by(code=party.code).values(code=party.code))
            connection.execute(
                seats.update().where(seats.c.party == party.code, seats.c.number.in_(numbers)).values(seen=now)
            )

    def joined_since(self, player: str, moment: float, limit: int) -> list[Party]:
        """The parties not yet ended in which the player has a seat: those that they host, then the latest."""
        with self._database.read() as connection:
            return _joined_since(connection, player, moment, limit)

    def latest_of(self, player: str, limit: int) -> list[Party]:
        """Open or closed, without their seats. Not those from which the player was removed."""
        query = sa.select(parties).join(seats).where(seats.c.player == player, ~seats.c.removed)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(parties.c.host_seen.desc()).limit(limit)).mappings()
            return [Party.model_validate(dict(row)) for row in rows]

    def life_of(self, run_id: str) -> LifeSeries | None:
        with self._database.read() as connection:
            series = connection.scalar(sa.select(runs.c.series).filter_by(id=run_id, mode=PartyMode.name))
        return LifeSeries.read(series) if series else None

    def lives(self, player: str, code: str, round_: Round) -> tuple[Run, ...]:
        """A player's stored lives in a round, in order."""
        with self._database.read() as connection:
            rows = connection.execute(_LIVES, {'player': player, **_lives_in(code, round_)}).mappings().all()
        # A merge by release 2 left both devices' attempts at a life, and the latest is the one that counts.
        lives = {LifeSeries.read(row['series']).life: row for row in rows}
        return tuple(self._runs.from_row(lives[life]) for life in sorted(lives))

    def last_lives(self, player: str, party: Party) -> tuple[Run, ...]:
        """Those of the last round in which the player moved, of this game's rounds before the latest."""
        rounds = {one.id: one for one in party.rounds[:-1]}
        query = sa.select(runs.c.series).where(runs.c.player == player, _IS_LIFE)
        values = {'since': party.rounds[0].opens, 'pattern': LifeSeries.prefix(party.code) + '%'}
        with self._database.read() as connection:
            played = {LifeSeries.read(series).round for series in connection.scalars(query, values)}
        last = next((rounds[one] for one in reversed(rounds) if one in played), None)
        return self.lives(player, party.code, last) if last else ()

    def round_scores(self, code: str, round_: Round, *, has_ended: bool) -> dict[int, RoundScore]:
        """Each seat's score and board in a round. While the round is being played, it takes one query."""
        with self._database.read() as connection:
            rows = connection.execute(_BOARDS, {'code': code, **_lives_in(code, round_)}).all()
            kept = connection.execute(_KEPT_OF_ROUND, {'code': code, 'round': round_.id}).all() if has_ended else ()
        lives = {(row.number, LifeSeries.read(row.series).life): row for row in rows if _counts(row.closes, round_)}
        round_scores: dict[int, RoundScore] = {}
        for (number, _), row in sorted(lives.items()):
            before, stuck_at = round_scores.get(number, RoundScore()), row.updated if row.ended else None
            round_scores[number] = before.with_life(row.score, row.lines, _colours(row.position), stuck_at)
        for row in kept:
            if row.points > round_scores.get(row.seat, RoundScore()).score:
                round_scores[row.seat] = RoundScore(row.points)
        return round_scores

    def points_by_round(self, party: Party) -> dict[str, Counter[int]]:
        """For the id of each round of every game, each seat's points."""
        with self._database.read() as connection:
            return _points(connection, party)

    def not_ended(self, since: float, limit: int) -> list[Party]:
        """Those whose host has been seen since a moment, the latest first."""
        query = sa.select(parties.c.code).where(~parties.c.ended, parties.c.host_seen >= since)
        with self._database.read() as connection:
            codes = connection.scalars(query.order_by(parties.c.host_seen.desc()).limit(limit)).all()
            return _read_shown(connection, codes)

    def pruning(self, moment: float) -> Iterator[int]:
        """Run it before runs from before a moment are pruned.

        Each step stores one old party's points, or deletes it if it has none, and counts those deleted. A party that is
        kept is not looked at again.
        """
        query = sa.select(parties.c.code).where(parties.c.settled == sa.false(), parties.c.opened < moment)
        with self._database.read() as connection:
            codes = connection.scalars(query).all()
        for code in codes:
            with self._database.write() as connection:
                _settle(connection, code, moment)
                empty = parties.delete().filter_by(code=code).where(parties.c.settled, _HAS_NO_POINTS)
                deleted = connection.execute(empty).rowcount
            yield deleted

    def count_older(self, moment: float, *, results_too: bool = False) -> int:
        """How many `prune` would delete. It writes nothing."""
        query = sa.select(parties.c.code).where(_is_older(moment))
        with self._database.read() as connection:
            if results_too:
                return len(connection.scalars(query).all())
            found = (_read(connection, code) for code in connection.scalars(query.where(_HAS_NO_POINTS)).all())
            return sum(not any(_points(connection, party).values()) for party in found if party)

    def prune(self, moment: float, *, results_too: bool = False) -> int:
        """Delete the parties last opened before a moment in which nobody has points, and count them."""
        deleted = sum(self.pruning(moment))
        return deleted + sum(iter(lambda: self._delete_some(moment, results_too=results_too), 0))

    def _delete_some(self, moment: float, *, results_too: bool) -> int:
        """One short transaction, so that a running server can keep writing."""
        can_go = _is_older(moment) if results_too else _is_older(moment) & parties.c.settled & _HAS_NO_POINTS
        some = sa.select(parties.c.code).where(can_go).order_by(parties.c.opened).limit(50)
        with self._database.read() as connection:  # a read, since it scans every party that is kept
            codes = connection.scalars(some).all()
        with self._database.write() as connection:
            return connection.execute(parties.delete().where(parties.c.code.in_(codes), can_go)).rowcount


def lock_parties(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Writing the row first makes any other writer of these parties wait for this transaction."""
    connection.execute(parties.update().where(which).values(version=parties.c.version + 1))


def _is_older(moment: float) -> sa.ColumnElement[bool]:
    return (parties.c.opened < moment) & (parties.c.reopened < moment)


def _points(connection: sa.Connection, party: Party) -> dict[str, Counter[int]]:
    """The lives are read first, so that one which is pruned meanwhile is found among the kept points."""
    rounds = {round_.id: round_ for round_ in party.all_rounds}
    values = {'code': party.code, 'since': party.opened, 'pattern': LifeSeries.prefix(party.code) + '%'}
    lives = {(row.number, row.series): row for row in connection.execute(_SCORES, values)}
    points = {round_id: Counter[int]() for round_id in rounds}
    for row in lives.values():
        round_ = rounds.get(LifeSeries.read(row.series).round)
        if round_ and _counts(row.closes, round_):
            points[round_.id][row.number] += row.score
    for row in connection.execute(_KEPT, {'code': party.code}):
        if row.round in points:
            points[row.round][row.seat] = max(points[row.round][row.seat], row.points)
    return points


def _settle(connection: sa.Connection, code: str, moment: float) -> None:
    """Copy a party's points to `party_points`. If a round ended after the moment, that is done again later."""
    lock_parties(connection, parties.c.code == code)
    if (party := _read(connection, code)) is None:
        return
    rows = [
        {'party': code, 'seat': seat, 'round': round_id, 'points': points}
        for round_id, by_seat in _points(connection, party).items()
        for seat, points in by_seat.items()
    ]
    if rows:
        connection.execute(party_points.delete().filter_by(party=code))
        connection.execute(party_points.insert(), rows)
    is_final = party.reopened < moment and all(round_.closes < moment for round_ in party.all_rounds)
    connection.execute(parties.update().filter_by(code=code).values(settled=is_final))


def _write_seats(connection: sa.Connection, before: Party, after: Party) -> None:
    for seat in before.seats:
        if after.numbered(seat.number) is None:
            connection.execute(seats.delete().filter_by(party=before.code, number=seat.number))
    for seat in set(after.seats) - set(before.seats):
        if before.numbered(seat.number):
            connection.execute(seats.update().filter_by(party=before.code, number=seat.number), seat._asdict())
        else:
            connection.execute(seats.insert(), {'party': before.code, **seat._asdict()})
    for number, seen in after.seen.items() - before.seen.items():
        connection.execute(seats.update().filter_by(party=before.code, number=number).values(seen=seen))


def _end_lives(connection: sa.Connection, party: Party, closes: float) -> None:
    """A move is committed only to a run that has not ended, so a page that is out of date can add no points."""
    assert party.round is not None
    lives = runs.update().where(runs.c.player.in_([seat.player for seat in party.seats]), _IS_LIFE)
    connection.execute(lives.values(ended=True, closes=closes), _lives_in(party.code, party.round))


def _end_lives_of_those_gone(connection: sa.Connection, before: Party, after: Party) -> None:
    """So that a page which is still open can add no points for somebody who has stopped playing."""
    if after.round and (gone := {one.player for one in before.players} - {one.player for one in after.players}):
        lives = runs.update().where(runs.c.player.in_(gone), _IS_LIFE)
        connection.execute(lives.values(ended=True), _lives_in(after.code, after.round))


def _counts(life_closes: float, round_: Round) -> bool:
    """Whether a life counts: not if an out-of-date page began it after the host had ended the round."""
    return life_closes <= round_.closes


def _joined_since(connection: sa.Connection, player: str, moment: float, limit: int) -> list[Party]:
    query = (
        sa.select(parties.c.code)
        .join(seats)
        .where(seats.c.player == player, ~seats.c.removed, ~seats.c.has_left | (seats.c.number == FOUNDER))
        .where(~parties.c.ended, ~_is_older(moment))
        .order_by((seats.c.number == parties.c.host).desc(), parties.c.host_seen.desc())
        .limit(limit)
    )
    return _read_shown(connection, connection.scalars(query).all())


def _read_shown(connection: sa.Connection, codes: Sequence[str]) -> list[Party]:
    return [_as_shown(connection, party) for code in codes if (party := _read(connection, code))]


def _as_shown(connection: sa.Connection, party: Party) -> Party:
    """Without the names that are hidden. `shown_name` would miss one with a number after it, as in "Otter 2"."""
    for number, hidden in connection.execute(_HIDDEN, {'code': party.code}):
        if (seat := party.numbered(number)) and re.fullmatch(rf'{re.escape(hidden)}( \d+)?', seat.name):
            party = party.with_seat(seat._replace(name=''))
    return party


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
    """A stored position's board. A damaged one shows as empty until its player's next read repairs it."""
    found = re.search(r'"colours":"([.a-g]+)"', position)
    return found[1] if found and len(found[1]) in _SQUARE_COUNTS else EMPTY_BOARD
