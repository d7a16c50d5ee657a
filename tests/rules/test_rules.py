"""What `/rules` says of its pictures is true of them."""

import re
from functools import reduce

import pytest

from engine.blocks import COMMON_SHAPES, RULE_SETS, Game, geometry, shape_of
from ui.blocks.pictures import shape_name
from ui.language import ENGLISH
from ui.rules.guide import AWKWARD, CROSSING, GAPS, GREY, LETTING_GO, TIPS


def turns(game, moves):
    for move in moves:
        yield (turn := game.turn(move))
        game = turn.game


def can_be_finished(game):
    return geometry(8).fits_all(game.board, [piece.shape for piece in game.tray if piece])


@pytest.mark.parametrize('tip', TIPS, ids=lambda tip: tip.title)
def test_a_tip_places_its_tray_and_its_mistake_cannot(tip):
    assert not any(reduce(Game.play, tip.moves, tip.start).tray)
    assert can_be_finished(reduce(Game.play, tip.mistake, tip.start)) == (not tip.mistake)


def test_each_gap_is_filled_by_one_piece_and_raises_the_combo():
    assert [(turn.placed.bit_count(), turn.game.chain) for turn in turns(GAPS.start, GAPS.moves)] == [
        (3, 1),
        (4, 2),
        (2, 3),
    ]


def test_the_awkward_piece_has_one_place_and_goes_first():
    slot = AWKWARD.moves[0].slot
    assert len(AWKWARD.start.places(slot)) == 1
    assert not AWKWARD.start.play(AWKWARD.mistake[0]).places(slot)


def test_the_crossing_empties_15_squares_and_pays_triple():
    *_, last = turns(CROSSING.start, CROSSING.moves)
    classic = RULE_SETS['classic']
    assert last.emptied.bit_count() == 15
    assert last.points - classic.square_points * last.placed.bit_count() == 3 * classic.clear_points(1, 8)


def test_no_move_that_keeps_the_combo_lets_the_tray_be_finished():
    start = LETTING_GO.start
    keeping = [after for move in start.legal_moves() if (after := start.play(move)).chain]
    assert (start.multiplier, start.play(LETTING_GO.mistake[0]).multiplier) == (3, 4)
    assert not any(map(can_be_finished, keeping))
    assert reduce(Game.play, LETTING_GO.mistake, start).over


def test_the_grey_piece_comes_back_after_a_clear():
    turn = GREY.start.turn(GREY.moves[0])
    assert not GREY.start.places(0)
    assert turn.emptied
    assert turn.game.places(0)


def test_every_shape_has_a_name_of_its_own():
    shapes = [*COMMON_SHAPES.values(), shape_of('#.#/###'), shape_of('###/#.#')]
    assert len({shape_name(ENGLISH, shape) for shape in shapes}) == len(shapes)
    assert shape_name(ENGLISH, shape_of('#.#/.../.#.')).endswith('row 1 column 1; row 1 column 3; row 3 column 2')


def test_the_page_covers_every_board_the_medals_and_the_guide(simulate):
    async def scenario(user):
        client = await user.open('/rules')
        markup = ' '.join(element.props.get('innerHTML', '') for element in client.elements.values())
        for medal, points in {'Bronze': '400', 'Silver': '1,000', 'Gold': '2,500'}.items():
            assert f'{medal} medal</th><td>{points} points' in markup
        assert 'An empty board</th><td>0</td><td>0</td><td>300</td>' in markup
        assert 'One box</th><td>–</td><td>–</td><td>–</td><td>18</td><td>–</td>' in markup
        assert 'Combo of 2</th><td>×2</td><td>×1.5</td><td>×2</td><td>×2</td><td>–</td>' in markup
        lists = [one.props['innerHTML'] for one in client.elements.values() if 'odds' in one.classes]
        for shown, rules in zip(lists, ('arcade', 'boxes', 'ten'), strict=True):
            names = [shape_name(ENGLISH, shape_of(name)) for name in RULE_SETS[rules].weights]
            assert sorted(re.findall('aria-label="(.*?)"', shown)) == sorted(names)
        assert {tip.title for tip in TIPS} <= {element._text for element in client.elements.values()}

    simulate(scenario)
