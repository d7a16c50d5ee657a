"""The reader of the boards' text file, and what the shipped file must hold."""

from typing import get_args

import pytest

from engine.blocks import Game, Goal
from engine.journey.level import LEVELS, Teaches
from engine.journey.making.designs import Design, DesignError, designs, read_designs

CORNERS = 'quarter *a.. =... .... ....'


def test_a_line_gives_every_part_of_a_design():
    text = f'# A comment\n\n1 | Corners | gems=3 ice gem_pieces teaches=pair | {CORNERS} | #* #/# ##, # # ###'
    board = ('*a....a*', '=......=', *['........'] * 4, '=......=', '*a....a*')
    trays = (('#*', '#/#', '##'), ('#', '#', '###'))
    assert read_designs(text) == (Design(1, 'Corners', board, ('gems', 'ice'), True, 'pair', trays, {'gems': 3}),)


@pytest.mark.parametrize(
    ('drawn', 'top', 'bottom'),
    [
        ('whole ab......' + ' ........' * 7, 'ab......', '........'),
        ('mirror ab..' + ' ....' * 7, 'ab....ba', '........'),
        ('flip ab......' + ' ........' * 3, 'ab......', 'ab......'),
        ('turn ab......' + ' ........' * 3, 'ab......', '......ba'),
        ('spin ab.. c... .... ....', 'ab....ca', 'ac....ba'),
    ],
)
def test_a_symmetry_completes_the_board(drawn, top, bottom):
    [design] = read_designs(f'1 | Idea | lines | {drawn}')
    assert (len(design.board), design.board[0], design.board[-1]) == (8, top, bottom)


@pytest.mark.parametrize(
    ('line', 'fault'),
    [
        ('1 | Idea | gems', 'expected "number'),
        (f'2 | Idea | gems | {CORNERS}', 'expected level 1, not 2'),
        (f'1 | Idea | jam | {CORNERS}', "'jam' is no part of a goal"),
        (f'1 | Idea | gems=0 | {CORNERS}', "'gems=0' is no part of a goal"),
        (f'1 | Idea | gems ice lines | {CORNERS}', 'one or two of'),
        (f'1 | Idea | gems=5 | {CORNERS}', 'too few gems'),
        (f'1 | Idea | ice=5 | {CORNERS}', 'too little ice'),
        ('1 | Idea | lines | twist a...', "not 'twist'"),
        ('1 | Idea | lines | quarter a... ....', 'takes 4 rows of 4 squares'),
        ('1 | Idea | lines | quarter z... .... .... ....', "'z' is no square"),
        ('1 | Idea | lines | quarter X... =... X... =...', 'a full line'),
        (f'1 | Idea | lines | {CORNERS} | # #', 'three pieces'),
        (f'1 | Idea | lines | {CORNERS} | # # ######', 'must fit a 5×5 box'),
    ],
)
def test_a_fault_is_named_with_its_line(line, fault):
    with pytest.raises(DesignError, match=f'line 2 of the designs: .*{fault}'):
        read_designs(f'# A comment\n{line}')


def test_no_two_boards_have_one_outline():
    outlines = set()
    for design in designs():
        rows = tuple(tuple(square != '.' for square in row) for row in design.board)
        views = []
        for _ in range(4):
            rows = tuple(zip(*reversed(rows), strict=True))
            views += [rows, rows[::-1]]
        outlines.add(min(views))
    assert len(outlines) == len(designs()) == LEVELS


def test_each_thing_first_appears_in_the_level_that_teaches_it():
    first = {}
    for design in designs():
        squares = set(''.join(design.board))
        holds = {
            'gems': '*' in squares,
            'ice': squares & {'=', '-'},
            'stone': 'X' in squares,
            'gem_pieces': design.gem_pieces,
            'pair': len(design.goal) == 2,
        }
        for thing in (*design.goal, *filter(holds.get, holds)):
            first.setdefault(thing, design.number)
    taught = {design.teaches: design.number for design in designs() if design.teaches}
    assert set(taught) == set(get_args(Teaches))
    assert taught == first | {'double': 2, 'combo': 3}


@pytest.mark.parametrize(('number', 'lines'), [(1, 1), (2, 2), (3, 1)])
def test_any_first_piece_of_the_first_levels_can_clear(number, lines):
    design = designs()[number - 1]
    game = Game.from_level(design.board, design.trays, Goal(**design.counts))
    for slot, piece in enumerate(game.tray):
        after = [game.play(move) for move in game.legal_moves() if move.slot == slot]
        assert min(position.needed['lines'] for position in after) == design.counts['lines'] - lines, piece
