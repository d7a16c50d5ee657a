"""The tests' own dice: the game draws the same in every run, and never the same twice in one."""

import random
import secrets
from concurrent.futures import ThreadPoolExecutor

from engine.party.codes import new_code
from engine.runs.run import new_run_id
from tests.support.dice import FOLDER_VARIABLE, Dice
from tests.support.hosts.server import Server
from tests.support.hosts.wire import Bot, run


def new_dice(folder, monkeypatch):
    folder.mkdir()
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))
    dice = Dice(folder)
    dice.load(monkeypatch.setattr)
    return dice


def test_a_test_draws_the_same_whatever_else_has_drawn(tmp_path, monkeypatch):
    with new_dice(tmp_path / 'first', monkeypatch).named('one'):
        codes, of_a_library = [new_code(), new_code()], secrets.token_hex()
    dice = new_dice(tmp_path / 'second', monkeypatch)
    with dice.named('another'):
        assert new_code() not in codes
    with dice.named('one'):
        assert new_run_id() != new_run_id()
        assert [new_code(), new_code()] == codes
        assert secrets.token_hex() != of_a_library


def test_every_test_has_dice_and_its_threads_never_draw_the_same_id():
    assert isinstance(random._urandom.__self__, Dice)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: new_run_id(), range(200)))) == 200


def test_a_server_takes_its_turn_with_the_dice_of_the_test(tmp_path, monkeypatch):
    async def play_free(server):
        async with Bot(server.url) as bot:
            await bot.open('/free')
            await bot.play(bot.choose())
            return server.runs.get(bot.choices['run']).game.seed

    with new_dice(tmp_path / 'first', monkeypatch).named('one'), Server(tmp_path / 'server') as server:
        seeds = [run(play_free(server)), server.services.runs.free('ada', 'classic').game.seed]
        with new_dice(tmp_path / 'second', monkeypatch).named('one'):
            again = [server.services.runs.free('ada', 'classic').game.seed for _ in range(4)]
    assert seeds[0] != seeds[1]
    assert set(seeds) <= set(again)
