"""What the benchmarks share: the servers, their players, and reading a process."""

import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import psutil

from tests.support.games import good_moves
from tests.support.hosts.forks import ROOT
from tests.support.hosts.server import Server, wait_for
from tests.support.hosts.wire import Bot, Wire

RELEASE = 'e1c400a'


class PlainBot(Wire):
    """A player of the baseline."""

    async def open(self, path='/'):
        await super().open(path)
        self._root, self._score = self.find('data-testid', 'game'), self.find('data-testid', 'score')
        return self

    async def play(self, move):
        before, score = self.received, self.elements[self._score]['text']
        await self.emit(self._root, move)
        await self.until(lambda: self.elements[self._score]['text'] != score)
        # The board is rebuilt in a task, so it may follow the score in a message of its own.
        await self.until(lambda: self.received > before + 2000)
        self.elements = {number: self.elements[number] for number in (self._root, self._score)}


class FloorBot(Wire):
    """A player of the floor."""

    async def play(self, move):
        number = self.find('data-moves')
        before = self.elements[number]['props']['data-moves']
        await self.emit(number, move)
        await self.until(lambda: self.elements[number]['props']['data-moves'] > before)


SIDES = {
    'eightfold': (['app.py', '--no-browser'], Bot),
    'baseline': (['-m', 'tests.bench.baseline'], PlainBot),
}
SERVERS = SIDES | {'floor': (['-m', 'tests.bench.floor'], FloorBot)}


@cache
def source(side):
    """The folder with a side's code. The release's is unpacked from git, once."""
    if side != 'release':
        return ROOT
    folder = ROOT / '.pytest_cache' / RELEASE
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            subprocess.run(['git', 'archive', '-o', f'{draft}/code.zip', RELEASE], cwd=ROOT, check=True, timeout=60)
            shutil.unpack_archive(f'{draft}/code.zip', f'{draft}/code')
            Path(draft, 'code').rename(folder)
    return folder


@contextmanager
def serving(side, **environment):
    """One of `SERVERS`, or 'release'. Leave the release's `services` alone: today's code would migrate its store."""
    code = source(side)
    arguments, bot = SERVERS['eightfold' if side == 'release' else side]
    if side == 'release':  # its pages need the player that was written for them
        bot = runpy.run_path(code / 'tests/support/wire.py')['Bot']
    options = {'command': [sys.executable, *arguments], 'cwd': code, 'PYTHONPATH': str(code)}
    with tempfile.TemporaryDirectory() as folder, Server(folder, **options, **environment) as server:
        server.bot = lambda: bot(server.url)
        yield server


@cache
def script(number, length):
    """A link, and the coach's moves for it: legal, with clears as often as good play has them."""
    return f'/free?seed=bench{number}', good_moves(f'bench{number}', length)


def cpu_seconds(server):
    """User and system time, in all of the server's threads."""
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def wait_until_idle(server):
    """A server compresses its files for some seconds after it starts."""

    def is_idle():
        before = cpu_seconds(server)
        time.sleep(0.5)
        return cpu_seconds(server) - before < 0.03

    wait_for(is_idle, 'the best compression')


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def report(label, text):
    print(f'  {label:<34}{text}', flush=True)
