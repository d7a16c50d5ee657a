"""The line over a party's board, at its fullest: two long names, a gap and a combo."""

import pytest
from playwright.sync_api import expect

from engine.coach.players import coach
from tests.support import party, scenes
from tests.support.player import PHONE
from ui import paths

OWN_NAME, NEIGHBOUR = 'Mohammed Al-Rashid', 'Mohammed Al-Rashidi'


def play_to_a_combo(server, code, player):
    """Each party has a deal of its own, so the number of moves is not known. Only the coach never gets stuck first."""
    for _ in range(500):
        if party.play(server, code, player, 1, coach).run.game.chain >= 2:
            return
    pytest.fail('No combo in 500 moves')


@pytest.mark.parametrize('width', [320, 360, 390])
def test_the_gap_is_whole_beside_a_long_name_and_a_combo_and_the_board_stays(visit, own_server, width):
    server = own_server
    phone = PHONE | {'viewport': {'width': width, 'height': 664}, 'reduced_motion': 'reduce'}
    player = visit(server.url, phone, locale='ru', extra_http_headers={'accept-language': 'ru'})
    parties = server.services.parties
    code = parties.open(player.id, OWN_NAME).code
    party.invite(server, code, [NEIGHBOUR])
    player.open(paths.party(code))
    party.start(server, player)
    expect(player['own-name']).to_be_visible()
    assert player.page.evaluate(scenes.LAYOUT_FAULTS) == []
    board = player.square(0, 0).bounding_box()

    play_to_a_combo(server, code, player.id)

    expect(player['combo']).to_be_visible()
    expect(player['gap']).to_contain_text('отстаёт')
    assert player.page.evaluate(scenes.LAYOUT_FAULTS) == []
    assert player.square(0, 0).bounding_box() == board
