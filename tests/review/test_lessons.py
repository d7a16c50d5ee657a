import pickle
import re
from functools import cache, reduce
from itertools import islice

import pytest

from engine.blocks import RULE_SETS, Game, Move, shape_of
from engine.coach import plan, play_run, review_trays
from engine.review.lesson_try import LessonTry
from engine.review.lessons import Judgement, Lesson
from engine.review.reasons import Why, advice, faults
from engine.review.summary import accuracy_of, summarise, verdict_on
from ui.blocks.exercise import Display
from ui.blocks.pictures import points_words, shape_name
from ui.blocks.reasons import reason_words
from ui.language import ENGLISH
from ui.review.lesson import report_on

FORK = ['#######.', '#######.', '#.#.#.##', '.#.#.#.#', '#.#.#.#.', '.#.#.#.#', '.##.#.#.', '##.#.#.#']
EMPTY = ['........'] * 8


@cache
def summary_of(player, rules, seed):
    moves, games = zip(*islice(play_run(player, rules, seed), 60), strict=True)
    start = Game.new(rules, seed)
    return summarise(review_trays(start, moves), [start, *games].__getitem__)


def lesson_of(rows, tray, *moves):
    start = Game.from_rows(rows, tray.split(), finite=True)
    return Lesson(start, *review_trays(start, moves))


def squares(board, size=8):
    return {divmod(index, size) for index in range(size**2) if board >> index & 1}


def is_hole(game, row, col):
    around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    on_board = [(r, c) for r, c in around if 0 <= r < game.size and 0 <= c < game.size]
    return game.rows[row][col] == '.' and all(game.rows[r][c] != '.' for r, c in on_board)


@pytest.mark.parametrize('rules', RULE_SETS)
def test_every_reason_is_true_of_its_position(rules):
    kinds, dealt = set(), [shape_of(name) for name in RULE_SETS[rules].weights]
    runs = [summary_of(player, rules, f'why{n}') for player in ('careless', 'thinking') for n in range(10)]
    for lesson in (lesson for summary in runs for lesson in summary.lessons):
        after, coached = (reduce(Game.play, way, lesson.start) for way in (lesson.tray.played, lesson.tray.best.moves))
        for reason in lesson.faults:
            (why, marked, shape), words = reason, reason_words(ENGLISH, reason)
            kinds.add(why)
            assert marked
            assert 'Your own piece' not in words
            if shape:
                assert shape_name(ENGLISH, shape) in words
                assert marked in after.geometry.placements(shape).values()
                assert not after.geometry.fits(after.board, shape)
            else:
                assert re.findall(r'\d+', words) in ([], [str(marked.bit_count())])
            match why:
                case Why.STUCK | Why.NEEDED_A_CLEAR:
                    assert shape in [piece.shape for piece in after.tray if piece]
                    assert why is Why.STUCK or not after.geometry.fits(lesson.start.board, shape)
                case Why.LOST_SHAPE:
                    assert (shape in dealt, marked & coached.board) == (True, 0)
                case Why.HOLES:
                    holes = squares(marked, after.size)
                    assert all(is_hole(after, *at) and not is_hole(lesson.start, *at) for at in holes)
                case Why.CLEARED_LESS:
                    assert after.board.bit_count() > coached.board.bit_count()
                    assert marked == after.board & ~coached.board
                case _:
                    assert lesson.tray.room_after_player < lesson.tray.room_after_coach
        if lesson.advice.why is Why.CLEAR_FIRST:
            kinds.add(Why.CLEAR_FIRST)
            assert lesson.advice.squares == lesson.start.turn(lesson.tray.best.moves[0]).emptied
    assert kinds >= {Why.STUCK, Why.LOST_SHAPE, Why.HOLES, Why.CLEARED_LESS, Why.CLEAR_FIRST}


def test_the_reasons_for_a_clear_that_had_to_come_first():
    lesson = lesson_of(FORK, 'bar2-v rect2x2', Move(0, 5, 0))
    assert (lesson.faults[0].why, lesson.faults[0].shape.id) == (Why.NEEDED_A_CLEAR, 'rect2x2')
    assert advice(lesson.start, lesson.tray.best.moves)[:2] == (Why.CLEAR_FIRST, 0xFFFF)


def test_where_only_a_box_can_clear_no_sentence_speaks_of_a_line():
    rows = ['###.#.#.#', '###.##.#.', '##.#.#.#.', *['.#.#.#.#.', '#.#.#.#.#'] * 3]
    start = Game.from_rows(rows, ['dot', '.#./###/.#.'], 'boxes', finite=True)
    lesson = Lesson(start, *review_trays(start, [Move(0, 8, 1)]))
    assert lesson.advice[:2] == (Why.CLEAR_FIRST, start.geometry.box_masks[0])
    assert [reason_words(ENGLISH, reason) for reason in lesson.faults] == [
        'Some squares had to be cleared to make space for this piece: Plus shape.'
    ]


@pytest.mark.parametrize(
    ('rows', 'words'),
    [
        (['.##......', '###......', '###......'], '+19, 1 box'),
        (['.########', '.........', '.........'], '+19, 1 line'),
        (['.########', '###......', '###......'], '+55, 1 line, 1 box'),
    ],
)
def test_a_steps_caption_tells_boxes_from_lines(rows, words):
    start = Game.from_rows([*rows, *['.' * 9] * 6], ['dot'], 'boxes')
    assert points_words(ENGLISH, start.turn(Move(0, 0, 0))) == words


@pytest.mark.parametrize('rules', RULE_SETS)
def test_each_piece_that_is_dealt_has_a_name_of_its_own(rules):
    names = {shape_name(ENGLISH, shape_of(name)) for name in RULE_SETS[rules].weights}
    assert len(names) == len(RULE_SETS[rules].weights)
    assert not any('Your own' in name for name in names)


@pytest.mark.parametrize(
    ('more', 'heading'), [(0.05, 'More space'), (0, 'As good'), (-1e-9, 'As good'), (-0.02, 'Close')]
)
def test_the_heading_of_a_good_try_agrees_with_its_numbers(more, heading):
    lesson = lesson_of(EMPTY, 'rect2x2 rect2x2 rect2x2', Move(0, 1, 2), Move(1, 4, 2), Move(2, 3, 5))
    tried = LessonTry(lesson, lesson.start, judgement=Judgement('close', lesson.tray.room_after_coach + more, []))
    assert report_on(ENGLISH, Display(tried)).heading.startswith(heading)


def test_two_holes_are_named_and_marked():
    start = Game.from_rows(['.#....#.', *EMPTY[1:]], ['dot', 'dot'])
    [reason] = faults(start, [Move(0, 1, 0), Move(1, 1, 7)], plan(start).moves)
    assert (reason_words(ENGLISH, reason), squares(reason.squares)) == ('This made 2 tiny holes.', {(0, 0), (0, 7)})


def test_a_try_is_close_safe_or_no_better():
    played = Move(0, 1, 2), Move(1, 4, 2), Move(2, 3, 5)
    lesson = lesson_of(EMPTY, 'rect2x2 rect2x2 rect2x2', *played)
    assert lesson.judge(played[:2]) is None
    assert lesson.judge(played).mark == 'no better'
    assert lesson.judge([Move(0, 0, 0), Move(1, 2, 2), Move(2, 4, 4)]).mark == 'safe'
    assert lesson.judge(lesson.tray.best.moves) == ('close', lesson.tray.room_after_coach, [])


def test_a_try_fails_as_soon_as_the_tray_cannot_be_finished():
    lesson = lesson_of(FORK, 'bar2-v rect2x2 dot', Move(0, 5, 0), Move(2, 7, 2))
    assert lesson.ended_the_run
    judged = lesson.judge([Move(0, 5, 0)])
    assert (judged.mark, judged.room) == ('no better', None)
    assert (judged.reasons[0].why, judged.reasons[0].shape.id) == (Why.DEAD_PIECE, 'rect2x2')


def test_accuracy_is_the_mean_share_of_room_kept():
    [tray] = review_trays(start := Game.new('classic', 'demo'), plan(start).moves)
    stuck, unfinished = tray._replace(cost=2.0, played=tray.played[:1]), tray._replace(played=tray.played[:1])
    assert accuracy_of([tray, tray._replace(cost=0.5), stuck, unfinished]) == 0.5
    assert accuracy_of([unfinished]) is None


@pytest.mark.parametrize('rules', ['classic', 'arcade', 'boxes', 'ten'])
def test_better_players_are_more_accurate(rules):
    careless, thinking = (
        sum(summary_of(player, rules, f'why{n}').accuracy for n in range(10)) / 10
        for player in ('careless', 'thinking')
    )
    assert careless + 0.1 < thinking < summary_of('coach', rules, 'why0').accuracy == 1


def test_no_tray_is_a_lesson_twice_and_a_summary_pickles():
    summary = summary_of('thinking', 'classic', 'why0')
    moves = [lesson.move for lesson in summary.lessons]
    assert moves == sorted(set(moves))
    assert pickle.loads(pickle.dumps(summary)) == summary


def test_a_retry_answers_only_for_its_own_trays():
    moves, games = zip(*islice(play_run('careless', 'classic', 'demo'), 12), strict=True)
    start = Game.new('classic', 'demo')
    trays = review_trays(start, moves)
    summary = summarise(trays, [start, *games].__getitem__, began=7)
    assert summary.accuracy == accuracy_of(trays[2:])
    assert [lesson.move for lesson in summary.lessons] == [6, 9]
    assert len(summary.rooms) == 13


@pytest.mark.parametrize(
    ('tray', 'moves', 'ending'),
    [
        ('bar2-v rect2x2', [(0, 5, 0)], 'avoidable'),
        ('bar2-v rect3x3', [(0, 5, 0)], 'unavoidable'),
        ('bar2-v rect2x2', [(0, 0, 7)], 'given up'),
        ('bar2-v rect2x2', [(0, 0, 7), (1, 0, 0)], 'completed'),
    ],
)
def test_the_verdict(tray, moves, ending):
    start = Game.from_rows(FORK, tray.split(), finite=True)
    assert verdict_on(start, plan(start), reduce(Game.play, moves, start))[:3] == (ending, 0, 2)
