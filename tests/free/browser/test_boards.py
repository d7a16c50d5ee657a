"""The 9×9 and 10×10 boards under a real pointer, and choosing among the boards."""

import io
from itertools import product

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.blocks import RULE_SETS, Move
from tests.support import games
from tests.support.player import PHONE, middle, overlap
from ui import paths
from ui.language.catalogues import LANGUAGES

SMALL = {'width': 320, 'height': 568}


@pytest.fixture
def thumb(visit, server):
    return visit(server.url, PHONE, viewport=SMALL)


def test_all_boards_are_offered_on_one_screen_and_play_comes_back_to_the_choice(thumb, server):
    thumb.open('/free')
    thumb.button('Classic rules').tap()
    offers = thumb.page.get_by_role('navigation', name='Rules').get_by_role('link')
    expect(offers).to_have_count(len(RULE_SETS))
    for offer in offers.all():
        expect(offer).to_be_in_viewport(ratio=1)
    offers.last.tap()
    thumb.page.wait_for_function('document.cookie.includes("opened_rules=ten")')
    thumb.open('/free')
    for part in (thumb.button('Ten rules'), thumb.page.get_by_role('grid'), thumb.slot(2)):
        expect(part).to_be_in_viewport(ratio=1)

    thumb.drag(0, 0, 0)
    expect(thumb['score']).not_to_have_text('0')
    thumb.open('/free')
    thumb.sees(server.services.runs.resume_free(thumb.id, 'ten').game)


def test_a_look_at_a_finished_game_is_no_choice_of_rules(visit, own_server):
    thumb, services = visit(own_server.url, PHONE), own_server.services
    finished = games.finish(services, services.runs.free(thumb.id, 'ten', 'demo'))
    own_server.set_clock('2026-12-25T13:00')
    left = games.play(services, services.runs.free(thumb.id, 'boxes', 'demo'), [Move(0, 0, 0)])
    thumb.open(paths.resume(finished))
    thumb.open('/free')
    thumb.sees(left.game)


@pytest.mark.parametrize('language', LANGUAGES.tags)
def test_the_buttons_and_the_combo_keep_to_one_row(thumb, server, language):
    tops = set()
    for rules in RULE_SETS:
        path = games.set_free_game(server.services, thumb.id, games.on_board(rules, [], ['dot'], chain=12))
        thumb.open(f'{path}&lang={language}')
        thumb.page.evaluate('document.fonts.ready')
        buttons = thumb.page.locator('.caption button').all()
        tops |= {button.bounding_box()['y'] for button in buttons}
        if RULE_SETS[rules].has_combos:
            assert not overlap(buttons[-1].bounding_box(), thumb['combo'].bounding_box()), rules
    assert len(tops) == 1


def test_a_hint_covers_no_piece_and_leaves_no_badge_under_the_verdict(thumb, server):
    game = games.on_board('ten', ['.#' * 5, '#.' * 5] * 4 + ['.#' * 5], ['dot', 'rect3x3'])
    thumb.open(games.set_free_game(server.services, thumb.id, game))
    thumb.button('Hint').tap()
    notice = thumb.page.locator('.notice:not(:empty)')
    notice.wait_for()
    for part in (thumb.slot(1), thumb.page.get_by_role('grid')):
        assert not overlap(notice.bounding_box(), part.bounding_box())
    thumb.drag(0, 0, 0)
    thumb['verdict'].wait_for()
    expect(thumb.page.locator('.hud .assisted')).to_be_hidden()


def test_a_box_lights_up_and_bursts(thumb, server):
    game = games.on_board('boxes', ['...#.#', '...#.#', '...###'], ['bar2-v', '#.#/###'])
    thumb.open(games.set_free_game(server.services, thumb.id, game))
    thumb.hold(0, 0, 4)
    assert thumb.squares('[data-clears]') == set(product(range(3), range(3, 6)))
    expect(thumb.square(0, 3)).to_have_css('background-color', 'rgb(255, 255, 255)')
    thumb.release()
    thumb.sees(game.play(Move(0, 0, 4)))
    expect(thumb.page.locator('[data-burst]')).to_have_count(0)


@pytest.mark.parametrize('rules', ['boxes', 'ten'])
def test_a_drag_a_tap_and_the_keys_reach_the_last_squares(thumb, server, rules):
    game = games.on_board(rules, [], ['dot'] * 3)
    last = game.size - 1
    thumb.open(games.set_free_game(server.services, thumb.id, game))
    assert thumb.square(0, 0).bounding_box()['width'] >= 28
    game = thumb.play(game, [Move(0, last, last)])

    thumb.slot(1).tap()
    expect(thumb.slot(1)).to_have_attribute('aria-pressed', 'true')
    thumb.square(0, last).tap()
    thumb.sees(game := game.play(Move(1, 0, last)))

    thumb.page.keyboard.press('3')
    expect(thumb.page.locator('[data-ghost]')).to_have_count(1)
    thumb.steer(last, 1)
    expect(thumb.square(last, 1)).to_have_attribute('data-ghost', 'legal')
    thumb.page.keyboard.press('Enter')
    thumb.sees(game.play(Move(2, last, 1)))


def test_a_burst_runs_to_the_far_end_of_the_longest_line(thumb, server):
    thumb.open('/free?rules=ten&seed=demo')
    for far in range(10):
        found = thumb.square(0, 0).evaluate(
            """(one, far) => {
                Object.assign(one.dataset, {burst: 0, far});
                return getComputedStyle(one).getPropertyValue('--far');
            }""",
            far,
        )
        assert found == str(far)


@pytest.mark.parametrize(
    'look', [{}, {'color_scheme': 'dark'}, {'forced_colors': 'active'}], ids=['light', 'dark', 'forced']
)
def test_boxes_show_among_empty_and_filled_squares_in_every_theme(visit, server, look):
    player = visit(server.url, PHONE, viewport=SMALL, reduced_motion='reduce', **look)
    path = games.set_free_game(server.services, player.id, games.on_board('boxes', ['######'], ['dot']))
    player.page.context.add_cookies([{'name': 'eightfold_has_played', 'value': 'True', 'url': server.url}])
    player.open(path)

    def lightness_before(row, col):
        box = player.square(row, col).bounding_box()
        return picture.getpixel((int(box['x']), int(middle(box)[1])))

    for theme in ('candy', 'sea', 'forest', 'clear'):
        player.page.evaluate('theme => document.documentElement.dataset.blocks = theme', theme)
        picture = Image.open(io.BytesIO(player.page.screenshot())).convert('L')
        for row in (0, 4):
            assert lightness_before(row, 3) > lightness_before(row, 2) + 80, (theme, row)


@pytest.mark.parametrize('language', ['en', 'de', 'ru'])
def test_the_table_of_points_fits_the_narrowest_phone(thumb, language):
    thumb.open(f'/rules?lang={language}')
    thumb.page.evaluate('document.fonts.ready')
    assert thumb.page.locator('.scoring').evaluate('one => one.scrollWidth <= one.clientWidth')
