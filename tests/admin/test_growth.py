"""What runs again and again reads no more of a site with a long history than of a new one."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
import sqlalchemy as sa

from engine.admin import service as admin_service
from engine.admin.pruning import hourly_pruning
from engine.admin.store import log
from engine.calendar import start_of
from engine.groups.store import groups, members
from engine.leaderboard import report_store
from engine.leaderboard.store import entries
from engine.party.store import parties
from engine.players.hidden_name_store import hidden_group_names, hidden_names
from engine.players.name_store import names
from engine.runs.store import runs
from tests.support import games

HISTORY = 2000  # rows in each table


@pytest.fixture
def old_site(services, monkeypatch):
    """Today has one of everything. The last 25 days have many ranked runs, entries, reports and parties."""
    monkeypatch.setattr(report_store, 'LAST_REPORTED', 5)
    today = services.calendar.today()
    games.post(services, 'ada', 'Ada')
    services.parties.open('ada', 'Ada')
    services.admin.use_link('boss', services.admin.new_link())
    with services.database.write() as connection:
        run, entry, party = (connection.execute(table.select()).one()._asdict() for table in (runs, entries, parties))
        rows = {table: [] for table in (runs, entries, report_store.reports, parties, log)}
        for number in range(HISTORY):
            day, player = today - timedelta(1 + number % 25), f'player {number}'
            then, entry_id = start_of(day), 100 + number
            rows[runs].append(run | {'id': player, 'player': player, 'started': then, 'updated': then})
            rows[entries].append(entry | {'id': entry_id, 'player': player, 'day': day})
            rows[report_store.reports].append({'entry': entry_id, 'player': player, 'made': then})
            rows[parties].append(party | {'code': player, 'opened': start_of(today) - 1, 'host_seen': then})
            rows[log].append({'at': then, 'operator': 'boss', 'action': 'hid'})
        for table, values in rows.items():
            connection.execute(table.insert(), values)
        if not services.database.is_sqlite:  # as autovacuum does
            connection.exec_driver_sql('ANALYZE')
    return services


@contextmanager
def reading_little(database):
    """Runs each statement of the block once more, and fails if any does work of the order of the history."""
    statements = []

    def note(connection, cursor, statement, values, context, many):
        statements.append((statement, values))

    sa.event.listen(database._engine, 'before_cursor_execute', note)
    yield
    sa.event.remove(database._engine, 'before_cursor_execute', note)
    assert len(statements) > 3
    with database.write() as connection:
        # SQLite takes several steps for a row.
        work, most = (_steps, 2 * HISTORY) if database.is_sqlite else (_rows, HISTORY / 3)
        queries = [one for one in statements if one[0].startswith(('SELECT', 'DELETE', 'UPDATE'))]
        done = [(query, work(connection, query, values)) for query, values in queries]
    assert [(query, count) for query, count in done if count > most] == []
    assert sum(count for _, count in done) < 2 * most


def _steps(connection, query, values):
    steps, sqlite = [], connection.connection.driver_connection
    sqlite.set_progress_handler(lambda: steps.append(1), 1)
    sqlite.execute(query, values).fetchall()
    sqlite.set_progress_handler(None, 1)
    return len(steps)


def _rows(connection, query, values):
    def read(node):
        rows = sum(count for name, count in node.items() if name == 'Actual Rows' or name.startswith('Rows Removed'))
        return max([rows * node['Actual Loops'], *map(read, node.get('Plans', ()))])

    return read(connection.exec_driver_sql(f'EXPLAIN (ANALYZE, FORMAT JSON) {query}', values).scalar()[0]['Plan'])


def test_the_operators_page_reads_today_and_its_lists(old_site):
    old_site.admin.read('boss')
    games.post(old_site, 'bo', 'Bo')
    with reading_little(old_site.database):
        state = old_site.admin.read('boss')
    assert [day.games for day in state.activity[-2:]] == [HISTORY // 25, 2]
    assert (len(state.reported), len(state.parties), len(state.entries)) == (5, 1, 2)


def test_finding_a_group_reads_only_those_that_it_shows(old_site, monkeypatch):
    monkeypatch.setattr(admin_service, 'LISTED', 10)
    monkeypatch.setattr(admin_service, 'GROUPS_LISTED', 3)
    newest, then = old_site.groups.create('ada', 'Ada', 'Owls'), old_site.calendar.today() - timedelta(1)
    with old_site.database.write() as connection:
        group, member = (connection.execute(table.select()).one()._asdict() for table in (groups, members))
        players = [f'player {number}' for number in range(HISTORY)]
        for table, row_of in (
            (groups, lambda one: group | {'id': one, 'invitation': one, 'name': f'Club of {one}'}),
            (members, lambda one: member | {'group_id': one, 'player': one, 'joined': then}),
            (names, lambda one: {'player': one, 'name': one}),
            (hidden_names, lambda one: {'player': one, 'name': 'Meanie'}),
            (hidden_group_names, lambda one: {'group_id': one, 'name': 'Meanies'}),
        ):
            connection.execute(table.insert(), list(map(row_of, players)))
        connection.execute(report_store.reports.update().values(dismissed_name='Ada'))
        if not old_site.database.is_sqlite:
            connection.exec_driver_sql('ANALYZE')
    old_site.admin.read('boss')
    for search, count in (('', 3), ('club', 3), (newest.invitation, 1)):
        with reading_little(old_site.database):
            assert len(old_site.admin.read('boss', search).groups) == count


def test_the_chart_counts_a_day_again_once_it_is_over(services, clock):
    services.admin.use_link('boss', services.admin.new_link())
    services.admin.read('boss')
    games.post(services, 'ada', 'Ada')
    clock.utc = '2026-12-26T00:01'
    assert [day.games for day in services.admin.read('boss').activity[-2:]] == [1, 0]


def test_pruning_reads_only_what_it_deletes(old_site, clock):
    clock.utc = '2026-12-01T12:00'
    games.finish(old_site, old_site.runs.free('ada', 'classic'))
    old_site.parties.open('bo', 'Bo')
    clock.utc = '2026-12-25T12:00'
    with reading_little(old_site.database):
        assert sum(hourly_pruning(old_site.database, old_site.calendar, 2)) == 2
