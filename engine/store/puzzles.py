"""Each player's position and best result in each level of Word blocks."""

from typing import NamedTuple

import sqlalchemy as sa

from engine.store.database import Database
from engine.store.errors import ConflictError
from engine.store.schema import metadata

puzzles = sa.Table(
    'puzzles',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('level', sa.Integer, primary_key=True),
    sa.Column('played', sa.Integer, nullable=False),
    sa.Column('places', sa.JSON, nullable=False),
    sa.Column('hints', sa.Integer, nullable=False),
    sa.Column('stars', sa.Integer, nullable=False),
    sa.Column('updated', sa.Double, nullable=False),
)


class SavedPuzzle(NamedTuple):
    played: int
    """The number of changes so far. A restart counts as one, so it only ever grows."""
    places: tuple[tuple[int, int] | None, ...]
    hints: int
    stars: int


class PuzzleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, player: str, level: int, saved: SavedPuzzle, now: float) -> None:
        """Raises `ConflictError` unless this is the change that follows the stored one."""
        values = saved._asdict() | {'updated': now}
        with self._database.write() as connection:
            if saved.played == 1:
                connection.execute(puzzles.insert(), values | {'player': player, 'level': level})
                return
            previous = puzzles.update().filter_by(player=player, level=level, played=saved.played - 1)
            if not connection.execute(previous.values(values)).rowcount:
                raise ConflictError

    def get(self, player: str, level: int) -> SavedPuzzle | None:
        with self._database.read() as connection:
            row = connection.execute(puzzles.select().filter_by(player=player, level=level)).first()
        if row is None:
            return None
        places = tuple((place[0], place[1]) if place else None for place in row.places)
        return SavedPuzzle(row.played, places, row.hints, row.stars)

    def stars(self, player: str) -> dict[int, int]:
        """The best result in each level that the player has touched, the latest last."""
        query = sa.select(puzzles.c.level, puzzles.c.stars).filter_by(player=player).order_by(puzzles.c.updated)
        with self._database.read() as connection:
            return {row.level: row.stars for row in connection.execute(query)}
