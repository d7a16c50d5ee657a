"""Each player's progress at drills, and their card for each drill that they have met."""

from collections.abc import Callable
from datetime import date
from typing import Any

import sqlalchemy as sa

from engine.blocks import Move
from engine.calendar import DAY, start_of
from engine.drills import Drill
from engine.drills.progress import Card, DrillProgress, Rating
from engine.errors import ConflictError
from engine.journey.mode import JourneyMode
from engine.runs.store import runs
from engine.store.database import Database
from engine.store.schema import metadata

progress = sa.Table(
    'drill_progress',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('rating', sa.Double, nullable=False),
    sa.Column('deviation', sa.Double, nullable=False),
    sa.Column('attempts', sa.Integer, nullable=False),
    sa.Column('solved', sa.Integer, nullable=False),
    sa.Column('streak', sa.Integer, nullable=False),
    sa.Column('best_streak', sa.Integer, nullable=False),
    sa.Column('since_new', sa.Integer, nullable=False),
)

cards = sa.Table(
    'drill_cards',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('drill', sa.Text, primary_key=True),
    sa.Column('own', sa.Text),
    sa.Column('version', sa.Integer, nullable=False),
    sa.Column('moves', sa.JSON, nullable=False),
    sa.Column('decided', sa.Integer, nullable=False),
    sa.Column('due', sa.Date),
    sa.Column('updated', sa.Double, nullable=False),
)

# The runs that have been searched for an avoidable loss, so that none is searched twice.
examined_runs = sa.Table(
    'examined_runs',
    metadata,
    sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='CASCADE'), primary_key=True),
)


class DrillStore:
    """Reads and writes cards and progress. A card is written only if it stands where its writer last saw it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def progress(self, player: str) -> DrillProgress:
        with self._database.read() as connection:
            return _read_progress(connection, player)

    def card(self, player: str, key: str) -> Card | None:
        with self._database.read() as connection:
            row = connection.execute(cards.select().filter_by(player=player, drill=key)).first()
        return _card(row) if row else None

    def seen(self, player: str) -> set[str]:
        with self._database.read() as connection:
            return set(connection.scalars(sa.select(cards.c.drill).filter_by(player=player)))

    def waiting(self, player: str, today: date, limit: int) -> list[Card]:
        """The cards that are due, as `Card.counts_on` has it, the last touched first."""
        query = cards.select().where(cards.c.player == player, (cards.c.due <= today) | (cards.c.due > today + DAY))
        query = query.order_by(cards.c.updated.desc(), cards.c.drill).limit(limit)
        with self._database.read() as connection:
            return [_card(row) for row in connection.execute(query)]

    def decided_on(self, player: str, day: date) -> int:
        """A card with moves is of a try that is still open, whatever its earlier tries came to."""
        that_day = cards.c.updated >= start_of(day), cards.c.updated < start_of(day + DAY)
        query = sa.select(cards.c.moves).where(cards.c.player == player, *that_day, cards.c.decided > 0)
        with self._database.read() as connection:
            return sum(not moves for moves in connection.scalars(query))

    def save(self, player: str, card: Card, now: float) -> None:
        """Raises `ConflictError` unless this is the version that follows the stored one."""
        with self._database.write() as connection:
            _write_card(connection, player, card, now)

    def save_result(
        self, player: str, card: Card, advance: Callable[[DrillProgress], DrillProgress], now: float
    ) -> tuple[DrillProgress, DrillProgress]:
        """Like `save`, and advance the player's progress with it. Returns the progress before and after."""
        newcomer = self._database.upsert(progress).values(player=player, **_progress_values(DrillProgress()))
        with self._database.write() as connection:
            # The insert goes first. Its trigger takes the lock that a merge takes first, so the two cannot deadlock.
            connection.execute(newcomer.on_conflict_do_nothing())
            _write_card(connection, player, card, now)
            before = _read_progress(connection, player, lock=True)
            after = advance(before)
            connection.execute(progress.update().filter_by(player=player).values(_progress_values(after)))
        return before, after

    def unexamined(self, player: str, among_last: int) -> list[str]:
        """The ids of those of the player's last few finished runs that have not been examined, newest first."""
        last = sa.select(runs.c.id, runs.c.started).filter_by(player=player, ended=True)
        last = last.where(runs.c.mode != JourneyMode.name)  # a try makes no drill, and many would hide the runs that do
        recent = last.order_by(runs.c.started.desc()).limit(among_last).subquery()
        query = sa.select(recent.c.id).where(~sa.exists().where(examined_runs.c.run == recent.c.id))
        with self._database.read() as connection:
            return list(connection.scalars(query.order_by(recent.c.started.desc())))

    def save_examined(self, player: str, run_id: str, found: Card | None, now: float) -> None:
        """Raises `ConflictError` if the run has been examined already, or deleted."""
        with self._database.write() as connection:
            if found:  # before the run is locked, as in `save_result`
                insert = self._database.upsert(cards).values(player=player, **_card_values(found, now))
                # Losing on the same position again puts its drill back in the queue.
                connection.execute(
                    insert.on_conflict_do_update(index_elements=['player', 'drill'], set_={'due': found.due})
                )
            connection.execute(examined_runs.insert().values(run=run_id))


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    rows = connection.execute(cards.select().filter_by(player=player).order_by(cards.c.updated))
    played = [
        {
            'drill': card.drill,
            'attempts': card.decided,
            'due': card.due.isoformat() if card.due else None,
            'position': card.own.exported() if card.own else None,
        }
        for card in map(_card, rows)
    ]
    return {'drill_progress': _progress_values(_read_progress(connection, player)), 'drills': played}


def erase_player(connection: sa.Connection, player: str) -> None:
    for table in (cards, progress):
        connection.execute(table.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """The rating that rests on more attempts is kept, with the longer streaks, and the counts are added."""
    _merge_shared_cards(connection, kept, absorbed)
    connection.execute(cards.update().filter_by(player=absorbed).values(player=kept))

    both = [_read_progress(connection, player, lock=True) for player in (kept, absorbed)]
    merged = max(both, key=lambda one: one.attempts)._replace(
        attempts=sum(one.attempts for one in both),
        solved=sum(one.solved for one in both),
        streak=max(one.streak for one in both),
        best_streak=max(one.best_streak for one in both),
    )
    if connection.execute(progress.delete().where(progress.c.player.in_([kept, absorbed]))).rowcount:
        connection.execute(progress.insert().values(player=kept, **_progress_values(merged)))


def _merge_shared_cards(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """The card with more decided attempts stays, so that linking earns no second first attempt; or else the later."""
    drills = [sa.select(cards.c.drill).filter_by(player=player).correlate(None) for player in (kept, absorbed)]
    shared = cards.c.player.in_([kept, absorbed]) & cards.c.drill.in_(sa.intersect(*drills))
    query = cards.delete().where(shared).returning(cards)
    rows = sorted(connection.execute(query), key=lambda row: (row.drill, row.decided, row.updated))
    # A version that neither had, so that an open tab of either is told that it is stale.
    merged = [
        chosen._asdict() | {'player': kept, 'version': chosen.version + other.version}
        for other, chosen in zip(rows[::2], rows[1::2], strict=True)
    ]
    if merged:
        connection.execute(cards.insert(), merged)


def _read_progress(connection: sa.Connection, player: str, *, lock: bool = False) -> DrillProgress:
    query = progress.select().filter_by(player=player)
    row = connection.execute(query.with_for_update() if lock else query).first()
    if row is None:
        return DrillProgress()
    rating = Rating(row.rating, row.deviation)
    return DrillProgress(rating, row.attempts, row.solved, row.streak, row.best_streak, row.since_new)


def _progress_values(record: DrillProgress) -> dict[str, object]:
    return record._asdict() | {'rating': record.rating.value, 'deviation': record.rating.deviation}


def _card(row: sa.Row[*tuple[Any, ...]]) -> Card:
    own = Drill.model_validate_json(row.own) if row.own else None
    return Card(row.drill, own, row.version, tuple(Move(*move) for move in row.moves), row.decided, row.due)


def _card_values(card: Card, now: float) -> dict[str, object]:
    return card._asdict() | {'own': card.own.model_dump_json() if card.own else None, 'updated': now}


def _write_card(connection: sa.Connection, player: str, card: Card, now: float) -> None:
    values = _card_values(card, now)
    if card.version == 1:
        connection.execute(cards.insert().values(player=player, **values))
        return
    previous = cards.update().filter_by(player=player, drill=card.drill, version=card.version - 1)
    if not connection.execute(previous.values(values)).rowcount:
        raise ConflictError
