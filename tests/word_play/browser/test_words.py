import pytest
from playwright.sync_api import expect

from engine.words import LEVEL_COUNT, Puzzle, best_layout, catalogue, dictionary, frame, load_level
from tests.support.player import middle
from tests.support.words import WESH, fill_in

LARGEST = next(level.number for level in catalogue() if (level.rows, level.cols) == (17, 10))


def cell(player):
    return player.square(0, 0).bounding_box()['width']


def expect_stars(player, stars):
    expect(player['verdict'].get_by_role('img')).to_have_attribute('data-stars', str(stars))


def take_first_hint(player):
    player.tap(player.button('Hint'))
    expect(player.page.get_by_role('dialog')).to_contain_text('costs one star')
    player.tap(player['confirm'])
    expect(player['clue']).to_be_visible()
    expect(player.page.get_by_role('dialog')).to_have_count(0)


def assert_framed(player, level):
    """The grid has the size that the camera predicts, and each loose block is at its seat, in view."""
    player.frame()
    stage, origin = player.page.locator('.stage').bounding_box(), player.square(0, 0).bounding_box()
    layout = best_layout(level, stage['width'], stage['height'])
    scale = frame(level, layout).scale(stage['width'], stage['height'])
    assert player.page.get_by_role('grid').bounding_box()['width'] == pytest.approx(scale * level.cols, abs=0.5)
    for block, (row, col) in enumerate(level.seats(layout)):
        box = player.slot(block).bounding_box()
        assert (box['y'] - origin['y'], box['x'] - origin['x']) == pytest.approx((row * scale, col * scale), abs=1)
        expect(player.slot(block)).to_be_in_viewport(ratio=0.99)


def test_the_first_level_by_touch(finger):
    level = load_level(1)
    finger.open('/words')
    expect(finger.page.locator('.levels a')).to_have_count(LEVEL_COUNT)
    finger['continue'].tap()
    expect(finger['lesson']).to_be_visible()
    finger.connected()
    assert_framed(finger, level)
    for block, home in enumerate(level.homes):
        finger.drag_block(level, block, *home)
    expect_stars(finger, 3)
    expect(finger['count']).to_have_text('6 / 6')
    expect(finger['words']).to_contain_text(level.letters[0])
    expect(finger.page.locator('.lights .turn')).to_have_count(level.rows + level.cols)
    solved = finger.page.get_by_role('grid').bounding_box()
    assert solved['x'] + solved['width'] / 2 == pytest.approx(finger.page.viewport_size['width'] / 2, abs=1)
    finger.open('/words')
    expect(finger['continue']).to_have_text('Continue: level 2')
    expect(finger.page.locator('.levels a').first).to_have_attribute('data-stars', '3')


def test_a_17_by_10_by_mouse_across_a_reload_and_a_restart(visit, own_server):
    level, mouse = load_level(LARGEST), visit(own_server.url)
    mouse.open(f'/words/{LARGEST}')
    assert_framed(mouse, level)
    for block, home in enumerate(level.homes):
        mouse.drag_block(level, block, *home)
        if block == 3:
            mouse.reload()
        if block == 6:
            with mouse.page.expect_event('load', timeout=90_000):
                own_server.kill()
                own_server.start()
            mouse.connected()
        expect(mouse.page.locator('[data-placed]')).to_have_count(block + 1)
    expect_stars(mouse, 3)


def test_the_camera_refits_when_the_screen_turns_and_zoom_gives_room(finger):
    level = load_level(LARGEST)
    finger.open(f'/words/{LARGEST}')
    for width, height in [(844, 390), (390, 844), (320, 568)]:
        finger.page.set_viewport_size({'width': width, 'height': height})
        assert_framed(finger, level)
    assert cell(finger) < 24
    finger.button('Zoom').tap()
    expect(finger.button('Zoom')).to_have_attribute('aria-pressed', 'true')
    assert cell(finger) >= 24
    (row, col), (down, across) = level.homes[0], level.shapes[0].handle
    finger.slot(0).locator('text').first.scroll_into_view_if_needed()
    finger.page.touchscreen.tap(*middle(finger.slot(0).locator('text').first.bounding_box()))
    finger.square(row + down, col + across).tap()
    expect(finger.slot(0)).to_have_attribute('data-placed', 'true')

    finger.page.locator('.stage').evaluate('stage => stage.scrollTo(0, 0)')
    finger.slot(0).locator('text').first.scroll_into_view_if_needed()
    finger.press(*middle(finger.slot(0).locator('text').first.bounding_box()))
    expect(finger.page.locator('.float')).to_be_visible()  # zoomed in, it is a hold that picks a block up
    stage = finger.page.locator('.stage').bounding_box()
    finger.move(stage['x'] + 5, stage['y'] + stage['height'] - 5)  # held still at the edge, it scrolls all the way
    finger.page.wait_for_function(
        'stage => stage.scrollTop >= stage.scrollHeight - stage.clientHeight - 1',
        arg=finger.page.locator('.stage').element_handle(),
    )


def test_a_block_is_held_where_it_was_grabbed_and_can_be_moved_or_sent_back(finger):
    level = load_level(LARGEST)
    finger.open(f'/words/{LARGEST}')
    seat = finger.slot(0).bounding_box()
    x, y = middle(finger.slot(0).locator('text').last.bounding_box())
    finger.press(x, y)
    finger.move(x + 30, y + 40)
    held = finger.page.locator('.float').bounding_box()
    assert (held['x'], held['y']) == pytest.approx((seat['x'] + 30, seat['y'] + 40), abs=1)
    finger.finger('touchCancel')
    finger.at_rest()
    for place in [(0, 0), (1, 0)]:
        finger.drag_block(level, 0, *place)
        assert finger.squares('[data-filled]') == set(level.shapes[0].at(*place))
    finger.drag_block(level, 0, level.rows, 0)
    assert finger.squares('[data-filled]') == set()
    expect(finger.slot(0)).not_to_have_attribute('data-placed', 'true')


def test_a_level_by_keyboard_alone(mouse):
    level, keys = load_level(1), mouse.page.keyboard
    mouse.open('/words/1')
    for key in ('1', 'Enter', '1'):
        keys.press(key)
    expect(mouse.button('Put back')).to_be_visible()
    keys.press('Delete')
    expect(mouse.page.locator('[data-placed]')).to_have_count(0)
    for block, home in enumerate(level.homes):
        keys.press('n')
        expect(mouse.slot(block)).to_have_attribute('aria-pressed', 'true')
        mouse.steer(*home)
        keys.press('Enter')
        expect(mouse.slot(block)).to_have_attribute('data-placed', 'true')
    expect(mouse['voice']).to_contain_text('3 stars')
    expect(mouse['verdict']).to_be_focused()
    keys.press('Tab')
    keys.press('Enter')
    expect(mouse.page).to_have_url(f'{mouse.url}/words/2')


def test_a_full_grid_with_a_wrong_word_then_hints_and_a_restart(mouse, server):
    puzzle = Puzzle(level=load_level(17), places=WESH)
    level = puzzle.level
    mouse.open(f'/words/{level.number}')
    empty = mouse.page.get_by_role('grid').bounding_box()
    for block, place in enumerate(puzzle.places):
        mouse.drag_block(level, block, *place)
    expect_stars(mouse, 1)
    failed = len(level.entries) - len(puzzle.made(dictionary()))
    expect(mouse['verdict']).to_contain_text(f'{failed} word')
    expect(mouse.page.locator('.lights rect.failed')).to_have_count(failed)
    assert mouse.page.get_by_role('grid').bounding_box() == empty
    take_first_hint(mouse)
    mouse.button('Hint').click()
    for _ in range(2):
        expect(mouse.slot(puzzle.hint().block)).to_have_attribute('data-misplaced', 'true')
        expect(mouse['hint']).to_contain_text('striped block')
        expect(mouse.page.locator('[data-misplaced] path:not(.bevel)').last).to_have_css('fill', 'url("#stripes")')
        expect(mouse.page.locator('pattern#stripes .stripe')).to_be_attached()
        expect(mouse['clued'].locator('.core')).to_be_visible()
        mouse.reload()
    mouse.button('Hint').click()
    expect(mouse['notice']).to_be_visible()
    mouse.button('Restart').click()
    mouse['confirm'].click()
    expect(mouse.page.locator('[data-placed]')).to_have_count(0)
    expect(mouse.page.get_by_role('dialog')).to_have_count(0)
    expect(mouse['hint']).not_to_contain_text('striped block')
    fill_in(server.services, server.services.progress.open(mouse.id, level.number), but=1)
    expect(mouse.page.locator('[data-placed]')).to_have_count(len(level.homes) - 1)
    mouse.drag_block(level, len(level.homes) - 1, *level.homes[-1])
    expect_stars(mouse, 2)


def test_next_level_by_touch_and_by_keys_needs_no_load_and_keeps_the_address_right(finger, server):
    def is_at(number):
        expect(finger.page.get_by_role('heading', level=1)).to_have_text(f'Level {number}')
        expect(finger.page).to_have_url(f'{finger.url}/words/{number}')
        expect(finger.page).to_have_title(f'Word blocks, level {number} · Eightfold')
        finger.connected()

    level, services, loads = load_level(LARGEST), server.services, []
    assert load_level(LARGEST - 1).rows != level.rows
    fill_in(services, services.progress.open(finger.id, LARGEST - 2))
    fill_in(services, services.progress.open(finger.id, LARGEST - 1), but=1)
    finger.open(f'/words/{LARGEST - 2}')
    finger.page.on('load', loads.append)
    finger['next-level'].tap()
    is_at(LARGEST - 1)
    before = load_level(LARGEST - 1)
    finger.drag_block(before, len(before.homes) - 1, *before.homes[-1])
    finger['next-level'].press('Enter')
    is_at(LARGEST)
    expect(finger.page.get_by_role('heading', level=1)).to_be_focused()
    assert_framed(finger, level)
    finger.page.keyboard.press('1')
    expect(finger.slot(0)).to_have_attribute('aria-pressed', 'true')
    finger.page.keyboard.press('Enter')
    expect(finger.page.locator('[data-placed]')).to_have_count(1)
    assert (loads, finger.errors) == ([], [])

    finger.page.go_back()
    is_at(LARGEST - 1)
    finger.reload()
    is_at(LARGEST - 1)
    finger.page.go_forward()
    is_at(LARGEST)
