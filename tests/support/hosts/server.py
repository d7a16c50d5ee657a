"""A real server in a process of its own, on loopback."""

import os
import socket
import subprocess
import time
import urllib.error
import urllib.request
from datetime import datetime
from pathlib import Path

from engine.calendar import Calendar
from engine.daily.mode import DailyMode
from engine.runs.modes import FreeMode
from engine.runs.run import new_run_id
from engine.runs.store import RunStore
from engine.services import Services
from engine.store.database import Database
from tests.support.hosts.forks import ROOT, clean_environment, start_python
from ui import paths

LIBRARIES = ('nicegui', 'engine.services', 'engine.store.postgres', 'uvicorn.protocols.websockets.wsproto_impl')
GAME = (*LIBRARIES, 'ui.cli', 'ui.launch')
NOON = '2026-12-25T12:00'
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def wait_for(condition, what, seconds=60):
    """The first true value of a condition."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f'gave up waiting for {what}'
        time.sleep(0.02)
    return value


def free_port():
    """It is left in TIME_WAIT, so for a minute the system assigns it to nobody else. A server can still bind it."""
    with socket.create_server(('127.0.0.1', 0)) as probe, socket.create_connection(probe.getsockname()) as caller:
        probe.accept()[0].close()
        caller.recv(1)
        return probe.getsockname()[1]


def timestamp(utc):
    return datetime.fromisoformat(f'{utc}+00:00').timestamp()


class Server:
    """It runs `tests/launcher.py` in a fork, or else the given command from cold."""

    def __init__(self, folder, *, command=None, cwd=ROOT, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f'http://127.0.0.1:{self.port}'
        self.process = None
        self._cwd = cwd
        self._clock = self.folder / 'clock'
        self._command = command
        self._environment = {'PORT': str(self.port), 'EIGHTFOLD_DATA_DIR': str(self.folder)} | environment
        self._services = None
        self.set_clock(NOON)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        if self._services:
            self._services.database.close()

    def spawn(self):
        with (self.folder / 'log').open('a') as log, Path(os.devnull).open() as nothing:
            options = {'cwd': self._cwd, 'stdin': nothing, 'stdout': log, 'stderr': log}
            if self._command:
                self.process = subprocess.Popen(self._command, env=clean_environment(**self._environment), **options)
            else:
                imports = LIBRARIES if 'LIMITS' in self._environment else GAME  # a module may read a limit as it loads
                arguments = ['-m', 'tests.launcher', str(self._clock)]
                self.process = start_python(arguments, imports=imports, environment=self._environment, **options)
        return self

    def start(self):
        if self.process is None or self.process.poll() is not None:
            self.spawn()

        def answers():
            assert self.process.poll() is None, f'the server ended:\n{self.log}'
            return self.get('/healthz')[0] == 200

        wait_for(answers, 'the server to start')
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def get(self, path, **headers):
        """Status, headers and text; a status of 0 if nothing answers."""
        headers = {name.replace('_', '-'): value for name, value in headers.items()}
        try:
            with DIRECT.open(urllib.request.Request(self.url + path, headers=headers), timeout=30) as response:
                return response.status, response.headers, response.read().decode(errors='replace')
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.headers, error.read().decode()
        except OSError:
            return 0, {}, ''

    def set_clock(self, utc):
        draft = self._clock.with_suffix('.new')
        draft.write_text(str(timestamp(utc)))
        draft.replace(self._clock)

    @property
    def log(self):
        return (self.folder / 'log').read_text()

    @property
    def services(self):
        """The test's own way into the server's store."""
        if self._services is None:
            database = Database.open(self._environment.get('DATABASE_URL'), self.folder)
            self._services = Services(database, Calendar(lambda: float(self._clock.read_text())))
        return self._services

    @property
    def runs(self):
        return RunStore(self.services.database)

    def set_position(self, player, game, *, daily=False):
        """Store a run that stands at a set position, and return the path that resumes it."""
        calendar = self.services.calendar
        run = (DailyMode(calendar.today()) if daily else FreeMode(game.rules, new_run_id())).new_run(player)
        game = game.model_copy(update={'seed': run.game.seed})
        run = run.model_copy(update={'game': game, 'start': game})
        self.runs.save(run, run, None, calendar.now())
        return '/' if daily else paths.series(run)
