"""The manual's page "Write a bot" runs as it is written, and a faulty player gets one line."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.hosts.command import assert_refused
from tests.support.hosts.forks import ROOT, clean_environment
from tests.support.hosts.server import Server

BLOCKS = re.findall(r'```(\w+)\n(.*?)```', (ROOT / 'docs/bots.md').read_text('utf-8'), re.S)


def shell(script, folder, **environment):
    defined = f'eightfold() {{ "{sys.executable}" "{ROOT / "app.py"}" "$@"; }}\n{script}'
    options = {'cwd': folder, 'env': clean_environment(PYTHONPATH=str(ROOT), **environment), 'timeout': 240}
    return subprocess.run(['bash', '-e', '-o', 'pipefail', '-c', defined], capture_output=True, text=True, **options)


def test_the_examples_run_and_print_what_the_page_says(tmp_path):
    bot, agent = (text for kind, text in BLOCKS if kind == 'python')
    _install, compare, review = (text for kind, text in BLOCKS if kind == 'sh')
    (tmp_path / 'bot.py').write_text(bot)
    assert shell(compare, tmp_path).stdout == next(text for kind, text in BLOCKS if kind == 'text')
    with Server(tmp_path / 'data') as server:
        address = shell(review, tmp_path, EIGHTFOLD_DATA_DIR=str(server.folder), PORT=str(server.port)).stdout
        status, _, page = server.get(address.strip().removeprefix(server.url))
    assert (status, 'Review: ' in page) == (200, True)
    Path(tmp_path / 'agent.py').write_text(agent)
    assert shell(f'"{sys.executable}" agent.py | eightfold replay -', tmp_path).stdout.startswith(
        "classic, seed 'sim0'"
    )


@pytest.mark.parametrize(
    ('player', 'causes'),
    [
        ('nowhere:play', ["No module named 'nowhere'"]),
        ('bot:absent', ['absent']),
        ('bot:crash', ['seed sim0, move 3', 'ZeroDivisionError', 'bot.py, line 1']),
        ('bot:same', ['seed sim0, move 2', 'illegal move', 'slot 0 is empty']),
        ('bot:nothing', ['seed sim0, move 1', 'returned None']),
        ('genius', ['module:function']),
    ],
)
def test_a_faulty_player_gets_one_line(tmp_path, player, causes):
    lines = [
        'crash = lambda game: game.legal_moves()[0 // (2 - game.played)]',
        'same = lambda game: (0, 0, 0)',
        'nothing = lambda game: None',
    ]
    (tmp_path / 'bot.py').write_text('\n'.join(lines))
    assert_refused(shell(f'eightfold simulate --player {player}', tmp_path), *causes)
