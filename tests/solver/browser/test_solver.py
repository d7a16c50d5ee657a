"""The solver's page: entering a position by hand, the plan, and the address."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import axe_violations
from tests.support.games import BOARD_A
from tests.support.player import DESKTOP, PHONE, middle

SMALL_PHONE = PHONE | {'viewport': {'width': 390, 'height': 664}}
TWO_ROWS = '/solve?board=fefc000000000080&tray=dot,bar2-h'
IS_COVERED = '([one, x, y]) => !document.querySelector("[data-waiting]") && document.elementFromPoint(x, y) !== one'
NOTE_TAPS = """() => {
    window.taps = [];
    for (const kind of ['pointerdown', 'click']) document.addEventListener(kind, () => taps.push(kind), true);
}"""


def filled(player, squares):
    expect(player.page.locator('[data-square][data-filled]')).to_have_count(len(squares))
    assert player.squares('[data-filled]') == set(squares)


def tray(player, *shapes):
    for slot, shape in enumerate([*shapes, None, None, None][:3]):
        if shape:
            expect(player.slot(slot)).to_have_attribute('data-shape', shape)
        else:
            expect(player.slot(slot)).to_be_empty()


def ghost(player):
    expect(player.page.locator('[data-ghost]').first).to_be_visible()
    return player.squares('[data-ghost]')


def pick(player, shape):
    player.tap(player.page.locator(f'[data-pick="{shape}"]'))


def test_the_solver_plans_a_painted_board(player):
    player.open('/solve')
    player['solve'].click()
    expect(player['notice']).to_have_text('Pick at least one piece first.')
    player.square(0, 0).scroll_into_view_if_needed()
    first, last = (player.square(2, col).bounding_box() for col in (0, 5))
    player.press(first['x'] + 9, first['y'] + 9)
    player.move(last['x'] + 9, last['y'] + 9)
    player.release()
    expect(player.page.locator('[data-square][data-filled]')).to_have_count(6)
    expect(player['notice']).to_be_empty()
    player.tap(player.button('Bar of 2 squares, horizontal'))
    player.tap(player['solve'])
    expect(player['plan']).to_contain_text('You can place 1 of 1 piece. You get 16 points.')
    expect(player['plan'].get_by_role('img')).to_have_accessible_name(
        'Bar of 2 squares, horizontal. Its top left corner goes on row 3 column 7.'
    )
    assert player.squares('[data-ghost]') == {(2, 6), (2, 7)}
    assert player.squares('[data-clears]') == {(2, col) for col in range(8)}
    expect(player.square(0, 0)).to_be_in_viewport()


def test_the_larger_boards_are_edited_by_touch_and_keys_on_a_narrow_screen(visit, server):
    finger = visit(server.url, PHONE | {'viewport': {'width': 320, 'height': 568}}, reduced_motion='reduce')
    finger.open('/solve?tray=bar3-h&rules=ten')
    finger.flick(*(middle(finger.square(7, col).bounding_box()) for col in (6, 9)))
    finger.flick(*(middle(finger.square(6, col).bounding_box()) for col in (6, 8)))
    box = {(row, col) for row in (6, 7, 8) for col in (6, 7, 8)}
    filled(finger, {(7, 9), *(square for square in box if square[0] < 8)})
    finger.button('Boxes').press('Enter')
    expect(finger.page.locator('[data-square]')).to_have_count(81)
    expect(finger.button('Boxes')).to_be_focused()
    rows = [finger.button(name).bounding_box() for name in ('Classic', 'Arcade', 'Boxes', 'Ten')]
    assert rows[0]['y'] == rows[1]['y'] < rows[2]['y'] == rows[3]['y']
    assert rows[1]['x'] + rows[1]['width'] == pytest.approx(rows[3]['x'] + rows[3]['width'], abs=1)
    for key in [*['ArrowDown'] * 9, 'Space']:
        finger.page.get_by_role('grid').press(key)
    expect(finger['voice']).to_have_text('row 9 column 1, filled')
    finger['solve'].press('Enter')
    expect(finger['step']).to_contain_text('+21, 1 box')
    assert finger.squares('[data-clears]') == box
    assert finger.page.evaluate('document.documentElement.scrollWidth') == 320
    assert axe_violations(finger.page) == []


def test_the_tap_after_a_quick_stroke_counts(finger):
    finger.open('/solve')
    finger.flick(*(middle(finger.square(2, col).bounding_box()) for col in (0, 5)))
    pick(finger, 'bar2-h')
    tray(finger, 'bar2-h')
    filled(finger, [(2, col) for col in range(6)])


def test_the_solver_reads_text_and_keeps_it_when_it_is_wrong(mouse):
    mouse.open('/solve')
    field, wrong = (
        mouse.page.get_by_label('The board as text'),
        '\n'.join([*BOARD_A[:2], '..?.....', *BOARD_A[3:], 'tray: dot']),
    )
    field.fill(wrong)
    mouse['read'].click()
    expect(mouse['problem']).to_contain_text('Check line 3 of the text. “?” is not a square.')
    expect(field).to_have_value(wrong)
    field.fill('\n'.join([*(' '.join(row.replace('#', 'X')) for row in BOARD_A), 'Tray: #/#, rect3x3']))
    mouse['read'].click()
    expect(mouse['plan']).to_contain_text('2 of 2 pieces')
    expect(mouse['problem']).to_be_empty()
    mouse.page.get_by_role('grid').press('Space')
    expect(mouse['plan']).to_be_empty()
    mouse.page.get_by_role('grid').press('Space')
    expect(mouse['voice']).to_have_text('row 1 column 1, empty')


def test_a_long_paste_of_json_lines_gives_its_first_position(mouse):
    mouse.open('/solve')
    board = [[int(mark == '#') for mark in row] for row in BOARD_A]
    line = json.dumps({'board': board, 'trays': [[[1, 0], [0, 1]], [[1, 0, 1]], [[1]]]})
    mouse.page.get_by_label('The board as text').focus()
    mouse.page.keyboard.insert_text(f'{line}\n' * 200)
    mouse['read'].click()
    expect(mouse['problem']).to_contain_text('This is the first')
    tray(mouse, 'diag2-down', '#.#', 'dot')


def test_the_tray_stays_in_view_while_any_of_the_41_pieces_is_picked(visit, server):
    finger = visit(server.url, SMALL_PHONE)
    finger.open('/solve')
    choices = finger.page.locator('[data-pick]')
    expect(choices).to_have_count(41)
    finger.tap(finger.slot(0))  # an empty slot leads to them
    expect(choices.last).to_be_in_viewport()
    for slot, choice in enumerate((choices.first, choices.nth(20), choices.last)):
        choice.evaluate('one => one.scrollIntoView({block: "center"})')
        finger.tap(choice)
        expect(finger.slot(slot)).to_have_attribute('data-shape', choice.get_attribute('data-pick'))
        expect(finger.slot(slot)).to_be_in_viewport(ratio=1)
    finger.tap(choices.last)
    expect(finger['notice']).to_contain_text('You already have three pieces')
    finger.tap(finger.slot(1))
    expect(finger.slot(1)).to_be_empty()


def test_a_piece_can_be_drawn_joined_or_not(player):
    player.open('/solve')
    player.tap(player.button('Draw a piece'))
    player.tap(player.button('Add this piece'))
    dialog = player.page.get_by_role('dialog')
    expect(dialog.get_by_role('alert')).to_have_text('Fill at least one square first.')
    for square in ('1,0', '1,2', '2,4'):
        player.tap(dialog.locator(f'[data-square="{square}"]'))
    player.tap(player.button('Add this piece'))
    tray(player, '#.#../....#')
    expect(dialog).to_have_count(0)
    player.tap(player['solve'])
    expect(player.page).to_have_url(re.compile('step=1'))
    player.reload()
    tray(player, '#.#../....#')
    expect(player.page.locator('[data-ghost]')).to_have_count(3)


def test_the_position_and_the_step_outlive_a_reload_back_and_a_restart_and_can_be_shared(visit, own_server):
    mouse = visit(own_server.url)
    mouse.open('/solve')
    mouse.square(3, 4).click()
    pick(mouse, 'hook-h-se')
    pick(mouse, 'rect2x2')
    mouse.button('Tessera').click()
    mouse.page.get_by_label('Combo so far').fill('4')
    mouse['solve'].click()
    mouse.button('Next step').click()
    expect(mouse.page).to_have_url(re.compile('rules=tessera&chain=4&step=2'))
    board, piece = mouse.squares('[data-filled]'), ghost(mouse)

    def is_unchanged(player):
        expect(player['step']).to_contain_text('Step 2 of 2')
        assert (player.squares('[data-filled]'), ghost(player)) == (board, piece)
        expect(player.button('Tessera')).to_have_attribute('aria-pressed', 'true')

    mouse.reload()
    is_unchanged(mouse)
    mouse.open('/rules')
    mouse.page.go_back()
    is_unchanged(mouse)
    with mouse.page.expect_event('load', timeout=120_000):
        own_server.kill()
        own_server.start()
    is_unchanged(mouse)
    mouse.connected()
    mouse.button('Share').click()
    friend = visit('')
    friend.open(mouse['share-text'].inner_text())
    is_unchanged(friend)


def test_two_thumbs_paint_two_squares_and_two_strokes(finger):
    finger.open('/solve')

    def touch(kind, *squares):
        finger.finger(kind, *(middle(finger.square(*square).bounding_box()) for square in squares))
        finger.frame()

    touch('touchStart', (1, 1))
    touch('touchStart', (1, 1), (6, 6))
    touch('touchMove', (1, 1), (6, 6))
    filled(finger, [(1, 1), (6, 6)])
    touch('touchMove', (1, 3), (5, 6))
    touch('touchEnd')
    filled(finger, [(1, 1), (1, 2), (1, 3), (5, 6), (6, 6)])


def test_undo_takes_back_a_clear_a_whole_stroke_and_next_tray(mouse):
    mouse.open('/solve?tray=dot&chain=2')
    mouse.press(*middle(mouse.square(0, 0).bounding_box()))
    mouse.move(*middle(mouse.square(0, 6).bounding_box()))
    mouse.release()
    row = [(0, col) for col in range(7)]
    filled(mouse, row)
    mouse.button('Clear').click()
    filled(mouse, [])
    expect(mouse.page).to_have_url(re.compile('/solve$'))
    mouse.button('Undo').click()
    filled(mouse, row)
    tray(mouse, 'dot')
    expect(mouse.page.get_by_label('Combo so far')).to_have_value('2')
    mouse['solve'].click()
    mouse['next-tray'].click()
    filled(mouse, [])
    mouse.button('Undo').click()
    expect(mouse['step']).to_contain_text('Step 1 of 1')
    mouse.button('Undo').click()
    filled(mouse, [])
    mouse.button('Undo').click()
    expect(mouse['notice']).to_have_text('There is nothing to undo.')


def test_no_plan_or_error_stays_beside_a_new_position(mouse):
    mouse.open(TWO_ROWS)
    changes = [
        mouse.square(5, 5).click,
        lambda: pick(mouse, 'dot'),
        mouse.slot(2).click,
        mouse.button('Arcade').click,
        lambda: mouse.page.get_by_label('Combo so far').fill('7'),
        mouse.button('0').click,
        mouse.button('Clear').click,
    ]
    for change in changes:
        mouse['solve'].click()
        expect(mouse['plan']).to_contain_text('You can place')
        mouse['read'].click()
        expect(mouse['problem']).to_contain_text('empty')
        change()
        expect(mouse['plan']).to_be_empty()
        expect(mouse['problem']).to_be_empty()
        expect(mouse['next-tray']).to_be_hidden()
        assert mouse.squares('[data-ghost]') == mouse.squares('[data-clears]') == set()


@pytest.mark.parametrize(('pieces', 'news'), [('rect3x3', 'no space for any'), ('dot,rect3x3', 'no space for 1 piece')])
def test_a_phone_sees_at_once_that_a_piece_has_no_room(visit, server, pieces, news):
    finger = visit(server.url, SMALL_PHONE)
    finger.open(f'/solve?board={"aa55" * 4}&tray={pieces}')
    finger.tap(finger['solve'])
    expect(finger['reading']).to_contain_text(news)
    expect(finger['reading']).to_be_in_viewport()


@pytest.mark.parametrize('control', ['Solve', 'Next pieces', 'Solve this text', 'Draw a piece'])
def test_a_second_tap_does_not_land_on_what_took_the_place_of_the_first(visit, server, control):
    finger = visit(server.url, SMALL_PHONE, reduced_motion='reduce')
    finger.open(TWO_ROWS + ('&step=1' if control == 'Next pieces' else ''))
    finger.page.get_by_label('The board as text').fill('#######.' + '/........' * 7 + ' pieces: #')
    finger.page.evaluate('scrollTo(0, 0)')
    finger.button(control).scroll_into_view_if_needed()
    spot = middle(finger.button(control).bounding_box())
    # From the first tap on the clock stands still, so the second is a quick one however slow the machine is.
    finger.page.clock.set_fixed_time(0)
    finger.page.touchscreen.tap(*spot)
    finger.page.wait_for_function(
        IS_COVERED, arg=[finger.page.get_by_text(control, exact=True).first.element_handle(), *spot]
    )
    finger.page.evaluate(NOTE_TAPS)
    finger.page.touchscreen.tap(*spot)
    finger.frame()
    assert finger.page.evaluate('taps') == []
    finger.page.clock.set_fixed_time(60)
    finger.page.touchscreen.tap(*spot)
    finger.page.wait_for_function('taps.length')


@pytest.mark.parametrize('theme', ['light', 'dark'])
@pytest.mark.parametrize('device', [SMALL_PHONE, DESKTOP], ids=['phone', 'desktop'])
def test_axe_finds_nothing_with_a_plan_or_a_drawing(visit, server, device, theme):
    player = visit(server.url, device, color_scheme=theme, reduced_motion='reduce')
    player.open(f'{TWO_ROWS}&rules=arcade&chain=2&check=0000001000000000&step=1')
    expect(player['step']).to_be_visible()
    assert axe_violations(player.page) == []
    player.button('Draw a piece').click()
    expect(player.button('Add this piece')).to_be_visible()
    player.page.wait_for_function('!document.querySelector("[class*=enter-active]")')
    assert axe_violations(player.page) == []


def test_it_fits_a_narrow_screen_with_a_large_font(visit, server):
    finger = visit(server.url, PHONE | {'viewport': {'width': 320, 'height': 568}})
    finger.open(f'{TWO_ROWS}&rules=arcade&chain=2&step=1')
    expect(finger['step']).to_be_visible()
    finger.page.add_style_tag(content='html { font-size: 200% }')
    outside = finger.page.locator('.solver :is(button, label, p, h2)').evaluate_all(
        'all => all.filter(one => one.getBoundingClientRect().right > 320).map(one => one.outerHTML)'
    )
    assert outside == []


def test_the_last_step_points_to_the_next_tray(mouse):
    mouse.open(f'{TWO_ROWS}&step=1')
    expect(mouse['reading']).to_contain_text('the next step')
    mouse.button('Next step').click()
    expect(mouse['reading']).to_contain_text('“Next pieces”')


def test_solving_from_far_down_the_page_brings_the_answer_into_view(visit, server):
    finger = visit(server.url, SMALL_PHONE, reduced_motion='reduce')
    for width, height, answer in (844, 390, 'plan'), (1024, 768, 'plan'), (664, 390, 'reading'):
        finger.page.set_viewport_size({'width': width, 'height': height})
        finger.open(TWO_ROWS)
        finger.page.evaluate('scrollTo(0, document.documentElement.scrollHeight)')
        finger['solve'].tap()
        expect(finger['step']).to_be_visible()
        expect(finger[answer]).to_be_in_viewport(ratio=0.9)
        expect(finger['reading']).to_be_in_viewport(ratio=0.99)
