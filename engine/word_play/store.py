"""Each player's position and best result in each level and each daily of Word blocks."""

from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from engine.errors import ConflictError
from engine.store.database import Database
from engine.store.schema import metadata
from engine.words.hints import Marks
from engine.words.puzzle import WON


def _position_columns() -> list[sa.Column[Any]]:
    return [
        sa.Column('played', sa.Integer, nullable=False),
        sa.Column('places', sa.JSON, nullable=False),
        sa.Column('hints', sa.Integer, nullable=False),
        sa.Column('stars', sa.Integer, nullable=False),
        sa.Column('updated', sa.Double, nullable=False),
        sa.Column('moves', sa.Integer, nullable=False, server_default='0'),
        sa.Column('marks', sa.JSON),
    ]


puzzles = sa.Table(
    'puzzles',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('level', sa.Integer, primary_key=True),
    *_position_columns(),
)
word_dailies = sa.Table(
    'word_dailies',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('day', sa.Date, primary_key=True),
    *_position_columns(),
    sa.Column('started', sa.Double, nullable=False),
)

PuzzleKey = int | date
"""A level's number, or a daily's day."""


class SavedPuzzle(NamedTuple):
    """A position, as it is stored."""

    played: int
    """The number of changes so far. A restart counts as one, so it only ever grows."""
    places: tuple[tuple[int, int] | None, ...]
    hints: int
    stars: int
    """The best so far."""
    moves: int = 0
    marks: Marks = Marks()


class DailyResult(NamedTuple):
    """How far a player got in a daily, and when."""

    stars: int
    started: float
    updated: float


class PuzzleStore:
    """Reads and writes the positions of Word blocks."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, player: str, key: PuzzleKey, saved: SavedPuzzle, now: float) -> None:
        """Raises `ConflictError` unless this is the change that follows the stored one."""
        table, row = _locate(player, key)
        values = saved._asdict() | {'updated': now}
        with self._database.write() as connection:
            if saved.played == 1:
                started = {'started': now} if table is word_dailies else {}
                connection.execute(table.insert(), values | row | started)
                return
            previous = table.update().filter_by(**row, played=saved.played - 1)
            if not connection.execute(previous.values(values)).rowcount:
                raise ConflictError

    def get(self, player: str, key: PuzzleKey) -> SavedPuzzle | None:
        table, row = _locate(player, key)
        with self._database.read() as connection:
            found = connection.execute(table.select().filter_by(**row)).first()
        return None if found is None else _saved(found)

    def levels(self, player: str) -> dict[int, SavedPuzzle]:
        """Each level that the player has touched, the latest last."""
        query = puzzles.select().filter_by(player=player).order_by(puzzles.c.updated)
        with self._database.read() as connection:
            return {row.level: _saved(row) for row in connection.execute(query)}

    def dailies(self, player: str) -> dict[date, DailyResult]:
        """Each daily that the player has touched."""
        query = sa.select(*word_dailies.c['day', 'stars', 'started', 'updated']).filter_by(player=player)
        with self._database.read() as connection:
            return {row.day: DailyResult(row.stars, row.started, row.updated) for row in connection.execute(query)}


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    def rows(table: sa.Table, key: str) -> list[dict[str, Any]]:
        query = sa.select(*table.c[key, 'stars', 'places', 'moves', 'hints', 'updated']).filter_by(player=player)
        return [dict(row) for row in connection.execute(query.order_by(key)).mappings()]

    dailies = [row | {'day': row['day'].isoformat()} for row in rows(word_dailies, 'day')]
    return {'word_levels': rows(puzzles, 'level'), 'word_dailies': dailies}


def erase_player(connection: sa.Connection, player: str) -> None:
    for table in puzzles, word_dailies:
        connection.execute(table.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Where both have played: a level keeps the later position and the better stars, and a daily the better result."""
    for table, key, merit in (puzzles, 'level', _level_merit), (word_dailies, 'day', _daily_merit):
        own = {row[key]: row for row in connection.execute(table.select().filter_by(player=kept)).mappings()}
        for other in connection.execute(table.select().filter_by(player=absorbed)).mappings().all():
            if other[key] in own:
                both = own[other[key]], other
                chosen = max(both, key=merit)
                # A move number that neither had, so that an open tab of either is told that it is stale.
                merged = {'stars': max(row['stars'] for row in both), 'played': sum(row['played'] for row in both)}
                if table is word_dailies:  # a streak asks on which days it was begun and won
                    merged['started'] = min(row['started'] for row in both)
                    wins = [row['updated'] for row in both if row['stars'] >= WON]
                    merged['updated'] = min(wins, default=chosen['updated'])
                values = {**chosen, **merged, 'player': kept}
                connection.execute(table.update().filter_by(player=kept, **{key: other[key]}).values(values))
                connection.execute(table.delete().filter_by(player=absorbed, **{key: other[key]}))
        connection.execute(table.update().filter_by(player=absorbed).values(player=kept))


def _level_merit(row: sa.RowMapping) -> tuple[float, ...]:
    return (row['updated'],)


def _daily_merit(row: sa.RowMapping) -> tuple[float, ...]:
    return row['stars'], -row['moves'] if row['stars'] >= WON else 0, row['updated']


def _locate(player: str, key: PuzzleKey) -> tuple[sa.Table, dict[str, object]]:
    if isinstance(key, date):
        return word_dailies, {'player': player, 'day': key}
    return puzzles, {'player': player, 'level': key}


def _saved(row: sa.Row[Any]) -> SavedPuzzle:
    places = tuple((place[0], place[1]) if place else None for place in row.places)
    return SavedPuzzle(row.played, places, row.hints, row.stars, row.moves, Marks(*row.marks or ()))
