"""What a player sees between a release and its answer, and what interrupts a drag."""

import pytest
from playwright.sync_api import expect

from engine.blocks import Game
from tests.support import games
from tests.support.games import EMPTY, LAST_MOVE, REVIVAL
from tests.support.hosts.proxy import Proxy
from tests.support.player import PHONE

DAILY = Game.new('classic', 'daily:2026-12-25')
TWO_ROWS = {(row, col) for row in (0, 1) for col in range(8)}
TILE_OPACITY = 'one => getComputedStyle(one, "::before").opacity'


def tile_is(player, square, opacity):
    check = f'one => ({TILE_OPACITY})(one) === "{opacity}"'
    player.page.wait_for_function(check, arg=player.square(*square).element_handle())


@pytest.mark.parametrize('how', ['drag', 'tap', 'key'])
def test_a_clear_bursts_and_sounds_before_its_answer_and_scores_after(visit, server, proxy, how):
    mouse = visit(proxy.url)
    mouse.open(server.set_position(mouse.id, REVIVAL))
    mouse.page.evaluate('window.heard = [], addEventListener("sound", (event) => heard.push(event.detail), true)')
    mouse.page.evaluate('void (navigator.vibrate = (time) => heard.push(time))')
    if how != 'drag':
        mouse.page.keyboard.press('1')
        expect(mouse.page.locator('[data-ghost]')).to_have_count(2)
        mouse.steer(0, 7)
        expect(mouse.square(0, 0)).to_have_attribute('data-clears', '')
    proxy.hold()
    if how == 'drag':
        mouse.drag(0, 0, 7)
    elif how == 'tap':
        mouse.square(0, 7).click()
    else:
        mouse.page.keyboard.press('Enter')
    assert (mouse.squares('[data-bursting]'), mouse.page.evaluate('heard')) == (TWO_ROWS, ['double1', 36])
    tile_is(mouse, (0, 0), '0')
    expect(mouse['waiting']).to_be_visible()
    assert (mouse['score'].text_content(), (0, 0) in mouse.squares('[data-filled]')) == ('0', True)
    proxy.restore()
    mouse.sees(REVIVAL.play((0, 0, 7)))
    expect(mouse['waiting']).to_be_hidden()
    assert mouse.squares(':is([data-bursting], [data-landed])') == set()
    assert mouse.page.evaluate('heard') == ['double1', 36]


def test_a_burst_plays_to_its_end_however_long_it_takes(visit, server):
    mouse = visit(server.url)
    mouse.open(server.set_position(mouse.id, REVIVAL))
    mouse.page.add_style_tag(content='[data-burst]::before { animation-duration: 1s !important }')
    mouse.square(0, 0).evaluate("""one => new MutationObserver(() => {
        const [burst] = one.getAnimations({subtree: true});
        burst?.finished.then(() => window.ending ??= 'end', () => window.ending ??= 'cut');
    }).observe(one, {attributeFilter: ['data-bursting']})""")
    mouse.drag(0, 0, 7)
    assert mouse.page.wait_for_function('window.ending').json_value() == 'end'
    expect(mouse.page.locator('[data-burst]')).to_have_count(0)


def test_a_refused_clear_restores_the_board_and_says_why(visit, own_server):
    mouse = visit(own_server.url)
    mouse.open(own_server.set_position(mouse.id, REVIVAL))
    with own_server.services.database.write() as connection:
        connection.exec_driver_sql('ALTER TABLE moves RENAME TO away')
    mouse.drag(0, 0, 7)
    expect(mouse['notice']).not_to_be_empty()
    mouse.sees(REVIVAL)
    tile_is(mouse, (0, 0), '1')
    assert mouse.squares(':is([data-bursting], [data-landed])') == set()


def test_a_drop_that_waited_until_the_page_had_to_reload_is_still_played(visit, own_server):
    with Proxy(own_server.port) as proxy:
        mouse = visit(proxy.url)
        mouse.open('/')
        game = mouse.play(DAILY, [(0, 0, 0)])
        proxy.hold()
        mouse.drag(1, 4, 4)
        expect(mouse['waiting']).to_be_visible()
        with mouse.page.expect_event('load', timeout=90_000):
            own_server.kill()
            proxy.cut()
            own_server.start()
            proxy.restore()
        mouse.sees(game.play((1, 4, 4)))
        mouse.reload()
        mouse.play(game.play((1, 4, 4)), [(2, 0, 5)])


def test_a_tap_on_any_square_of_a_hint_plays_it(player, server):
    player.open(server.set_position(player.id, Game.from_rows(EMPTY, ['rect3x3'])))
    player.tap(player.button('Hint'))
    expect(player.page.locator('[data-mark=hint]')).to_have_count(9, timeout=60_000)
    hinted = player.squares('[data-mark=hint]')
    player.tap(player.square(*max(hinted)))
    expect(player['score']).to_have_text('27')
    assert player.squares('[data-filled]') == hinted


def test_a_resize_calls_a_drag_off(mouse):
    mouse.open('/')
    mouse.hold(0, 2, 2)
    mouse.page.set_viewport_size({'width': 900, 'height': 600})
    mouse.at_rest()
    mouse.release()
    mouse.sees(DAILY)
    mouse.play(DAILY, [(0, 6, 6)])


@pytest.mark.parametrize(
    ('key', 'code', 'slot'),
    [('&', 'Digit1', 0), ('é', 'Digit2', 1), ('3', 'Numpad3', 2), ('т', 'KeyN', 0), ('n', 'KeyL', 0)],
    ids=['azerty', 'azerty accent', 'keypad', 'russian', 'dvorak'],
)
def test_shortcuts_on_other_keyboard_layouts(mouse, key, code, slot):
    mouse.open('/')
    press = 'typed => document.body.dispatchEvent(new KeyboardEvent("keydown", {...typed, bubbles: true}))'
    mouse.page.evaluate(press, {'key': key, 'code': code})
    expect(mouse.slot(slot)).to_have_attribute('aria-pressed', 'true')


def test_each_feat_has_its_own_words_and_look(mouse, server):
    rest = ['........'] * 4 + ['#.......']
    positions = {
        'Double': Game.from_rows(['#######.'] * 2 + ['........', *rest], ['bar2-v', 'dot']),
        'Triple': Game.from_rows(['#######.'] * 3 + rest, ['bar3-v', 'dot']),
        'Cross': Game.from_rows(['#######.', *['.......#'] * 6, '#......#'], ['dot', 'dot']),
        'Combo ×4': Game.from_rows(['#######.', '........', '........', *rest], ['dot', 'dot'], chain=3),
        'All clear': Game.from_rows(['#######.', *EMPTY[1:]], ['dot', 'dot']),
    }
    looks = set()
    for words, game in positions.items():
        mouse.open(server.set_position(mouse.id, game))
        mouse.play(game, [(0, 0, 7)])
        points = mouse.page.locator('.points')
        assert points.evaluate('one => getComputedStyle(one, "::before").content') == f'"{words}"'
        looks.add(points.evaluate('one => getComputedStyle(one, "::after").backgroundImage'))
    assert len(looks) == len(positions)


def test_on_a_small_phone_the_buttons_are_on_the_first_screen_and_share_is_the_main_one(visit, server):
    finger = visit(server.url, PHONE, viewport={'width': 360, 'height': 560})
    finger.open(server.set_position(finger.id, LAST_MOVE, daily=True))
    finger.play(LAST_MOVE, [(0, 7, 6)])
    for part in (finger.button('Share'), finger['play-again'], finger.page.get_by_role('grid'), finger.slot(2)):
        expect(part).to_be_in_viewport(ratio=0.99)
    colour = 'one => getComputedStyle(one).backgroundColor'
    assert (
        finger.button('Share').evaluate(colour)
        != finger['play-again'].evaluate(colour)
        == finger['post'].evaluate(colour)
    )


def test_neither_a_new_game_nor_back_loses_a_finished_run(mouse, server):
    run = games.finish(server.services, server.services.runs.free(mouse.id, 'classic', 'demo'))
    mouse.open('/free?rules=classic&seed=demo')
    mouse['play-again'].click()
    expect(mouse['last-run']).to_have_text(f'Last game: {run.game.score}')
    mouse.page.go_back()
    expect(mouse['game-over']).to_be_visible()
    mouse.open('/free')
    mouse['last-run'].click()
    expect(mouse['game-over']).to_contain_text(f'{run.game.score} points')


def test_a_phone_shares_the_daily_through_its_own_sheet(finger, server):
    finger.page.add_init_script('navigator.share = async (shared) => { window.shared = shared.text }')
    games.finish(server.services, server.services.runs.daily(finger.id))
    finger.open('/')
    expect(finger['streak']).to_have_text('Streak: 1 day')
    finger.button('Share').tap()
    assert '1-day streak' in finger.page.wait_for_function('window.shared').json_value()
    expect(finger.page.get_by_role('dialog')).to_have_count(0)


def test_a_page_left_open_overnight_turns_to_the_new_daily(visit, own_server):
    mouse = visit(own_server.url)
    mouse.open('/')
    own_server.set_clock('2026-12-26T08:00')
    expect(mouse['caption']).to_contain_text('26 Dec 2026')
    mouse.sees(Game.new('classic', 'daily:2026-12-26'))
