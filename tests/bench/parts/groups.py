"""Opening a group of 100 with a year of history beside a new one of five, and a move with groups and without."""

import tempfile
import time
from datetime import date, timedelta
from statistics import median

from engine.calendar import daily_seed, start_of
from engine.runs.run import new_run_id
from engine.runs.store import runs
from engine.word_play.store import word_dailies
from tests.bench.rig import report
from tests.support import games
from tests.support.hosts import postgres
from tests.support.hosts.server import NOON, Server

SUNDAY = date(2026, 12, 27)  # the week is then at its fullest


def store_days(services, player, days):
    """Both dailies, finished on each day."""
    position = services.runs.daily(player).game.model_dump_json()
    same = {'player': player, 'played': 1}
    run = {
        'attempt': 0,
        'mode': 'daily',
        'rules': 'classic',
        'began': 0,
        'assisted': False,
        'ended': True,
        'position': position,
    }
    dated = [same | {'day': day, 'started': start_of(day), 'updated': start_of(day)} for day in days]
    ranked = [
        row
        | run
        | {'id': new_run_id(), 'series': daily_seed(row['day']), 'seed': '', 'score': hash((player, row['day'])) % 3000}
        for row in dated
    ]
    with services.database.write() as connection:
        connection.execute(runs.insert(), ranked)
        connection.execute(
            word_dailies.insert(), [row | {'places': [], 'hints': 0, 'stars': 3, 'moves': 9} for row in dated]
        )


def make_group(server, size, age):
    """Its address, and its owner's cookie. The owner has not played, so the page reads no real position."""
    services, cookie = server.services, server.get('/rules')[1]['set-cookie'].partition(';')[0]
    server.set_clock(f'{SUNDAY - timedelta(age)}T12:00')
    group = services.groups.create(cookie.partition('=')[2].rpartition('.')[0], 'Owner', 'Bench')
    for number in range(1, size):
        services.groups.join(f'{group.id}-{number}', group.invitation, f'Member {number}')
        store_days(services, f'{group.id}-{number}', [SUNDAY - timedelta(back) for back in range(age + 1)])
    server.set_clock(f'{SUNDAY}T12:00')
    services.group_tables.settle_all()  # as a year of visits would have
    return f'/groups/{group.id}', cookie


def milliseconds(call):
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)


def open_page(server, path, cookie):
    status, _, page = server.get(path, Cookie=cookie)
    assert (status, 'data-member' in page) == (200, True)


def move_cost(services, player):
    run, times = services.runs.daily(player), []
    for move in games.good_moves(run.game.seed, 200):
        started = time.process_time()
        run = games.play(services, run, [move])
        times.append(1000 * (time.process_time() - started))
    return median(times)


def measure(store, **environment):
    limits = '{"OWN_CONNECT_SECONDS": 0, "CONNECT_SECONDS": 0}'  # these pages never connect
    with tempfile.TemporaryDirectory() as folder, Server(folder, LIMITS=limits, **environment) as server:
        groups = make_group(server, 5, 0), make_group(server, 100, 365)
        if store == 'PostgreSQL':
            with server.services.database.write() as connection:
                connection.exec_driver_sql('ANALYZE')
        rounds = [[milliseconds(lambda group=group: open_page(server, *group)) for group in groups] for _ in range(40)]
        small, large = map(median, zip(*rounds, strict=True))
        report(f'{store}, first HTML', f'{large:.1f} ms for 100, {small:.1f} ms for five; ratio {large / small:.2f}')
        server.set_clock(NOON)
        for _ in range(20):
            server.services.groups.create('joiner', 'Joiner', 'Bench')
        alone, joined = (move_cost(server.services, player) for player in ('loner', 'joiner'))
        report(f'{store}, CPU to commit a move', f'{joined:.3f} ms in 20 groups, {alone:.3f} ms in none')


def main():
    measure('SQLite')
    with postgres.Cluster() as cluster:
        measure('PostgreSQL', DATABASE_URL=cluster.new_database())
