"""Each player's one name."""

from datetime import date

import sqlalchemy as sa

from engine.calendar import start_of
from engine.challenges.store import challenges
from engine.leaderboard import report_store
from engine.leaderboard.store import SHOWN_NAME, entries
from engine.party.store import seats
from engine.players import hidden_name_store
from engine.runs.store import runs
from engine.store.database import Database
from engine.store.schema import metadata

names = sa.Table(
    'names',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('name', sa.Text, nullable=False),
)


class NameStore:
    """A player who has chosen no name yet has the last one that they typed anywhere."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, player: str) -> str:
        """Empty if an operator has hidden it."""
        with self._database.read() as connection:
            chosen = _chosen(connection, player)
            name = _last_used(connection, player) if chosen is None else chosen
            return '' if hidden_name_store.is_hidden(connection, player, name) else name

    def is_refused(self, player: str, name: str) -> bool:
        with self._database.read() as connection:
            return hidden_name_store.is_refused(connection, player, name)

    def set(self, player: str, name: str, *, entries_from: date) -> bool:
        """Whether that changed anything."""
        row = self._database.upsert(names).values(player=player, name=name)
        renamed = sa.and_(entries.c.player == player, entries.c.day >= entries_from, entries.c.name != '')
        with self._database.write() as connection:
            if not name and hidden_name_store.is_hidden(connection, player, _chosen(connection, player) or ''):
                return False  # it already reads as no name, and the operator may yet put it back
            is_allowed_again = hidden_name_store.choose_again(connection, player, name)
            if _chosen(connection, player) == name and not is_allowed_again:
                return False
            connection.execute(row.on_conflict_do_update(index_elements=['player'], set_={'name': name}))
            report_store.dismiss(connection, renamed & (SHOWN_NAME == ''))  # hiding the old name has answered them
            connection.execute(entries.update().where(renamed).values(name=name))
        return True


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    return {'name': _chosen(connection, player)}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(names.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """The device that made the code keeps its name, if it has one."""
    if not _chosen(connection, kept) and _chosen(connection, absorbed) is not None:
        erase_player(connection, kept)
        connection.execute(names.update().filter_by(player=absorbed).values(player=kept))
    erase_player(connection, absorbed)


def _chosen(connection: sa.Connection, player: str) -> str | None:
    name: str | None = connection.scalar(sa.select(names.c.name).filter_by(player=player))
    return name


def _last_used(connection: sa.Connection, player: str) -> str:
    """An entry has no time of its own, so it takes its run's, or else its day's."""
    posted = sa.select(entries.c.name, runs.c.updated, entries.c.day).outerjoin(runs, runs.c.id == entries.c.run)
    posted = posted.where(entries.c.player == player, entries.c.name != '').order_by(
        entries.c.day.desc(), entries.c.extra
    )
    seated = sa.select(seats.c.joined, seats.c.name).filter_by(player=player).order_by(seats.c.joined.desc())
    signed = sa.select(runs.c.updated, challenges.c.name).join(challenges)
    signed = signed.where(challenges.c.sender == player, challenges.c.name != '').order_by(runs.c.updated.desc())
    used = [(row.updated or start_of(row.day), row.name) for row in connection.execute(posted.limit(1))]
    used += [(moment, name) for query in (seated, signed) for moment, name in connection.execute(query.limit(1))]
    return str(max(used)[1]) if used else ''
