"""All of one player's runs at once: downloading, deleting and merging them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from engine.blocks import Rules
from engine.runs import MODES, PartyMode
from engine.store.runs import pruned_bests, runs

SPARE_ATTEMPTS = 1_000_000_000  # numbers that no run has, to hold runs while they are numbered anew

RunRow = sa.Row[*tuple[Any, ...]]


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    """The runs themselves may be very many, so `HistoryStore.batch` reads those."""
    return {'bests_without_a_run': _pruned_bests(connection, player)}


def erase_player(connection: sa.Connection, player: str) -> None:
    """The runs themselves go in batches, by `DeletionStore`."""
    connection.execute(pruned_bests.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Every run is kept. Where both played one series, the attempts are numbered anew."""
    other = runs.alias()
    shared = sa.select(runs.c.series).where(
        runs.c.player == absorbed, sa.exists().where(other.c.player == kept, other.c.series == runs.c.series)
    )
    query = sa.select(*runs.c['id', 'player', 'series', 'attempt', 'mode', 'ended', 'score', 'updated'])
    query = query.where(runs.c.player.in_([kept, absorbed]), runs.c.series.in_(shared.correlate(None)))
    query = query.where(runs.c.mode != PartyMode.name)  # `player_parties` has numbered those
    by_series = defaultdict(list)
    for row in connection.execute(query.order_by(runs.c.started, runs.c.id)):
        by_series[row.series].append(row)
    if changes := [change for rows in by_series.values() for change in _renumbered(rows)]:
        renumber(connection, changes)
    connection.execute(runs.update().filter_by(player=absorbed).values(player=kept))

    keep_bests(connection, kept, _pruned_bests(connection, absorbed))
    connection.execute(pruned_bests.delete().filter_by(player=absorbed))


def renumber(connection: sa.Connection, changes: list[dict[str, object]]) -> None:
    """Each change names a `run`, and gives its new `attempt`."""
    update = runs.update().where(runs.c.id == sa.bindparam('run'))
    connection.execute(update, [one | {'attempt': SPARE_ATTEMPTS + n} for n, one in enumerate(changes)])
    connection.execute(update, changes)


def keep_bests(connection: sa.Connection, player: str, bests: Mapping[Rules, int]) -> None:
    """Raise the player's bests to these, for which there may be no run."""
    known = _pruned_bests(connection, player)
    for rules, best in bests.items():
        if best > known.get(rules, 0):
            connection.execute(pruned_bests.delete().filter_by(player=player, rules=rules))
            connection.execute(pruned_bests.insert().values(player=player, rules=rules, best=best))


def _pruned_bests(connection: sa.Connection, player: str) -> dict[Rules, int]:
    return {row.rules: row.best for row in connection.execute(pruned_bests.select().filter_by(player=player))}


def _renumbered(rows: list[RunRow]) -> list[dict[str, object]]:
    """New attempt numbers for two players' runs of one series, given oldest first.

    A page resumes the highest attempt, so the run to carry on with goes last, and any other unfinished one is ended.
    A daily's ranked run is attempt 0: while it is unfinished, the others go below 0. Of two, a finished one stays
    ranked, then the one with the higher score, then the earlier.
    """
    is_daily = MODES[rows[0].mode].ranks_first_attempt
    both_ranked = [row for row in rows if is_daily and row.attempt == 0]
    ranked = max(both_ranked, key=lambda row: (row.ended, row.score), default=None)
    if ranked and not ranked.ended:
        last, first_number = ranked, 1 - len(rows)
    else:
        last = max((row for row in rows if row is not ranked), key=lambda row: (not row.ended, row.updated))
        first_number = 1 if is_daily and not ranked else 0  # pruning took the ranked run, and practice stays practice
    ordered = sorted(rows, key=lambda row: (row is last, row is not ranked))
    return [
        {'run': row.id, 'attempt': number, 'ended': row.ended or row is not last}
        for number, row in enumerate(ordered, start=first_number)
    ]
