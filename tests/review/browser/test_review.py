import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from engine.blocks import Game, Record
from engine.coach import plan, review_trays
from engine.drills import load_drill
from engine.review.summary import summarise
from tests.support import games, places
from tests.support.exercises import SMALL_PHONE, axe_findings, filled, losing_move, marked, place, squares_of
from ui import paths
from ui.blocks.reasons import reason_words
from ui.language import ENGLISH

DEMO = Game.new('classic', 'demo')
MOVES = list(games.poor_moves(DEMO))
POSITIONS = list(Record(rules='classic', seed='demo', moves=MOVES).positions())
SUMMARY = summarise(review_trays(DEMO, MOVES), POSITIONS.__getitem__)


def demo_run(server, player):
    return games.finish(server.services, server.services.runs.free(player.id, 'classic', 'demo'))


def stored_run(server, player, start, moves):
    """A run given up after these moves, stored in one transaction."""
    run = server.services.runs.free(player, start.rules, start.seed)
    end = Record.of(start, moves).replay()
    run = run.model_copy(update={'start': start, 'game': end, 'ended': True})
    return games.store_with_moves(server.services, run, moves)


def under_chart(player, move):
    """The point of the slider that lies under a move of the chart."""
    player['scrub'].scroll_into_view_if_needed()
    chart, slider = player.page.locator('.chart-picture').bounding_box(), player['scrub'].bounding_box()
    return chart['x'] + chart['width'] * move / len(MOVES), slider['y'] + slider['height'] / 2


def test_a_late_answer_never_pulls_the_slider_back(mouse, server):
    run = demo_run(server, mouse)
    mouse.open(paths.review(run.id, 0))
    slider = mouse.page.get_by_role('slider', name='Moves')
    expect(mouse['flag'].first).to_be_visible()
    # Events wait in the browser until they are let through, as on a slow link.
    mouse.page.evaluate("""() => {
        const send = socket.emit.bind(socket), held = [];
        socket.emit = (...message) => message[0] === 'event' ? held.push(message) : send(...message);
        window.sendOne = () => void send(...held.shift());
        window.sendAll = () => { socket.emit = send; while (held.length) sendOne() };
    }""")
    for _ in range(5):
        slider.press('ArrowRight')
    mouse.page.evaluate('sendOne()')
    expect(slider).to_have_attribute('aria-valuetext', f'Move 1 of {len(MOVES)}')
    assert slider.input_value() == '5'
    mouse.page.evaluate('sendAll()')
    expect(mouse['step']).to_contain_text('Move 5 of')
    mouse.page.wait_for_url(lambda url: url.endswith(paths.review(run.id, 5)))

    mouse.button('First move').click()  # where the server last put the thumb
    expect(slider).to_have_value('0')
    mouse.page.mouse.move(*under_chart(mouse, 0))
    mouse.page.mouse.down()
    mouse.page.mouse.move(*under_chart(mouse, len(MOVES) - 1), steps=20)
    expect(mouse['step']).to_contain_text(f'Move {len(MOVES) - 1} of')


def test_a_review_from_the_ending_to_a_retry(mouse, server):
    run = demo_run(server, mouse)
    mouse.open('/free?seed=demo')
    mouse['review'].click()
    expect(mouse['verdict']).to_contain_text('could have fit')
    expect(mouse['accuracy']).to_have_text(f'{SUMMARY.accuracy:.0%}')
    assert [one[:2] for one in server.services.reviews.accuracies(mouse.id)] == [(run.id, SUMMARY.accuracy)]
    expect(mouse['flag']).to_have_text([str(lesson.move) for lesson in SUMMARY.lessons])

    mouse.button('First move').click()
    expect(mouse.page.locator('.tray .piece')).to_have_count(3)
    assert all(piece.bounding_box()['width'] >= 10 for piece in mouse.page.locator('.tray .piece').all())
    mouse.button('Next move').click()
    expect(mouse['step']).to_contain_text(f'Move 1 of {len(MOVES)}')
    assert mouse.squares('[data-filled]') == filled(POSITIONS[1])
    mouse.page.mouse.click(*under_chart(mouse, 10))
    expect(mouse['step']).to_contain_text('Move 10 of')

    lesson = SUMMARY.lessons[0]
    mouse['flag'].first.click()
    mouse.button('Why?').click()
    expect(mouse['reasons']).to_contain_text(reason_words(ENGLISH, lesson.faults[0]))
    assert marked(mouse) == squares_of(lesson.faults[0].squares)
    assert mouse.squares('[data-filled]') == filled(POSITIONS[lesson.move + 3])
    mouse['flag'].first.click()
    start = POSITIONS[lesson.move]
    expect(mouse['step']).to_contain_text(f'Move {start.played} of')

    with mouse.page.expect_download() as download:
        mouse.page.get_by_role('link', name='Download').click()
    assert Record(**json.loads(download.value.path().read_text())).replay() == POSITIONS[-1]

    retry = mouse['retry'].get_attribute('href')
    mouse['retry'].click()
    expect(mouse['caption']).to_contain_text('Practice')
    expect(mouse['caption']).to_contain_text(f'From move {start.played} ')
    mouse.connected()
    game = mouse.play(start, plan(start).moves)
    mouse.reload()
    mouse.sees(game)

    mouse.page.go_back()  # the try is abandoned, and the review is where it was left
    expect(mouse['step']).to_contain_text(f'Move {start.played} of')
    mouse['retry'].click()
    expect(mouse['caption']).to_contain_text('Practice')
    mouse.connected()
    mouse.sees(start)

    mouse.play(start, games.poor_moves(start))
    mouse.reload()
    expect(mouse['game-over']).to_be_visible()
    mouse.open(retry)
    mouse.sees(start)
    mouse['back-to-review'].click()
    expect(mouse['step']).to_contain_text(f'Move {start.played} of')


def test_a_retry_that_passes_the_best_sets_none(mouse, server):
    run = server.services.runs.free('ada', 'classic', 'nobest')
    run = server.services.runs.give_up(games.play(server.services, run, games.good_moves('nobest', 1)))
    mouse.open(f'/replay/{run.id}/from/0')
    start = Game.new('classic', 'nobest')
    mouse.play(start, plan(start).moves)
    expect(mouse['best']).to_have_text('0')


def test_learning_from_mistakes_on_a_phone(visit, server):
    finger = visit(server.url, SMALL_PHONE)
    finger.open(f'/replay/{demo_run(server, finger).id}')
    for part in (finger.page.get_by_role('grid'), finger.button('Previous move')):
        expect(part).to_be_in_viewport(ratio=1)
    expect(finger['moments']).to_contain_text('How is this worked out?')
    expect(finger.page.locator('.mini')).to_have_count(0)
    finger['learn'].tap()

    first, *others = SUMMARY.lessons
    expect(finger['caption']).to_contain_text(f'move {first.move}')
    finger.connected()
    assert (finger.squares('[data-filled]'), marked(finger)) == (filled(first.start), set())
    place(finger, first.start, first.tray.played)
    expect(finger['no-better']).to_be_visible()
    expect(finger['next']).to_be_in_viewport()
    for reason in reversed(first.faults):
        finger.button(reason_words(ENGLISH, reason)).tap()
        expect(finger.button(reason_words(ENGLISH, reason))).to_have_attribute('aria-pressed', 'true')
        assert marked(finger) == squares_of(reason.squares)
    finger['try-again'].tap()
    expect(finger['no-better']).to_have_count(0)
    assert marked(finger) == set()
    place(finger, first.start, first.tray.best.moves)
    expect(finger['close']).to_be_visible()

    for lesson in others:
        finger['next'].tap()
        expect(finger['caption']).to_contain_text(f'move {lesson.move}')
        finger.connected()
        finger.button('Show me').tap()
        expect(finger['shown']).to_contain_text(reason_words(ENGLISH, lesson.advice))
    expect(finger.page.locator('[data-shape]')).to_have_count(0)  # the plan plays to its end
    expect(finger['next']).to_have_text('Done')
    finger['next'].tap()
    expect(finger['verdict']).to_be_visible()


def test_the_flags_of_a_long_run_stay_apart_and_can_be_tapped(visit, server):
    start, moves = Game.new('classic', 'flags'), games.good_moves('flags', 600)
    moves += games.poor_moves(Record.of(start, moves).replay())
    finger = visit(server.url, SMALL_PHONE, viewport={'width': 320, 'height': 568})
    finger.open(f'/replay/{stored_run(server, "ada", start, moves).id}')
    expect(finger['flag']).to_have_count(4, timeout=60_000)  # all in the last twenty moves
    boxes = [flag.bounding_box() for flag in finger['flag'].all()]
    assert all(left['x'] + left['width'] <= right['x'] for left, right in combinations(boxes, 2))
    assert all(0 <= box['x'] <= 320 - box['width'] and box['width'] >= 44 for box in boxes)
    for flag in finger['flag'].all():
        flag.tap()
        expect(finger['step']).to_contain_text(f'Move {flag.inner_text()} of')


@pytest.mark.parametrize('theme', ['light', 'dark'])
def test_axe_finds_nothing_in_a_review_or_a_lesson(visit, server, theme):
    finger = visit(server.url, SMALL_PHONE, color_scheme=theme, reduced_motion='reduce')
    finger.open(f'/replay/{demo_run(server, finger).id}')
    finger['flag'].first.tap()
    finger.button('Why?').tap()
    expect(finger['reasons']).to_be_visible()
    assert axe_findings(finger) == []
    finger.open(finger['learn'].get_attribute('href'))
    assert axe_findings(finger) == []
    place(finger, SUMMARY.lessons[0].start, SUMMARY.lessons[0].tray.played)
    expect(finger['no-better']).to_be_visible()
    assert axe_findings(finger) == []


def test_a_long_review_shows_progress_and_can_be_stepped_meanwhile(mouse, server):
    run = stored_run(server, 'ada', Game.new('classic', 'long'), games.good_moves('long', 900))
    mouse.open(f'/replay/{run.id}')
    mouse.page.wait_for_function('document.querySelector("progress")?.value > 0')
    mouse.button('Previous move').click()
    expect(mouse['step']).to_contain_text('Move 899 of 900')
    expect(mouse['moments']).to_contain_text('no big mistakes', timeout=60_000)
    assert len(mouse.page.locator('.chart polyline').get_attribute('points').split()) <= 240


@pytest.mark.parametrize('size', [(320, 568), (390, 664), (1280, 800)])
def test_a_costly_tray_and_its_reasons_are_seen_together_with_the_whole_board(visit, server, size):
    mouse = visit(server.url, viewport={'width': size[0], 'height': size[1]})
    mouse.open(f'/replay/{demo_run(server, mouse).id}')
    for control, words in ((mouse['flag'].first, 'In the game'), (mouse.button('Why?'), 'The marks show')):
        control.click()
        expect(mouse['moment']).to_contain_text(words)
        expect(mouse['moment']).to_be_in_viewport(ratio=0.99)
        board = mouse.page.get_by_role('grid').bounding_box()
        moment = mouse['moment'].bounding_box()
        assert board['y'] >= 0
        assert moment['y'] >= board['y'] + board['height'] or moment['x'] >= board['x'] + board['width']


def test_a_phones_first_screen_has_the_findings_and_the_step_buttons_share_a_row_at_any_width(visit, server):
    finger = visit(server.url, SMALL_PHONE)
    finger.open(paths.review(demo_run(server, finger).id))
    for width, height in (390, 664), (320, 568), (664, 390), (1024, 768), (720, 600), (1280, 800):
        finger.page.set_viewport_size({'width': width, 'height': height})
        for part in 'verdict', 'accuracy', 'learn':
            expect(finger[part]).to_be_in_viewport(ratio=0.99)
        tops = finger.page.locator('.transport .tool').evaluate_all('all => all.map(one => one.offsetTop)')
        assert tops == tops[:1] * 4, width
        assert all(tool.bounding_box()['width'] >= 32 for tool in finger.page.locator('.transport .tool').all())


UNDER_THE_PIECES = """() => {
    const pieces = [...document.querySelectorAll('.tray .piece')].map(one => one.getBoundingClientRect());
    const words = [...document.querySelectorAll('.brief :is(h1, a, span, .lesson-cost)')];
    return words.filter(one => {
        const range = document.createRange();
        range.selectNodeContents(one);
        return one.checkVisibility({visibilityProperty: true}) && [...range.getClientRects()].some(line => pieces.some(
            box => box.left < line.right && line.left < box.right && box.top < line.bottom && line.top < box.bottom
        ));
    }).map(one => one.textContent);
}"""


@pytest.mark.parametrize('exercise', ['lesson', 'drill'])
def test_the_pieces_that_a_failed_try_leaves_cover_no_words(visit, server, exercise):
    finger = visit(server.url, SMALL_PHONE, locale='de', reduced_motion='reduce')
    if exercise == 'lesson':
        lesson = SUMMARY.lessons[-1]
        finger.open(paths.lesson(demo_run(server, finger).id, lesson.move))
        played = lesson.tray.played
        place(finger, lesson.start, next(played[:count] for count in (1, 2) if lesson.judge(played[:count])))
    else:
        finger.open(places.drill(server.services, finger.id)[0])
        drill = load_drill(places.DRILL)
        place(finger, drill.start, [losing_move(drill)])
    expect(finger['try-again']).to_be_visible()
    for width, height in (390, 664), (320, 568):
        finger.page.set_viewport_size({'width': width, 'height': height})
        expect(finger.page.locator('.tray .piece').first).to_be_visible()
        assert finger.page.evaluate(UNDER_THE_PIECES) == []
