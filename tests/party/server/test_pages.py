"""A party's pages over real sockets: two instances, what a phone is sent, and what stays secret."""

import asyncio
import html
import json
import re
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from engine.calendar import Calendar
from engine.coach.players import thinking
from engine.party import hosting
from engine.services import Services
from engine.store.database import FILE_NAME
from tests.support import party
from tests.support.games import drop
from tests.support.hosts import postgres
from tests.support.hosts.server import Server
from tests.support.hosts.wire import Bot, Wire, run
from tests.support.pseudo import PSEUDO_RTL, bracket, bypassed


def scores_on(screen):
    tiles = (element['props'] for element in screen.elements.values() if element and 'props' in element)
    return {tile['data-entrant']: int(tile['data-score']) for tile in tiles if 'data-entrant' in tile}


def is_shown(page, test_id):
    return 'hidden' not in page.elements[page.find('data-testid', test_id)].get('class', ())


def words_on(page):
    """Every text, label and row that the page has been sent."""
    words = []
    for element in filter(None, page.elements.values()):
        props = element.get('props', {})
        words += [element.get('text'), *map(props.get, ('aria-label', 'alt', 'data-stuck', 'data-story'))]
        words += map(html.unescape, re.findall('<t[hd][^>]*>([^<]*)', props.get('innerHTML', '')))
    return ' '.join(filter(None, words))


async def seat(stack, server, code, name, query=''):
    """A page of a new player, who opens a party if there is no code."""
    bot, parties = await stack.enter_async_context(Bot(server.url)), server.services.parties
    await bot.meet()
    bot.code = (parties.join(bot.player, code, name) if code else parties.open(bot.player, name)).code
    return await bot.open(f'/party/{bot.code}{query}')


@pytest.mark.postgres
def test_a_round_spread_over_two_instances_behind_pgbouncer_outlives_one_of_them(cluster, tmp_path):
    async def scenario(one, two):
        async with AsyncExitStack() as stack:
            host = await seat(stack, one, None, 'Otter')
            guest = await seat(stack, two, host.code, 'Heron')
            screen = await (await stack.enter_async_context(Wire(two.url))).open(f'/party/{host.code}/screen')
            await host.emit(host.find('data-testid', 'start'))
            await guest.until(lambda: is_shown(guest, 'count'))
            for server in (one, two):
                party.pass_time(server, 3)
            for bot, moves in ((host, 3), (guest, 1)):
                await bot.until(bot.choose)
                for _ in range(moves):
                    await bot.play(bot.choose())
            scores = {'Otter': int(host.text('score')), 'Heron': int(guest.text('score'))}
            await screen.until(lambda: scores_on(screen) == scores)
            await guest.until(lambda: guest.text('place') == '2nd')

            one.kill()
            moved = await stack.enter_async_context(Bot(two.url))
            moved._http.cookie_jar.update_cookies({cookie.key: cookie.value for cookie in host._http.cookie_jar})
            await moved.open(f'/party/{host.code}')
            assert [moved.choices[key] for key in ('run', 'move')] == [host.choices['run'], 3]
            await moved.play(moved.choose())
            await screen.until(lambda: scores_on(screen)['Otter'] == int(moved.text('score')))
            party.pass_time(two, 180)
            await guest.until(lambda: is_shown(guest, 'podium'))

    with postgres.PgBouncer(cluster) as pooler:
        url = pooler.new_database()
        with Server(tmp_path / 'one', DATABASE_URL=url) as one, Server(tmp_path / 'two', DATABASE_URL=url) as two:
            run(scenario(one, two))
    assert 'Traceback' not in one.log + two.log


def test_each_page_of_a_party_has_its_own_language_also_in_what_arrives_live(tmp_path):
    async def scenario(server):
        async with AsyncExitStack() as stack:
            host = await seat(stack, server, None, 'Otter')
            code, hosts = host.code, server.services.parties.hosting
            guest = await seat(stack, server, code, 'Heron', f'?lang={PSEUDO_RTL}')
            screen = await stack.enter_async_context(Wire(server.url))
            await screen.open(f'/party/{code}/screen?lang={PSEUDO_RTL}')

            async def all_show(english, *pages):
                await host.until(lambda: english in words_on(host))
                assert '⟦' not in words_on(host)
                for page in pages:
                    await page.until(lambda page=page: bracket(english) in words_on(page))
                    assert set(bypassed(words_on(page))) <= {
                        'Otter',
                        'Heron',
                        'Eightfold',
                        'eightfold',
                        'http',
                        'party',
                    }

            hosts.set_rival(host.player, code, 'hard', True)
            await all_show('Hard bot', guest, screen)
            assert 'Hard bot' in scores_on(screen)
            hosts.start_round(host.player, code)
            await guest.until(lambda: is_shown(guest, 'count'))
            party.pass_time(server, 120)
            await host.until(lambda: host.text('gap').endswith('behind Hard bot'))
            await guest.until(lambda: f'\u2068{bracket("Hard bot")}\u2069' in guest.text('gap'))
            party.pass_time(server, 63)
            await all_show('computer', guest, screen)
            await all_show('Time is up.', guest)

    with Server(tmp_path, PSEUDO_LANGUAGES='1') as server:
        run(scenario(server))
    assert 'Traceback' not in server.log


def test_a_link_works_with_whatever_a_chat_put_after_it(tmp_path):
    with Server(tmp_path) as server:
        code = server.services.parties.open('host', 'Otter').code
        links = [f'/party/{code}', f'/party/{code}/screen', '/rules', '/words/1', '/free?rules=classic&seed=abc', '/']
        for link in links:
            endings = ['/', '.', ').', '%E3%80%82']
            assert [server.get(link + ending)[0] for ending in endings] == [200] * 4, link
        assert server.get('/nothing/')[0] == 404


def test_no_page_is_sent_a_secret_and_a_phone_hears_nothing_of_moves_that_do_not_concern_it(tmp_path, monkeypatch):
    # Set pieces, so that the ranking is known.
    monkeypatch.setattr(hosting, 'secrets', SimpleNamespace(token_hex=lambda length: f'{length:02}' * length))

    async def scenario(server):
        async with AsyncExitStack() as stack:
            host = await seat(stack, server, None, 'Otter')
            code, parties = host.code, server.services.parties
            guest = await seat(stack, server, code, 'Heron')
            party.invite(server, code, ['Lynx'])
            screen = await (await stack.enter_async_context(Wire(server.url))).open(f'/party/{code}/screen')

            seed = parties.hosting.start_round(host.player, code).round.seed
            await guest.until(lambda: is_shown(guest, 'count'))
            assert (guest.choices['pieces'], guest.find('data-shape')) == ([], None)

            party.pass_time(server, 3)
            gap = party.play(server, code, 'Lynx', 15).score - party.play(server, code, host.player, 14).score
            await host.until(lambda: host.choices['move'] == 14 and host.text('place') == '2nd')
            await host.until(lambda: host.text('gap').startswith(f'{gap} behind'))  # it follows the board
            await guest.until(lambda: guest.choose() and 'Otter' in guest.text('gap'))
            before = host.received
            for _ in range(3):
                await guest.play(guest.choose())
            await screen.until(lambda: scores_on(screen)['Heron'] == int(guest.text('score')))
            await asyncio.sleep(2)  # longer than a phone's place may lag
            assert host.received == before

            for page in (host, guest, screen):
                sent = json.dumps(page.elements)
                assert [secret for secret in (seed, host.player, guest.player) if secret in sent] == []

    with Server(tmp_path) as server:
        run(scenario(server))
        assert [server.get(f'/party/{code}')[0] for code in ('000000', 'abc', '000000/screen', '1%002')] == [404] * 4
    assert 'Traceback' not in server.log


def test_in_a_large_party_a_phone_gets_the_time_with_its_answers_and_otherwise_every_three_seconds(tmp_path):
    async def scenario(server):
        async with AsyncExitStack() as stack:
            host = await seat(stack, server, None, 'Otter')
            party.invite(server, host.code, party.ANIMALS[1:30])
            screen = await (await stack.enter_async_context(Wire(server.url))).open(f'/party/{host.code}/screen')
            server.services.parties.hosting.start_round(host.player, host.code)
            party.pass_time(server, 3)
            await host.until(host.choose)

            async def wait_for_screen(seconds, time):
                party.pass_time(server, seconds)
                await screen.until(lambda: screen.text('time') == time)

            await wait_for_screen(1, '2:59')
            await host.play(host.choose())
            assert host.text('time') == '2:59'
            await wait_for_screen(3, '2:56')
            await host.until(lambda: host.text('time') == '2:56')

    with Server(tmp_path) as server:
        run(scenario(server))


def test_pages_follow_another_instance_and_the_screen_shows_a_clear_and_admits_an_outage(tmp_path):
    async def scenario(server):
        async with AsyncExitStack() as stack:
            host = await seat(stack, server, None, 'Otter')
            code = host.code
            screen = await (await stack.enter_async_context(Wire(server.url))).open(f'/party/{code}/screen')
            opens = server.services.parties.hosting.start_round(host.player, code).round.opens
            await host.until(lambda: is_shown(host, 'count'))
            await screen.until(lambda: screen.text('count') == '3')

            # This instance's clock is behind, so the news of these moves finds the page without a life.
            ahead = Services(server.services.database, Calendar(lambda: opens)).parties
            lives = ahead.lives(host.player, code)
            while not lives.run.lines:
                lives, _ = ahead.play(host.player, lives, drop(lives.run, thinking(lives.run.game)[0]))
            await screen.until(lambda: '>+' in str(screen.elements))
            await host.until(lambda: host.text('score') == str(lives.score))

            (tmp_path / FILE_NAME).rename(tmp_path / 'away')
            await screen.until(lambda: 'may be old' in screen.text('notice'))
            party.pass_time(server, 13)
            await screen.until(lambda: screen.text('time') == '2:50')
            (tmp_path / 'away').rename(tmp_path / FILE_NAME)
            await screen.until(lambda: not screen.text('notice'))

    with Server(tmp_path) as server:
        run(scenario(server))
    assert 'Traceback' not in server.log
