"""What a real server does with bad events, floods and sudden death."""

import asyncio
import json
import random
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest

from engine.blocks import Record
from tests.support.games import finish
from tests.support.hosts.server import Server
from tests.support.hosts.wire import Bot, run
from ui.server import limits


@pytest.fixture(scope='module')
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('sockets')) as running:
        yield running


def test_malformed_events_change_nothing(server):
    async def scenario():
        async with Bot(server.url) as bot:
            await bot.open('/')
            good = bot.as_drop((0, 0, 0))
            drops = [good | bad for bad in ({'row': '0'}, {'row': 0.0}, {'slot': True}, {'col': 10**30}, {'score': 9})]
            others = [{'slot': -1}, {'slot': 50}, {'square': [9, 9]}, {'square': 'a'}, {'key': '9'}, {'key': ''}]
            for content in [*({'drop': drop} for drop in drops), *others]:
                await bot.emit(bot.pointer, {'number': 0, **content})
            for content in (None, 'drop', [], {}):
                await bot.emit(bot.pointer, content)
            await bot.send(drop=good | {'run': 'another'})
            assert (bot.choices['move'], server.runs.get(bot.choices['run'])) == (0, None)
            await bot.play((0, 0, 0))

    run(scenario())
    assert 'Traceback' not in server.log


def test_a_drop_that_arrives_twice_across_a_refill_is_played_once(server):
    async def scenario():
        async with Bot(server.url) as bot:
            await bot.open('/')
            await bot.play((0, 0, 0))
            await bot.play((1, 0, 7))
            last = bot.as_drop((2, 5, 0))
            await bot.send(drop=last)
            await bot.send(drop=last)
            await bot.send(drop=last | {'col': 4})  # one that the new tray could take
            assert server.runs.moves(bot.choices['run']) == ((0, 0, 0), (1, 0, 7), (2, 5, 0))
            assert (bot.choices['move'], all(bot.choices['pieces'])) == (3, True)

    run(scenario())


@pytest.mark.parametrize(
    ('count', 'size'), [(10 * limits.BURST, 1), (1, limits.MAX_MESSAGE_BYTES)], ids=['flood', 'huge']
)
def test_a_connection_over_the_limit_is_cut_off_while_others_play_on(server, count, size):
    async def scenario():
        async with Bot(server.url) as greedy, Bot(server.url) as other:
            await asyncio.gather(greedy.open('/'), other.open('/'))
            with suppress(ConnectionError, aiohttp.ClientError):
                for _ in range(count):
                    await greedy.emit(greedy.pointer, {'number': 1, 'key': 'x' * size})
            await other.play(other.choose())
            await greedy.until(lambda: greedy.closed)
            await other.play(other.choose())
            assert other.choices['move'] == 2

    run(scenario())


def test_no_accepted_move_is_lost_or_doubled_when_the_server_is_killed(database_url, tmp_path):
    dice = random.Random(8)
    accepted, unanswered = {}, {}

    async def play(bot, enough, goal):
        with suppress(ConnectionError, aiohttp.ClientError):
            for _ in range(150):
                if not (move := bot.choose()):
                    await bot.play_again()
                    continue
                moves = accepted.setdefault(bot.choices['run'], [])
                unanswered[bot.choices['run']] = move
                await bot.play(move)
                moves.append(move)
                if sum(map(len, accepted.values())) >= goal:
                    enough.set()

    async def scenario(server):
        async with AsyncExitStack() as stack:
            bots = [await stack.enter_async_context(Bot(server.url)) for _ in range(5)]
            for _ in range(4):
                server.start()
                for bot in bots:
                    await bot.open('/free')
                    assert bot.choices['move'] == len(accepted.get(bot.choices['run'], []))
                enough, goal = asyncio.Event(), sum(map(len, accepted.values())) + dice.randint(10, 120)
                playing = asyncio.gather(*(play(bot, enough, goal) for bot in bots))
                await asyncio.wait_for(enough.wait(), 60)
                server.kill()
                await playing
                server.start()  # by now the database has seen the old connections go
                for run_id, moves in accepted.items():
                    stored = list(server.runs.moves(run_id))
                    assert stored in (moves, [*moves, unanswered[run_id]])  # a move in flight may have been committed
                    moves[:] = stored
                    if saved := server.runs.get(run_id):
                        assert Record(rules='classic', seed=saved.game.seed, moves=stored).replay() == saved.game

    with Server(tmp_path, DATABASE_URL=database_url) as server:
        run(scenario(server))
    assert sum(map(len, accepted.values())) >= 40


def test_instances_start_and_migrate_at_the_same_moment(database_url, tmp_path):
    servers = [Server(tmp_path / str(number), DATABASE_URL=database_url).spawn() for number in range(3)]
    try:
        with servers[0] as first, servers[1] as second, servers[2] as third:
            cookie = first.get('/')[1]['set-cookie'].partition(';')[0]
            assert all(other.get('/', Cookie=cookie)[1]['set-cookie'].startswith(cookie) for other in (second, third))
            assert all(server.log.count('\n') == 3 for server in servers), [server.log for server in servers]
    finally:
        for server in servers:
            server.kill()


def test_posts_from_one_browser_at_two_instances_give_one_entry(database_url, tmp_path):
    async def scenario(first, second):
        async with Bot(first.url) as one, Bot(second.url) as two:
            await one.meet(two)
            day = finish(first.services, first.services.runs.daily(one.player)).day
            for tab, name in ((one, 'One'), (two, 'Two')):
                await tab.open('/')
                await tab.until(lambda tab=tab: tab.find('data-testid', 'name'))
                await tab.emit(tab.find('data-testid', 'name'), name)
            forms = [
                next(n for n, element in tab.elements.items() if element and element['tag'] == 'form')
                for tab in (one, two)
            ]
            await asyncio.gather(one.emit(forms[0]), two.emit(forms[1]))
            for tab in (one, two):
                await tab.until(lambda tab=tab: tab.find('data-testid', 'posted'))
            assert first.services.daily.standings(day).entries == 1

    with (
        Server(tmp_path / 'a', DATABASE_URL=database_url) as first,
        Server(tmp_path / 'b', DATABASE_URL=database_url) as second,
    ):
        run(scenario(first, second))


def test_a_word_level_sends_seats_and_shapes_but_no_homes(server):
    async def scenario():
        async with Bot(server.url) as bot:
            await bot.open('/words/1')
            assert {key for piece in bot.choices['pieces'] for key in piece} == {
                'key',
                'drawing',
                'size',
                'handle',
                'colour',
                'legal',
            }
            assert {piece['key'] for piece in bot.choices['pieces']} == {-1}
            return json.dumps(bot.elements).lower()

    sent = run(scenario())
    assert not any(f'"{row}' in sent for row in server.services.progress.open('ada', 1).puzzle.level.letters)
