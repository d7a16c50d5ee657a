"""All of one player's runs at once: downloading, deleting and merging them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from engine.blocks import Rules
from engine.party.mode import PartyMode
from engine.runs.attempts import Attempt, renumbered
from engine.runs.modes import MODES
from engine.runs.store import ATTEMPTS, pruned_bests, put_in_order, runs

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
    query = ATTEMPTS.add_columns(runs.c.mode, runs.c.series)
    query = query.where(runs.c.player.in_([kept, absorbed]), runs.c.series.in_(shared.correlate(None)))
    query = query.where(runs.c.mode != PartyMode.name)  # `engine.party.player_store` has numbered those
    by_series, ranking = defaultdict(list), set()
    for *attempt, mode, series in connection.execute(query):
        by_series[series].append(Attempt(*attempt))
        if MODES[mode].ranks_first_attempt:
            ranking.add(series)
    ordered = [run for series, both in by_series.items() for run in renumbered(both, ranks=series in ranking)]
    put_in_order(connection, ordered)
    connection.execute(runs.update().filter_by(player=absorbed).values(player=kept))

    keep_bests(connection, kept, _pruned_bests(connection, absorbed))
    connection.execute(pruned_bests.delete().filter_by(player=absorbed))


def keep_bests(connection: sa.Connection, player: str, bests: Mapping[Rules, int]) -> None:
    """Raise the player's bests to these, for which there may be no run."""
    known = _pruned_bests(connection, player)
    for rules, best in bests.items():
        if best > known.get(rules, 0):
            connection.execute(pruned_bests.delete().filter_by(player=player, rules=rules))
            connection.execute(pruned_bests.insert().values(player=player, rules=rules, best=best))


def _pruned_bests(connection: sa.Connection, player: str) -> dict[Rules, int]:
    return {row.rules: row.best for row in connection.execute(pruned_bests.select().filter_by(player=player))}
