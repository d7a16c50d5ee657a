"""Free play: its address holds the seed, for a reload and for a friend."""

from engine.blocks import Game
from tests.support.simulated import play, until
from tests.support.tabs import addresses, press, sees_game, tab_of


def test_free_play_keeps_its_seed_in_the_address_and_starting_over_asks_first(simulate):
    async def scenario(user):
        given, friend = addresses(user), tab_of('bo')
        await user.open('/free?rules=tessera')
        link = f'/free?{user.client.request.url.query}'
        start = Game.new('tessera', link.rpartition('=')[2])
        await play(user, [(0, 0, 0)])
        await friend.open(link)
        await sees_game(friend, start)
        await user.open('/free')
        await sees_game(user, start.play((0, 0, 0)))
        await press(user, 'New game')
        await press(user, 'confirm')
        await until(lambda: given and given[-1] != link)
        await user.open(given[-1])
        await sees_game(user, Game.new('tessera', given[-1].rpartition('=')[2]))

    simulate(scenario)
