"""All of one player's leaderboard entries at once: renaming, downloading, deleting and merging them."""

from collections import Counter
from datetime import date

import sqlalchemy as sa

from engine.calendar import start_of
from engine.leaderboard import report_store
from engine.leaderboard.store import SHOWN_NAME, entries, tallies
from engine.runs.store import runs


def last_name_used(connection: sa.Connection, player: str) -> tuple[float, str] | None:
    """An entry has no time of its own, so it takes its run's, or else its day's."""
    posted = sa.select(entries.c.name, runs.c.updated, entries.c.day).outerjoin(runs, runs.c.id == entries.c.run)
    posted = posted.where(entries.c.player == player, entries.c.name != '')
    row = connection.execute(posted.order_by(entries.c.day.desc(), entries.c.extra).limit(1)).first()
    return (row.updated or start_of(row.day), row.name) if row else None


def rename_player(connection: sa.Connection, player: str, name: str, since: date) -> None:
    renamed = sa.and_(entries.c.player == player, entries.c.day >= since, entries.c.name != '')
    report_store.dismiss(connection, renamed & (SHOWN_NAME == ''))  # hiding the old name has dealt with these reports
    connection.execute(entries.update().where(renamed).values(name=name))


def days_posted(connection: sa.Connection, player: str) -> list[date]:
    return list(connection.scalars(sa.select(entries.c.day).filter_by(player=player).distinct()))


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    query = sa.select(*entries.c['day', 'run', 'name', 'score', 'removed']).where(entries.c.player == player)
    rows = connection.execute(query.order_by(entries.c.day, entries.c.extra))
    return {'entries': [row._asdict() | {'day': row.day.isoformat()} for row in rows]}


def erase_player(connection: sa.Connection, player: str) -> None:
    gone = connection.execute(
        entries.delete().filter_by(player=player).returning(*entries.c['day', 'score', 'removed'])
    )
    if counted := [{'of_day': row.day, 'of_score': row.score} for row in gone if not row.removed]:
        tally = tallies.update().filter_by(day=sa.bindparam('of_day'), score=sa.bindparam('of_score'))
        connection.execute(tally.values(entries=tallies.c.entries - 1), counted)


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Every entry stays on its leaderboard. Of two on one day, that of the ranked run gets `extra` 0."""
    days = [sa.select(entries.c.day).filter_by(player=player).correlate(None) for player in (kept, absorbed)]
    is_ranked = sa.exists().where(runs.c.id == entries.c.run, runs.c.attempt == 0)
    query = sa.select(entries.c.id, entries.c.day).where(
        entries.c.player.in_([kept, absorbed]), entries.c.day.in_(sa.intersect(*days))
    )
    taken: Counter[date] = Counter()
    changes = []
    for entry_id, day in connection.execute(query.order_by(is_ranked.desc(), entries.c.score.desc(), entries.c.id)):
        changes.append({'entry': entry_id, 'extra': taken[day]})
        taken[day] += 1
    if changes:
        update = entries.update().where(entries.c.id == sa.bindparam('entry'))
        # Negative numbers first, since the unique constraint is checked after each row.
        connection.execute(update, [change | {'extra': -1 - change['extra']} for change in changes])
        connection.execute(update, changes)
    connection.execute(entries.update().filter_by(player=absorbed).values(player=kept))
