import pytest
from playwright.sync_api import expect

from engine.blocks import Game
from tests.support.games import EMPTY, LAST_MOVE, REVIVAL, poor_moves
from tests.support.player import PHONE, middle

DAILY = Game.new('classic', 'daily:2026-12-25')
LEGAL, ILLEGAL = '[data-ghost=legal]', '[data-ghost=illegal]'


def test_a_whole_daily(player):
    player.open('/')
    expect(player['lesson']).to_be_visible()
    game = player.play(DAILY, poor_moves(DAILY))
    expect(player['game-over']).to_contain_text(f'{game.score} points')
    expect(player['best']).to_have_text(str(game.score))
    player.tap(player['play-again'])
    player.sees(DAILY)
    expect(player['caption']).to_contain_text('Practice')


def test_the_lines_that_would_clear_light_up_and_the_clear_revives_dead_pieces(player, server):
    player.open(server.set_position(player.id, REVIVAL))
    expect(player.page.locator('[data-dead]')).to_have_count(2)
    player.hold(0, 0, 7)
    assert player.squares(LEGAL) == {(0, 7), (1, 7)}
    assert player.squares('[data-clears]') == {(row, col) for row in (0, 1) for col in range(8)}
    player.release()
    expect(player['score']).to_have_text('36')
    expect(player.page.locator('[data-dead]')).to_have_count(0)
    assert player.squares('[data-clears]') == set()
    expect(player['game-over']).to_have_count(0)


def test_a_row_and_a_column_light_up_together(mouse, server):
    mouse.open(server.set_position(mouse.id, Game.from_rows(['.#######', *['#.......'] * 7], ['dot'])))
    mouse.hold(0, 0, 0)
    assert mouse.squares('[data-clears]') == {(0, n) for n in range(8)} | {(n, 0) for n in range(8)}


def test_the_ending_leaves_the_last_board_and_pieces_in_view(player, server):
    player.open(server.set_position(player.id, LAST_MOVE))
    player.play(LAST_MOVE, [(0, 7, 6)])
    for part in (player['game-over'], player.page.get_by_role('grid'), player.slot(1), player.slot(2)):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert player.page.get_by_role('grid').evaluate(
        'grid => [...grid.querySelectorAll("[data-square]")].every(one => {'
        ' const box = one.getBoundingClientRect(); return document.elementFromPoint(box.x + 9, box.y + 9) === one })'
    )


def test_an_illegal_place_is_red_and_patterned_and_costs_nothing(player, server):
    player.open(server.set_position(player.id, REVIVAL))
    player.hold(0, 0, 3)
    assert player.squares(ILLEGAL) == {(0, 3), (1, 3)}
    assert 'gradient' in player.square(0, 3).evaluate('one => getComputedStyle(one, "::after").backgroundImage')
    expect(player.page.locator('.float')).to_have_css('opacity', '0.4')
    player.release()
    player.sees(REVIVAL)


@pytest.mark.parametrize(('col', 'lands'), [(3.6, True), (3.9, False)])
def test_a_five_bar_past_the_edge_snaps_within_three_quarters_of_a_square(mouse, server, col, lands):
    game = Game.from_rows(EMPTY, ['bar5-h', 'dot'])
    mouse.open(server.set_position(mouse.id, game))
    mouse.hold(0, 2, col)
    assert mouse.squares(LEGAL if lands else ILLEGAL) == {(2, n) for n in range(3 if lands else 4, 8)}
    mouse.release()
    mouse.sees(game.play((0, 2, 3)) if lands else game)


def test_a_drag_sends_nothing_until_the_drop(mouse):
    sent = []
    mouse.page.on('websocket', lambda socket: socket.on('framesent', lambda frame: sent.append(frame)))
    mouse.open('/')
    mouse.hold(0, 0, 0)
    for col in range(7):
        mouse.move(*mouse.point_for(0, 3, col))
    assert not [frame for frame in sent if '"event"' in frame]
    mouse.release()
    mouse.sees(DAILY.play((0, 3, 6)))
    assert len([frame for frame in sent if '"event"' in frame]) == 1


def test_squares_are_updated_in_place(mouse):
    mouse.open('/')
    mouse.page.evaluate('window.first = [...document.querySelectorAll("[data-square]")]')
    mouse.play(DAILY, list(poor_moves(DAILY))[:4])
    assert mouse.page.evaluate('first.length === 64 && first.every(one => one.isConnected)')


def test_a_touch_that_the_system_cancels_plays_nothing(finger):
    finger.open('/')
    finger.hold(0, 2, 2)
    assert finger.squares(LEGAL)
    finger.finger('touchCancel')
    finger.sees(DAILY)
    finger.play(DAILY, [(1, 2, 2)])


@pytest.mark.parametrize('how', ['escape', 'hidden tab'])
def test_a_drag_can_be_called_off(mouse, how):
    mouse.open('/')
    mouse.hold(0, 2, 2)
    if how == 'escape':
        mouse.page.keyboard.press('Escape')
    else:
        mouse.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
    mouse.release()
    mouse.sees(DAILY)
    mouse.play(DAILY, [(1, 2, 2)])


@pytest.mark.parametrize('size', [(320, 568), (390, 664), (844, 390)])
def test_a_finger_reaches_the_bottom_row_and_can_still_put_a_piece_back(visit, server, size):
    finger = visit(server.url, PHONE, viewport={'width': size[0], 'height': size[1]})
    finger.open('/')
    finger.hold(1, 2, 2)
    finger.move(*middle(finger.slot(1).bounding_box()))
    assert finger.squares('[data-ghost]') == set()
    finger.release()
    finger.sees(DAILY)
    assert finger.point_for(1, 5, 3)[1] <= size[1]
    finger.drag(1, 4.8, 3.4)
    finger.sees(DAILY.play((1, 5, 3)))


def test_one_pointer_owns_a_drag(finger):
    finger.open('/')
    finger.hold(0, 2, 2)
    first, second = finger.point_for(0, 2, 2), middle(finger.slot(1).bounding_box())
    finger.finger('touchStart', first, second)
    finger.finger('touchMove', first, finger.point_for(1, 5, 5))
    finger.frame()
    assert finger.squares(LEGAL) == {(2, 2), (2, 3), (3, 2), (3, 3)}
    finger.release()
    finger.sees(DAILY.play((0, 2, 2)))


def test_the_tap_after_a_quick_drag_counts(finger):
    finger.open('/')
    finger.flick(middle(finger.slot(0).bounding_box()), finger.point_for(0, 2, 6))
    finger.tap(finger.button('Menu'))
    expect(finger.page.get_by_role('dialog')).to_be_visible()


def test_a_short_press_is_a_tap(mouse):
    mouse.open('/')
    x, y = middle(mouse.slot(0).bounding_box())
    mouse.press(x, y)
    mouse.move(x + 6, y)
    mouse.release()
    expect(mouse.slot(0)).to_have_attribute('aria-pressed', 'true')


@pytest.mark.parametrize(('place', 'played'), [((4, 4), True), ((1, 1.4), False)], ids=['legal', 'needs a snap'])
def test_the_next_piece_lifts_before_the_answer_and_its_release_is_judged_after(visit, proxy, place, played):
    mouse = visit(proxy.url)
    mouse.open('/')
    proxy.hold()
    mouse.drag(0, 0, 0)
    mouse.hold(1, *place)
    expect(mouse.page.locator('.float')).to_have_count(2)
    assert mouse.squares('[data-ghost]') == mouse.squares('[data-filled]') == set()
    mouse.release()
    proxy.restore()
    after = DAILY.play((0, 0, 0))
    mouse.sees(after.play((1, *place)) if played else after)


def test_the_preview_appears_when_the_new_position_arrives(visit, proxy):
    mouse = visit(proxy.url)
    mouse.open('/')
    proxy.hold()
    mouse.drag(0, 0, 0)
    mouse.hold(1, 0, 0)
    proxy.restore()
    expect(mouse.square(0, 0)).to_have_attribute('data-ghost', 'illegal')


def test_a_mouse_whose_release_never_arrives_puts_the_piece_back(mouse):
    mouse.open('/free?seed=demo')
    mouse.press(*middle(mouse.slot(0).bounding_box()))
    x, y = middle(mouse.square(3, 3).bounding_box())
    mouse.move(x, y)
    expect(mouse.page.locator('[data-ghost]').first).to_be_visible()
    mouse._cdp.send('Input.dispatchMouseEvent', {'type': 'mouseMoved', 'x': x + 5, 'y': y, 'buttons': 0})
    expect(mouse.page.locator('.float, [data-ghost], [data-lifted]')).to_have_count(0)
    expect(mouse['score']).to_have_text('0')


def test_a_score_that_passes_a_thousand_gets_its_separator_and_keeps_plain_digits(mouse, server):
    game = Game.from_rows(EMPTY, ['dot'] * 3).model_copy(update={'score': 998})
    mouse.open(server.set_position(mouse.id, game))
    mouse.play(game, [(0, 0, 0), (1, 0, 1)])
    expect(mouse['score']).to_have_text('1004')
    expect(mouse['score'].locator('[data-separator=","]')).to_have_text('004')
