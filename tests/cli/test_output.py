"""Commands print any name, whatever encoding the system chose for their output."""

import sys
from contextlib import closing
from io import BytesIO, TextIOWrapper

from engine.calendar import Calendar
from engine.services import Services
from engine.store.database import Database
from tests.support.games import post
from tests.support.hosts.command import assert_refused, eightfold
from tests.support.hosts.server import timestamp
from ui.cli.terminal import encode_output

AS_ON_WINDOWS = {'PYTHONIOENCODING': 'cp1252'}


def test_redirected_output_is_utf_8(tmp_path):
    url = f'sqlite:///{tmp_path / "eightfold.db"}'
    with closing(Database.open(url, tmp_path)) as database:
        post(Services(database, Calendar(lambda: timestamp('2020-02-02T12:00'))), 'a', 'Жанна')
    listed = eightfold('entries', 'list', '--day', '2020-02-02', DATABASE_URL=url, **AS_ON_WINDOWS)
    assert listed.returncode == 0, listed.stderr
    entry_id, _, name = listed.stdout.splitlines()[1].split()
    assert name == 'Жанна'
    assert 'Removed Жанна' in eightfold('entries', 'remove', entry_id, DATABASE_URL=url, **AS_ON_WINDOWS).stdout


def test_a_redirected_refusal_is_utf_8():
    assert_refused(eightfold('replay', 'Жанна.json', **AS_ON_WINDOWS), 'Жанна.json')


class Terminal(BytesIO):
    def isatty(self):
        return True


def test_a_terminal_keeps_its_encoding_and_gets_escapes(monkeypatch):
    terminal = TextIOWrapper(Terminal(), 'latin-1', write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, 'stdout', terminal)
        patch.setattr(sys, 'stderr', None)
        encode_output()
    terminal.write('é Ж')
    assert terminal.buffer.getvalue() == b'\xe9 \\u0416'
