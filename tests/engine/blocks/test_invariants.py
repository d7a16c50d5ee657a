"""The bitboards against a naive placer, and what must hold after any move."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.blocks import RULE_SETS, SHAPES, Game, Record, geometry


def naive_places(rows, drawing):
    """Written on strings, with nothing from the engine."""
    marks = [(r, c) for r, line in enumerate(drawing.split('/')) for c, mark in enumerate(line) if mark == '#']
    size = len(rows)
    return [
        (top, left)
        for top in range(size)
        for left in range(size)
        if all(top + r < size and left + c < size and rows[top + r][left + c] == '.' for r, c in marks)
    ]


@pytest.mark.parametrize('size', [6, 8, 10])
def test_any_move_left_agrees_with_a_naive_placer(size):
    dice, seen = random.Random(size), set()
    for number in range(3000):
        density = number / 2999
        rows = [''.join('#' if dice.random() < density else '.' for _ in range(size)) for _ in range(size)]
        tray = dice.choices(list(SHAPES), k=dice.randint(1, 3))
        game = Game.from_rows(rows, tray)
        places = [naive_places(rows, SHAPES[shape].drawing) for shape in tray]
        assert [game.places(slot) for slot in range(len(tray))] == places
        assert game.over == (not any(places))
        seen.add(game.over)
    assert seen == {True, False}


@given(
    rules=st.sampled_from(list(RULE_SETS)),
    seed=st.text(min_size=1, max_size=12),
    growth=st.sampled_from([-1, 0, 1]),
    choices=st.lists(st.integers(0, 12), min_size=20, max_size=60),
)
def test_what_holds_after_every_move(rules, seed, growth, choices):
    rule_set = RULE_SETS[rules]
    size = rule_set.size + growth * (rule_set.box_side or 2)
    game, moves, masks = Game.new(rules, seed, size), [], geometry(size, rule_set.box_side)
    for choice in choices:
        if not (legal := game.legal_moves()):
            break
        move = legal[choice % len(legal)]
        shape, turn = game.tray[move.slot].shape, game.turn(move)
        after = turn.game
        assert after.board.bit_count() == game.board.bit_count() + len(shape.cells) - turn.emptied.bit_count()
        assert not any(after.board & region == region for region in masks.regions)
        assert after.score == game.score + turn.points > game.score
        assert after.chain == (game.chain + 1 if turn.emptied else game.chain if game.spare_moves else 0)
        assert any(after.tray)
        assert masks.clearing_places(game.board, shape).get(move[1:], ((), ())) == (turn.rows, turn.cols)
        assert Game.model_validate_json(after.model_dump_json()) == after
        game = after
        moves.append(move)
    assert game.over == (not game.legal_moves())
    assert Record.of(Game.new(rules, seed, size), moves).replay() == game
    if size == rule_set.size:
        assert Record(rules=rules, seed=seed, moves=moves).replay() == game
