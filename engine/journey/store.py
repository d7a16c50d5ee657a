"""Each player's best stars in each level of the Journey. They outlive the tries that earned them."""

import sqlalchemy as sa

from engine.store.database import Database
from engine.store.schema import metadata

journey_stars = sa.Table(
    'journey_stars',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('level', sa.Integer, primary_key=True),
    sa.Column('stars', sa.SmallInteger, nullable=False),
    sa.Column('first_won', sa.Double, nullable=False),
    sqlite_with_rowid=False,
)

_WINS = (
    sa.select(*journey_stars.c['level', 'stars', 'first_won'])
    .where(journey_stars.c.player == sa.bindparam('player'))
    .order_by(journey_stars.c.first_won, journey_stars.c.level)
)


class StarStore:
    """Reads stars. `RunStore` writes them, in the transaction of the winning move."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player: str) -> dict[int, int]:
        with self._database.read() as connection:
            return {level: stars for level, stars, _ in connection.execute(_WINS, {'player': player})}

    def award(self, connection: sa.Connection, player: str, level: int, stars: int, now: float) -> None:
        """Raise a level's stars to these."""
        row = self._database.upsert(journey_stars).values(player=player, level=level, stars=stars, first_won=now)
        is_better = journey_stars.c.stars < stars
        connection.execute(
            row.on_conflict_do_update(index_elements=['player', 'level'], set_={'stars': stars}, where=is_better)
        )


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    return {'journey_levels': [dict(row) for row in connection.execute(_WINS, {'player': player}).mappings()]}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(journey_stars.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """A level that both have won keeps the higher stars, and the earlier win."""
    merged: dict[int, dict[str, float]] = {}
    for player in kept, absorbed:
        for level, stars, first_won in connection.execute(_WINS, {'player': player}).all():
            other = merged.get(level, {'stars': stars, 'first_won': first_won})
            merged[level] = {'stars': max(stars, other['stars']), 'first_won': min(first_won, other['first_won'])}
        erase_player(connection, player)
    if merged:
        rows = [{'player': kept, 'level': level, **win} for level, win in merged.items()]
        connection.execute(journey_stars.insert(), rows)
