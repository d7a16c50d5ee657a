"""Taps and keys, as pure functions."""

from dataclasses import replace

import pytest

from engine.blocks import SHAPES, Game
from tests.support.games import EMPTY, REVIVAL
from ui.blocks.playfield import Position, playable
from ui.language import ENGLISH
from ui.play.hand import Hand, MarkedMove, press, tap_slot, tap_square
from ui.play.pointer import choices_of

GRID = (8, 8)


def pieces_of(game):
    return playable(ENGLISH, Position('run', game, open=True)).pieces


def after(keys, pieces):
    outcome = press(ENGLISH, Hand((3, 3)), keys[0], pieces, GRID)
    for key in keys[1:]:
        outcome = press(ENGLISH, outcome.hand, key, pieces, GRID)
    return outcome


def test_a_tap_selects_and_a_second_puts_down():
    pieces = pieces_of(Game.from_rows(EMPTY, ['dot']))
    selected = tap_slot(ENGLISH, Hand((3, 3)), 0, pieces).hand
    assert (selected.slot, tap_slot(ENGLISH, selected, 0, pieces).hand.slot) == (0, None)
    assert [tap_slot(ENGLISH, selected, slot, pieces).hand for slot in (1, 7)] == [selected, selected]


def test_a_tapped_square_gets_the_handle():
    pieces = pieces_of(Game.from_rows(EMPTY, ['ell3-se']))
    assert tap_square(Hand((0, 0), 0), (4, 4), pieces).drop == (0, (3, 2))
    assert tap_square(Hand((0, 0)), (4, 4), pieces).drop is None


@pytest.mark.parametrize('shape', SHAPES)
def test_any_square_of_a_hint_plays_the_hint(shape):
    pieces, hand = pieces_of(Game.from_rows(EMPTY, [shape])), Hand((0, 0), 0, marked=MarkedMove('hint', 0, (1, 2)))
    assert {tap_square(hand, (1 + row, 2 + col), pieces).drop for row, col in SHAPES[shape].cells} == {(0, (1, 2))}
    assert tap_square(hand, (7, 7), pieces).drop != (0, (1, 2))


def test_a_marked_move_works_whenever_it_shows():
    pieces, hint = pieces_of(Game.from_rows(EMPTY, ['rect3x3', 'dot'])), MarkedMove('hint', 0, (1, 2))
    put_down = tap_slot(ENGLISH, Hand((0, 0), 0, marked=hint), 0, pieces).hand
    picked_again = tap_slot(ENGLISH, put_down, 0, pieces).hand
    for hand in (put_down, picked_again, press(ENGLISH, picked_again, 'Escape', pieces, GRID).hand):
        assert (hand.hint, tap_square(hand, (1, 2), pieces).drop) == (hint, (0, (1, 2)))
    another = tap_slot(ENGLISH, put_down, 1, pieces).hand
    assert (another.hint, tap_square(another, (3, 4), pieces).drop) == (None, (1, (3, 4)))


def test_arrows_keep_the_whole_piece_on_the_grid():
    pieces = pieces_of(Game.from_rows(EMPTY, ['rect3x3']))
    assert after(['1', *['ArrowDown', 'ArrowLeft'] * 9, 'Enter'], pieces).drop == (0, (5, 0))


def test_a_key_aims_at_a_place_that_fits_and_says_what_it_would_clear():
    pieces = pieces_of(REVIVAL)
    assert after(['1', ' '], pieces).drop[1] in REVIVAL.places(0)
    assert after(['1', *['ArrowUp', 'ArrowRight'] * 9], pieces).speech == 'row 1 column 8: fits, and clears 2 lines.'
    assert after(['1', 'Escape', 'Enter'], pieces).drop is None


def test_n_skips_placed_blocks_and_delete_sends_only_those_back():
    first, second, third = pieces_of(Game.from_rows(EMPTY, ['dot'] * 3))
    pieces = [first, replace(second, placed=(2, 2)), third]
    assert [after(['n'] * count, pieces).hand.slot for count in (1, 2, 3)] == [0, 2, 0]
    assert [after([key, 'Delete'], pieces).drop for key in '12'] == [None, (1, None)]


def test_the_script_is_told_the_squares_and_the_sound_of_each_clear():
    assert choices_of(pieces_of(REVIVAL)[0], 8)['clears']['0,7'] == ('ffff', 'double1', 36)
