"""A second chance in a browser: what is on the first screen, where the board stands, and reload and Back."""

from functools import reduce

from playwright.sync_api import expect

from engine.blocks import Game
from engine.coach import plan
from tests.support import games
from tests.support.player import PHONE


def test_a_second_chance_keeps_the_board_in_place_and_the_way_back(visit, server):
    player = visit(server.url, PHONE, viewport={'width': 320, 'height': 568})
    run = games.finish(
        server.services, server.services.runs.free(player.id, 'classic', games.seed_of_loss(avoidable=True))
    )
    start = server.services.replays.open(player.id, run.id).last_tray
    way, board = plan(start).moves, player.page.get_by_role('grid')
    player.open(f'/free?seed={run.game.seed}')
    for test_id in ('verdict', 'second-chance', 'play-again'):
        expect(player[test_id]).to_be_in_viewport(ratio=1)
    player.page.evaluate('document.fonts.ready.then(() => window.isSamePage = true)')
    place = board.bounding_box()

    player['second-chance'].tap()
    player.sees(start)
    expect(player['sound']).to_be_in_viewport(ratio=1)
    assert board.bounding_box() == place
    player.play(start, way[:2])
    player.drag(*way[2])
    expect(player['caption']).to_contain_text('Practice')
    player.sees(going_on := reduce(Game.play, way, start))
    expect(player['notice']).not_to_contain_text('connection')
    assert player.page.evaluate('Object.keys(sessionStorage).filter(key => key.includes("unanswered"))') == []
    assert (board.bounding_box(), player.page.evaluate('window.isSamePage')) == (place, True)

    player.reload()
    player.sees(going_on)
    player.page.go_back()
    expect(player['go-on']).to_be_visible()
    expect(player['final-score']).to_contain_text(f'{run.game.score:,}')
