"""Pages that read again on news."""

import asyncio
from unittest.mock import MagicMock

from engine.channel import player_topic
from engine.errors import StoreError
from tests.support.simulated import until
from ui.server.runtime import following
from ui.server.runtime.following import Shared, follow


def test_a_players_pages_take_turns_to_read_again_and_another_players_do_not_wait(simulate, services):
    async def scenario(user):
        reading, finish, finished = asyncio.Queue(), asyncio.Event(), asyncio.Queue()

        def open_page(player):
            async def read():
                reading.put_nowait(player)
                await finish.wait()
                finished.put_nowait(player)

            follow(services.channel, [player_topic(player)], read)

        with await user.open('/rules'):
            for player in ('ada', 'ada', 'ada', 'bo'):
                open_page(player)
        services.channel.announce(player_topic('ada'))
        services.channel.announce(player_topic('bo'))
        async with asyncio.timeout(60):
            assert [await reading.get() for _ in range(2)] == ['ada', 'bo']
            finish.set()
            assert sorted([await finished.get() for _ in range(4)]) == ['ada', 'ada', 'ada', 'bo']

    simulate(scenario)


def test_a_failed_read_is_repeated_and_following_ends_with_the_page(simulate, services, monkeypatch):
    monkeypatch.setattr(following, 'RETRY_SECONDS', 0)

    async def scenario(user):
        reads = []

        async def read():
            reads.append(asyncio.current_task())
            if len(reads) < 3:
                raise StoreError('locked')
            await asyncio.Future()

        with await user.open('/rules'):
            follow(services.channel, ['news'], read)
        services.channel.announce('news')
        await until(lambda: len(reads) == 3)
        user.client.delete()
        await until(reads[-1].done)
        assert 'news' not in services.channel._listeners

    simulate(scenario)


def test_what_pages_share_is_started_once_and_stopped_with_the_last(simulate):
    async def scenario(user):
        shared, start = Shared(), MagicMock()
        first, second = await user.open('/rules'), await user.open('/rules')
        for page in (first, first, second):
            shared.join(page, 'day', start)
        first.delete()
        assert (start.call_count, start().stop.call_count) == (1, 0)
        second.delete()
        assert (shared.get('day'), start().stop.call_count) == (None, 1)

    simulate(scenario)
