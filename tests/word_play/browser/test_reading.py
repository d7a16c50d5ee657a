"""Word blocks as it is read and handled: bars, the word list, what is on top, and large grids on a phone."""

import time

import pytest
from playwright.sync_api import expect

from engine.words import catalogue, dictionary, load_level
from engine.words.glossary import define
from tests.support.player import PHONE, middle
from tests.support.words import fill_in
from ui.word_play.hints import FIRST_WITH_BARS

LARGEST = next(level.number for level in catalogue() if (level.rows, level.cols) == (17, 10))

# The topmost thing that is painted at a point. Overlays let presses through, so they must be made to take them.
ON_TOP = """([x, y]) => {
    const style = Object.assign(document.createElement('style'), {textContent: '.bars path {pointer-events: stroke}'});
    document.head.append(style);
    const found = document.elementFromPoint(x, y);
    style.remove();
    return found.closest('[data-slot]')?.dataset.slot ?? found.closest('.bars')?.dataset.testid ?? found.role;
}"""
IN_STAGE = """all => {
    const stage = document.querySelector('.stage').getBoundingClientRect();
    const inside = (box) => box.top >= stage.top - 1 && box.bottom <= stage.bottom + 1
        && box.left >= stage.left - 1 && box.right <= stage.right + 1;
    return all.filter(one => inside(one.getBoundingClientRect())).length;
}"""


@pytest.fixture
def thumb(visit, server):
    return visit(server.url, PHONE, viewport={'width': 390, 'height': 664})


def on_top(player, point):
    return player.page.evaluate(ON_TOP, list(point))


def letter(player, block):
    return middle(player.slot(block).locator('text').first.bounding_box())


def pan_down(player, x, y):
    """The page's timers stand still meanwhile, so that a loaded machine does not turn the swipe into a hold."""
    player.page.clock.pause_at(player.page.evaluate('Date.now()') / 1000 + 5)
    player.finger('touchStart', (x, y))
    for step in range(1, 9):
        player.finger('touchMove', (x, y - 10 * step))
    assert player.page.locator('.float').count() == 0
    player.release()
    player.page.clock.resume()
    player.page.wait_for_function('document.querySelector(".stage").scrollTop > 30')


def test_placed_blocks_stay_on_top_of_the_focused_grid(mouse):
    level = load_level(21)
    mouse.open('/words/21')
    for key in ('n', 'Enter'):
        mouse.page.keyboard.press(key)
    expect(mouse.slot(0)).to_have_attribute('data-placed', 'true')
    expect(mouse.page.locator('[role=grid]:focus-visible')).to_have_count(1)
    assert on_top(mouse, letter(mouse, 0)) == '0'
    mouse.drag_block(level, 0, *level.homes[0])
    mouse.page.keyboard.press('Escape')
    expect(mouse['voice']).to_contain_text('Nothing is selected')
    assert on_top(mouse, letter(mouse, 0)) == '0'


def test_bars_are_taught_and_show_over_blocks_until_they_are_switched_off(mouse, server):
    with_bars = [n for n in range(1, 40) if len(load_level(n).entries) > load_level(n).rows + load_level(n).cols]
    assert with_bars[0] == FIRST_WITH_BARS
    level = load_level(FIRST_WITH_BARS)
    entry = next(entry for entry in level.entries if entry.direction == 'down' and entry.row)
    block = next(block for block, squares in enumerate(level.blocks) if entry.squares[0] in squares)
    mouse.open(f'/words/{level.number}')
    square = mouse.square(entry.row, entry.col).bounding_box()
    edge = square['x'] + square['width'] / 2, square['y']
    assert on_top(mouse, edge) == 'bars'
    mouse.drag_block(level, block, *level.homes[block])
    assert on_top(mouse, edge) == 'bars'
    expect(mouse['lesson']).to_contain_text('bar ends one word')
    mouse.button('Menu').click()
    mouse.page.get_by_role('group', name='Bars between words').get_by_role('button', name='Off').click()
    expect(mouse['bars']).to_be_hidden()
    mouse.page.wait_for_function('document.cookie.includes("bars=False")')
    mouse.reload()
    expect(mouse['bars']).to_be_hidden()
    expect(mouse['lesson']).to_be_hidden()


def test_entries_are_counted_and_a_listed_word_is_found_and_defined(visit, server):
    mouse = visit(server.url, viewport={'width': 390, 'height': 664})
    puzzle = fill_in(server.services, server.services.progress.open(mouse.id, 100), but=1).puzzle
    made = puzzle.made(dictionary())
    mouse.open('/words/100')
    expect(mouse['count']).to_have_text(f'{len(made)} / 26')
    expect(mouse['bonus']).to_contain_text(f'+{len(puzzle.words(dictionary())) - len(made)} bonus')
    expect(mouse.page.locator('.lights .made')).to_have_count(len(made))
    grid, words = mouse.page.get_by_role('grid').bounding_box(), mouse['words']
    words.get_by_role('button', name=made[0].text, exact=True).click()
    expect(mouse['definition']).to_contain_text(define(made[0].text).definition)
    first, last = (middle(mouse.square(*made[0].squares[end]).bounding_box()) for end in (0, -1))
    ring = middle(mouse['found'].locator('.core').bounding_box())
    assert ring == pytest.approx(((first[0] + last[0]) / 2, (first[1] + last[1]) / 2), abs=1)
    assert mouse.page.get_by_role('grid').bounding_box() == grid

    assert words.evaluate('list => list.scrollWidth <= list.clientWidth')
    words.hover()
    mouse.page.mouse.wheel(0, 2000)
    expect(words.get_by_role('button').last).to_be_in_viewport()
    bottom = words.evaluate('list => list.scrollTop')
    words.press('ArrowUp')
    mouse.page.wait_for_function('([list, was]) => list.scrollTop < was', arg=[words.element_handle(), bottom])


def test_a_full_entry_that_is_no_word_is_marked_and_letters_are_not_for_translating(mouse):
    level = load_level(FIRST_WITH_BARS)
    block = next(block for block, shape in enumerate(level.shapes) if shape.letters == 'dres')
    entry = next(entry for entry in level.entries if entry[2:] == ('down', 4))
    mouse.open(f'/words/{level.number}')
    mouse.drag_block(level, block, entry.row, entry.col)
    expect(mouse.page.locator('.lights path.failed')).to_have_count(1)
    expect(mouse['count']).to_have_text(f'0 / {len(level.entries)}')
    for selector in ('[data-slot] > *', '.lights', '[data-testid=count]', '[data-testid=words]'):
        assert set(mouse.page.locator(selector).evaluate_all('all => all.map(one => one.translate)')) == {False}


def test_clicks_move_a_block_onto_its_own_squares_and_a_click_outside_deselects(mouse):
    level = load_level(LARGEST)
    shape = level.shapes[0]
    target = next(cell for cell in shape.cells if cell != shape.handle)
    mouse.open(f'/words/{LARGEST}')
    mouse.drag_block(level, 0, 5, 3)
    for square in (shape.handle, target):
        mouse.page.mouse.click(*middle(mouse.square(5 + square[0], 3 + square[1]).bounding_box()))
        expect(mouse.slot(0)).to_have_attribute('aria-pressed', str(square == shape.handle).lower())
    moved = shape.at(5 + target[0] - shape.handle[0], 3 + target[1] - shape.handle[1])
    assert mouse.squares('[data-filled]') == set(moved)
    for deselect in (lambda: mouse.page.mouse.click(5, 400), lambda: mouse.page.keyboard.press('Escape')):
        mouse.page.mouse.click(*letter(mouse, 0))
        expect(mouse.slot(0)).to_have_attribute('aria-pressed', 'true')
        deselect()
        expect(mouse.slot(0)).to_have_attribute('aria-pressed', 'false')


def test_zoom_opens_on_letters_and_a_swipe_on_a_block_pans(thumb, server):
    thumb.page.clock.install()
    thumb.open(f'/words/{LARGEST}')
    thumb.button('Zoom').tap()
    expect(thumb.button('Zoom')).to_have_attribute('aria-pressed', 'true')
    assert thumb.page.locator('[data-slot] text').evaluate_all(IN_STAGE) >= 20
    pan_down(thumb, *letter(thumb, 0))
    assert server.services.progress.stars(thumb.id) == {}

    fill_in(server.services, server.services.progress.open(thumb.id, LARGEST))
    thumb.reload()
    thumb.button('Zoom').tap()
    expect(thumb.button('Zoom')).to_have_attribute('aria-pressed', 'true')
    thumb.page.locator('.stage').evaluate('stage => stage.scrollTo(0, 0)')
    pan_down(thumb, *middle(thumb.square(5, 5).bounding_box()))


def test_zoomed_in_the_keyboards_ghost_stays_in_view(thumb):
    level = load_level(LARGEST)
    thumb.open(f'/words/{LARGEST}')
    thumb.button('Zoom').tap()
    thumb.page.keyboard.press('n')
    expect(thumb['held']).to_be_visible()
    for key, square in (('ArrowDown', '[data-square^="16,"]'), ('ArrowUp', '[data-square^="0,"]')):
        for _ in range(level.rows):
            thumb.page.keyboard.press(key)
        expect(thumb.page.locator(f'{square}[data-ghost]').first).to_be_in_viewport(ratio=0.9)
        assert thumb.page.locator('[data-ghost]').evaluate_all(IN_STAGE) == len(level.blocks[0])


def test_put_back_covers_neither_the_grid_nor_a_hint(thumb, server):
    progress = server.services.progress
    game, _ = progress.hint(progress.hint(progress.open(thumb.id, FIRST_WITH_BARS))[0])
    thumb.open(f'/words/{FIRST_WITH_BARS}')
    thumb.page.touchscreen.tap(*letter(thumb, game.marks.block))
    expect(thumb.button('Put back')).to_be_visible()
    back = thumb.button('Put back').bounding_box()
    for other in (thumb['hint'].bounding_box(), thumb.page.get_by_role('grid').bounding_box()):
        assert back['y'] + back['height'] <= other['y'] or other['y'] + other['height'] <= back['y']
    thumb.button('Put back').tap()
    expect(thumb.page.locator('[data-placed]')).to_have_count(0)


# Where a finger can land on a word of the list that nothing covers: the lowest such word, or null.
ON_A_WORD = """() => [...document.querySelectorAll('.word-list button')].map(word => {
    const box = word.getBoundingClientRect(), point = [box.x + box.width / 2, box.y + box.height / 2];
    return document.elementFromPoint(...point) === word && point;
}).findLast(Boolean) ?? null"""
FOOT_AT = 'document.querySelector(".foot").scrollTop'


def swipe(player, point, distance):
    """The finger rests before it lifts, so that nothing scrolls on afterwards."""
    (x, y), now = point, time.time()
    player.finger('touchStart', point, timestamp=now)
    for step in range(1, 5):
        player.finger('touchMove', (x, y + distance * step / 4), timestamp=now + step / 50)
    player.finger('touchEnd', timestamp=now + 1)
    player.frame()


@pytest.mark.parametrize(('puzzle', 'width', 'height'), [(263, 390, 664), (263, 664, 320), ('daily', 320, 568)])
def test_a_solved_puzzles_words_are_swiped_both_ways_and_defined_in_view(visit, server, puzzle, width, height):
    thumb = visit(server.url, PHONE, viewport={'width': width, 'height': height})
    progress, page = server.services.progress, thumb.page
    fill_in(server.services, progress.daily(thumb.id) if puzzle == 'daily' else progress.open(thumb.id, puzzle))
    thumb.open(f'/words/{puzzle}')
    if puzzle == 'daily':
        expect(thumb['today']).to_contain_text('Share your day')
    # As far as the first word, which a swipe on the card would reach.
    thumb['words'].get_by_role('button').first.evaluate('word => word.scrollIntoView({block: "end"})')
    page.touchscreen.tap(*page.evaluate(ON_A_WORD))
    expect(thumb['definition']).to_be_in_viewport(ratio=0.95)
    thumb['words'].get_by_role('button').first.tap()
    for distance, sign in ((-120, '>'), (40, '<')):
        before = page.evaluate(FOOT_AT)
        swipe(thumb, page.evaluate(ON_A_WORD), distance)
        page.wait_for_function(f'{FOOT_AT} {sign} {before}')
    thumb['words'].get_by_role('button').last.tap()
    expect(thumb['definition']).to_be_in_viewport(ratio=0.95)
    expect(thumb['words'].get_by_role('button').last).to_be_in_viewport()


def test_a_definition_moves_neither_a_small_solved_grid_nor_its_words(thumb, server):
    fill_in(server.services, server.services.progress.open(thumb.id, 1))
    thumb.open('/words/1')
    parts = thumb.page.locator('.scene'), thumb['words']
    before = [part.bounding_box() for part in parts]
    thumb['words'].get_by_role('button').first.tap()
    expect(thumb['definition']).to_be_in_viewport(ratio=0.95)
    assert [part.bounding_box() for part in parts] == before
