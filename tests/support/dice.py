"""Makes what the game draws from `secrets` the same in every run of a test: deals, codes, ids and nicknames.

A draw is a hash of the test's name, the function that draws, and how often that function has drawn in this test.
The name and the counts are files, so a test and its servers share them, and no two of them make the same id.
`DICE=anything pytest` gives every test other draws, to find one that passes only by luck.
"""

import inspect
import os
import random
from contextlib import contextmanager
from hashlib import sha256, shake_256
from pathlib import Path

FOLDER_VARIABLE = 'DICE_FOLDER'


class Dice:
    def __init__(self, folder):
        self._name = Path(folder, 'name')
        self._names = ['between tests']

    def load(self, patch=setattr):
        """All of `secrets` gets its bytes from this one function."""
        patch(random, '_urandom', self._draw)

    @contextmanager
    def named(self, name):
        """The draws in this block belong to a test, or to a fixture that tests share."""
        self._names.append(name)
        self._write_name()
        try:
            yield
        finally:
            self._names.pop()
            self._write_name()

    def _write_name(self):
        draft = self._name.with_suffix('.new')
        draft.write_text(sha256(f'{os.environ.get("DICE", "")} {self._names[-1]}'.encode()).hexdigest()[:16])
        draft.replace(self._name)

    def _draw(self, size):
        frame = inspect.currentframe().f_back
        while frame.f_globals.get('__name__') in {'random', 'secrets'}:
            frame = frame.f_back
        module = frame.f_globals.get('__name__', '')
        if not module.startswith(('engine.', 'ui.')):  # how often a library draws may depend on timing
            return os.urandom(size)
        series = f'{self._name.read_text()} {module} {frame.f_code.co_qualname.partition(".<")[0]}'
        with self._name.with_name(series).open('ab', buffering=0) as tally:
            tally.write(b'.')  # appending is atomic, so each thread and process gets a count of its own
            return shake_256(f'{series} {tally.tell()}'.encode()).digest(size)
