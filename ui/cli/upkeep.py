"""The operator's commands: `eightfold entries` and `eightfold prune`."""

from datetime import datetime
from typing import Annotated

import typer

from engine.calendar import DAY, Calendar
from ui.cli.options import DataDir, opened_store
from ui.cli.terminal import fail

entries = typer.Typer(help='List and remove entries on the daily leaderboard.')


@entries.command('list')
def list_entries(
    context: typer.Context,
    day: Annotated[datetime | None, typer.Option(formats=['%Y-%m-%d'], help='The default is today, in UTC.')] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help='At most this many, from the top.')] = 1000,
    data_dir: DataDir = None,
) -> None:
    """Print a day's entries: id, score and name, and how often a name was reported."""
    from engine.leaderboard.report_store import ReportStore
    from engine.leaderboard.store import EntryStore

    date = day.date() if day else Calendar().today()
    with opened_store(context, data_dir) as database:
        listed = EntryStore(database).top(date, limit)
        reports = {entry.id: entry.reports for entry in ReportStore(database).reported(10**9, date)}
    typer.echo(f'{"id":>8} {"score":>9}  name, on {date}' if listed else f'No entries on {date}.')
    for entry in listed:
        reported = f'  [reported: {reports[entry.id]}]' if entry.id in reports else ''
        typer.echo(f'{entry.id:>8} {entry.score:>9}  {entry.name}{reported}')


@entries.command('remove')
def remove_entry(
    context: typer.Context,
    entry_id: Annotated[int, typer.Argument(metavar='ID', min=1, max=2**31 - 1, help='From `entries list`.')],
    data_dir: DataDir = None,
) -> None:
    """Take an entry off the leaderboard, and hide its name everywhere. Its player cannot post again that day."""
    from engine.services import Services

    with opened_store(context, data_dir) as database:
        entry = Services(database, Calendar()).admin.remove_entry(entry_id)
    if entry is None:
        fail(f'there is no entry {entry_id}')
    typer.echo(f'Removed {entry.name} ({entry.score:,} on {entry.day}).')


def prune(
    context: typer.Context,
    older_than: Annotated[int, typer.Option(min=2, max=100_000, metavar='DAYS', help='Days since the last move.')],
    ranked: Annotated[
        bool, typer.Option('--ranked', help='Ranked runs too: streaks, replays and parties’ results go with them.')
    ] = False,
    yes: Annotated[bool, typer.Option('--yes', help='Delete them. Without it, they are only counted.')] = False,
    data_dir: DataDir = None,
) -> None:
    """Delete old 8×8 runs, and old parties with no results. Leaderboard entries and Word blocks progress stay."""
    from engine.admin.pruning import OldRuns
    from engine.party.store import PartyStore
    from engine.services import Services

    moment = Calendar().now() - older_than * DAY.total_seconds()
    with opened_store(context, data_dir) as database:
        runs, parties = OldRuns(database), PartyStore(database)
        if yes:
            Services(database, Calendar()).group_tables.settle_all()
            count = parties.prune(moment, results_too=ranked)  # first, since it keeps the points of the others' runs
            typer.echo(f'Runs deleted: {runs.prune(moment, ranked_too=ranked):,}')
            if count:
                typer.echo(f'Parties deleted: {count:,}')
        else:
            count = len(runs.untouched_since(moment, ranked_too=ranked))
            typer.echo(f'Runs to delete: {count:,}. Add --yes to delete them.')
            if count := parties.count_older(moment, results_too=ranked):
                typer.echo(f'Parties to delete: {count:,}')
