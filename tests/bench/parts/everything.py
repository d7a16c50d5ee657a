"""The CPU of each page and command, in turns with the release, for a new player and for ten times a usual history.

The release makes the store, and today's code migrates a copy. So both sides have the same players and addresses.
Left out: the builds, which take minutes, `restore`, which the release lacks, and `retire-secret`. It needs Linux.
"""

import asyncio
import json
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from engine.calendar import Calendar
from engine.journey.level import LEVELS
from engine.services import Services
from engine.store.database import FILE_NAME, Database
from tests.bench.rig import RELEASE, report, serving, source, wait_until_idle
from tests.support.hosts.forks import ROOT, clean_environment
from tests.support.hosts.wire import Wire, run
from tests.support.journey_map import award_stars
from tests.support.pictures.screenshots import Scene
from ui import paths
from ui.server.http.cookie import operator_cookie

SIDES = 'eightfold', 'release'
PLAYERS = {'new': 0, '10×': 10}  # times a usual history
OPENINGS = 5
NEW_PAGES = {'Journey map': (paths.JOURNEY, paths.WORDS)}  # each beside the release's page that is most like it
FILES = '.json', '.csv'
COMMANDS = (
    '--version',
    'simulate --games 2 --max-moves 50',
    'solve tests/data/positions/dead-end.txt',
    'read {picture}',
    'pack check --prove 0 --jobs 1',
    'pack export',
    'drills check --prove 1 --jobs 1',
    'drills export',
)
PLAYERS_COMMANDS = (
    'replay {store}/download.json',
    'review {store}/record.json',
    'entries list',
    'prune --older-than 30',
    'admin',
    'backup {store}/backup.db',
)


def python(side, *arguments, **environment):
    """What it prints, and the milliseconds of CPU that it takes."""
    code, before = source(side), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = clean_environment(PYTHONPATH=str(code), **environment)
    done = subprocess.run(
        [sys.executable, *arguments], cwd=code, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, f'{side}, {arguments}: {done.stderr}'
    return done.stdout, 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def copy_store(folder, to):
    to.mkdir(parents=True)
    with closing(sqlite3.connect(folder / FILE_NAME)) as store, closing(sqlite3.connect(to / FILE_NAME)) as copy:
        store.backup(copy)
    return to


def migrate(folder, player):
    """Leave the store as today's code would have made it. Returns the player's cookie as an operator."""
    with closing(Database.open(None, folder)) as database:
        services = Services(database, Calendar())
        services.group_tables.settle_all()
        return operator_cookie(services.admin.use_link(player, services.admin.new_link()))


def win_journey(folder, player):
    with closing(Database.open(None, folder)) as database:
        award_stars(database, player, dict.fromkeys(range(1, LEVELS + 1), 2))


def cpu_milliseconds(server):
    """From the process's own clock, as `clock_getcpuclockid` names it: psutil counts in steps of 10 ms."""
    return 1000 * time.clock_gettime(~server.process.pid << 3 | 2)


async def open_once(server, address, cookies):
    """The CPU for the first HTML, the handshake and what follows it at once."""
    async with Wire(server.url) as page:
        page._http.cookie_jar.update_cookies(dict(cookie.split('=', 1) for cookie in cookies))
        page._http._raise_for_status = True
        before = cpu_milliseconds(server)
        if address.endswith(FILES):
            async with page._http.get(server.url + address) as response:
                await response.read()
        else:
            await page.open(address)
            await asyncio.sleep(0.02)
        return cpu_milliseconds(server) - before


async def time_page(servers, addresses, cookies):
    """The least, since a collection or the end of an earlier page falls on some openings."""
    sides = list(zip(servers, addresses, strict=True))
    rounds = [[await open_once(server, address, cookies) for server, address in sides] for _ in range(OPENINGS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def time_pages(folder):
    """It leaves a store for each side and player in the folder, with that player's files."""
    with serving('release') as release:
        cookies, addresses = {}, {}
        for name, times in PLAYERS.items():
            cookie = release.get('/rules')[1]['set-cookie'].partition(';')[0]
            player = cookie.partition('=')[2].rpartition('.')[0]
            history = ROOT / 'tests/bench/history.py'
            addresses[name] = json.loads(python('release', '-P', history, release.folder, player, str(times))[0])
            release.get(addresses[name]['group'], Cookie=cookie)  # settles its past weeks
            files = {file: release.get(addresses[name][file], Cookie=cookie)[2] for file in ('download', 'record')}
            for side in SIDES:
                store = copy_store(release.folder, folder / side / name)
                for file, text in files.items():
                    (store / f'{file}.json').write_text(text)
            migrate(folder / 'eightfold' / name, player)
            cookies[name] = player, cookie
        served, journey_player = copy_store(release.folder, folder / 'served'), cookies['10×'][0]
        cookies = {name: (cookie, migrate(served, player)) for name, (player, cookie) in cookies.items()}
        win_journey(served, journey_player)
        with serving('eightfold', EIGHTFOLD_DATA_DIR=str(served)) as today:
            for server in (today, release):
                wait_until_idle(server)
            pairs = {
                name: {page: (path, path) for page, path in addresses[name].items()} | NEW_PAGES for name in PLAYERS
            }
            return {
                f'{page}, {name}': run(time_page((today, release), pair, cookies[name]))
                for name in PLAYERS
                for page, pair in pairs[name].items()
            }


def time_commands(folder):
    def time_command(side, command, name):
        store = folder / side / name
        words = [word.format(store=store, picture=picture) for word in command.split()]
        return python(side, 'app.py', *words, EIGHTFOLD_DATA_DIR=str(store))[1]

    def title(command):
        return ' '.join(word for word in command.split() if word.isalpha()) or command

    picture = folder / 'screenshot.png'
    Scene.at_random(0).draw().save(picture)
    for side in SIDES:
        python(side, '-m', 'compileall', '-q', 'engine', 'ui')
    cases = [(title(command), command, 'new') for command in COMMANDS]
    cases += [(f'{title(command)}, {name}', command, name) for name in PLAYERS for command in PLAYERS_COMMANDS]
    return {label: [time_command(side, command, name) for side in SIDES] for label, command, name in cases}


def report_worst_first(kind, times):
    print(f'  {kind}: ms of CPU today, in {RELEASE}, and the ratio', flush=True)
    for label, (today, release) in sorted(times.items(), key=lambda pair: pair[1][1] / pair[1][0]):
        report(label, f'{today:7.1f} {release:7.1f} {today / release:5.2f}')


def main():
    with tempfile.TemporaryDirectory() as folder:
        report_worst_first('Pages', time_pages(Path(folder)))
        report_worst_first('Commands', time_commands(Path(folder)))
