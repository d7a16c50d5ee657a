"""Pages that read again on news."""

import asyncio

from engine.service.channel import player_topic
from ui.server.following import follow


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
