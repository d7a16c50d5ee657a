"""A level on small screens: all of it is on the first screen, and the board stays where it is."""

import pytest
from playwright.sync_api import expect

from engine.journey.level import LEVELS, level
from tests.support import journey_tries
from tests.support.exercises import axe_findings
from tests.support.player import PHONE
from ui import paths

IN_PLAY = '[data-goal], [data-slot], [role=grid], .tools, ' + ', '.join(
    f'[data-testid={name}]' for name in ('to-map', 'pieces-left', 'pace', 'teaching')
)


def all_in_view(player, selector):
    for part in player.page.locator(selector).all():
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(('width', 'height', 'tag'), [(320, 568, 'ru'), (568, 320, 'de')])
def test_a_level_and_its_endings_fit_the_first_screen_and_the_board_never_moves(visit, server, width, height, tag):
    screen = {'viewport': {'width': width, 'height': height}, 'reduced_motion': 'reduce'}
    player = visit(server.url, PHONE | screen, locale=tag, extra_http_headers={'accept-language': tag})
    pair, grid = journey_tries.teaching('pair'), player.page.get_by_role('grid')
    run = journey_tries.stored(
        server.services, server.services.journey.open(player.id, pair.number), pair.solution[:-2]
    )
    player.open(paths.journey_level(pair.number))
    player.page.evaluate('document.fonts.ready')
    all_in_view(player, IN_PLAY)
    board, sentence = grid.bounding_box(), player['teaching'].bounding_box()
    assert sentence['y'] + sentence['height'] <= board['y']
    game = run.game
    for move in pair.solution[-2:]:
        game = journey_tries.drag(player, game, [move])
        assert grid.bounding_box() == board
    player.page.wait_for_url('**/*run=*')
    player.reload()
    expect(player['won']).to_be_in_viewport(ratio=0.99)
    assert grid.bounding_box() == board

    player.open(paths.resume(journey_tries.lost(server.services, player.id, LEVELS)))
    expect(player['lost']).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize('tag', ['en', 'fr'])
def test_on_a_small_phone_on_its_side_no_tab_breaks_its_word_and_no_goal_leaves_its_frame(visit, server, tag):
    screen = {'viewport': {'width': 568, 'height': 320}}
    player = visit(server.url, PHONE | screen, locale=tag, extra_http_headers={'accept-language': tag})
    player.open(paths.journey_level(LEVELS))
    player.page.evaluate('document.fonts.ready')
    lines_of = """all => all.map(one => {
        const words = document.createRange();
        words.selectNodeContents(one);
        const frame = one.closest('a, li').getBoundingClientRect();
        return [...words.getClientRects()].map(line => (frame.width - line.width) / 2);
    })"""
    assert [len(lines) for lines in player.page.locator('.tabs a').evaluate_all(lines_of)] == [1] * 5
    for gaps in player.page.locator('[data-goal] > span').evaluate_all(lines_of):
        assert len(gaps) <= 2
        assert min(gaps) >= 2


def test_a_levels_styles_leave_the_name_of_a_word_level_on_one_line(finger):
    finger.open('/words/392')
    name = finger.page.get_by_role('link', name='Level 392')
    assert name.bounding_box()['width'] > name.bounding_box()['height']


def test_next_loads_no_page_and_back_returns_to_the_ending(mouse, server):
    mouse.open(paths.journey_level(1))
    assert axe_findings(mouse) == []
    journey_tries.drag(mouse, level(1).start, level(1).solution)
    expect(mouse['won']).to_have_attribute('data-stars', '3')
    mouse.page.evaluate('window.isSamePage = true')
    mouse['next'].click()
    expect(mouse.page).to_have_url(mouse.url + paths.journey_level(2))
    expect(mouse.page).to_have_title('Journey, level 2 · Eightfold')
    assert mouse.page.evaluate('window.isSamePage')
    mouse.page.go_back()
    expect(mouse.page).to_have_title('Journey, level 1 · Eightfold')
    expect(mouse['won']).to_be_visible()


def test_few_pieces_left_is_a_warning_only_until_the_level_is_won(finger, server):
    first, pieces = level(1), finger['pieces-left']
    finger.open(paths.journey_level(1))
    plain = pieces.evaluate('counter => getComputedStyle(counter).color')
    journey_tries.drag(finger, server.services.journey.open(finger.id, 1).game, first.solution)
    expect(finger['won']).to_be_visible()
    expect(pieces).to_have_attribute('data-left', '3')
    expect(pieces).to_have_css('color', plain)

    finger.open(paths.resume(journey_tries.won(server.services, finger.id, 3)))
    expect(pieces).to_have_attribute('data-left', '3')
    expect(pieces).to_have_css('color', plain)

    run = server.services.journey.open(finger.id, 2)
    while run.game.pieces_left > 3:
        idle = min(run.game.legal_moves(), key=lambda move: run.game.play(move).score)
        run = journey_tries.stored(server.services, run, [idle])
    finger.open(paths.journey_level(2))
    expect(pieces).to_have_attribute('data-left', '3')
    expect(pieces).not_to_have_css('color', plain)
