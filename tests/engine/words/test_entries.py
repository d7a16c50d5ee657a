"""Entries, the win that they give, and the hints that point at them."""

import pytest
from pydantic import ValidationError

from engine.words import Entry, Level, Puzzle, Word, dictionary, load_level
from engine.words.glossary import define
from engine.words.hints import Marks, clue, next_hint

# Six blocks of three: each is an entry across.
ACROSS = [(row, col, 'across', 3) for row in range(3) for col in (0, 3)]
FIELDS = {
    'number': 1,
    'letters': ['abcdef', 'ghijkl', 'mnopqr'],
    'blocks': [Entry(*entry).squares for entry in ACROSS],
    'target': 13,
    'entries': ACROSS + [(0, col, 'down', 3) for col in range(6)],
}
LEVEL = Level(**FIELDS)
ANSWERS = {word.text for word in LEVEL.answers}
WORDS = ANSWERS | {'cde'}
SWAPPED = Puzzle(level=LEVEL, places=[(row, 3 - col) for row, col in LEVEL.homes])


def test_an_entry_is_made_when_its_squares_hold_any_word():
    puzzle = Puzzle.new(LEVEL).place(5, 0, 0).place(0, 1, 1)
    assert puzzle.made(WORDS) == (Word('pqr', 0, 0, False),)
    assert [word.text for word in puzzle.words(WORDS)] == ['pqr', 'abc']  # the second lies across a bar
    assert puzzle.made(WORDS - {'pqr'}) == ()
    assert puzzle.entries()[Entry(1, 0, 'across', 3)] is None


def test_a_full_grid_wins_by_its_entries_whatever_its_target():
    assert (len(SWAPPED.words(WORDS)), SWAPPED.stars(WORDS)) == (12, 3)
    assert SWAPPED.stars(WORDS - {'abc'}) == 1
    assert SWAPPED.stars(WORDS - {'abc'} | {'efa', 'fab'}) == 1


def test_a_level_without_entries_is_won_by_its_target_alone():
    assert Puzzle(level=Level(**FIELDS | {'entries': ()}), places=SWAPPED.places).stars(WORDS) == 1


@pytest.mark.parametrize('first', [[], [(0, 0, 'across', 4)], [(0, 0, 'down', 3)], [(0, 0, 'across', 10**9)]])
def test_entries_must_cover_the_grid(first):
    with pytest.raises(ValidationError):
        Level(**FIELDS | {'entries': first + FIELDS['entries'][1:]})


def test_a_clue_comes_first_and_then_blocks_until_it_is_answered():
    level = load_level(100)
    puzzle, marks = next_hint(Puzzle.new(level), Marks())
    assert (puzzle.hints, any(puzzle.places)) == (1, False)
    assert clue(puzzle, marks) == (define(level.answers[0].text).clue, level.answers[0].squares)
    while marks.entry is not None:
        puzzle, marks = next_hint(puzzle, marks)
        assert (puzzle.places[marks.block], marks.misplaced) == (level.homes[marks.block], False)
    assert level.answers[0] in puzzle.made(dictionary())
    again, marks = next_hint(puzzle, marks)
    assert (again.places, marks.block) == (puzzle.places, None)
    assert marks.entry > 0


def test_a_misplaced_block_stays_marked_until_it_moves_and_is_counted_once():
    level = load_level(100)
    empty = Puzzle.new(level)
    puzzle = empty.place(0, *next(place for place in empty.legal_places(0) if place != level.homes[0]))
    puzzle, marks = next_hint(*next_hint(puzzle, Marks()))
    assert (puzzle.hints, marks) == (2, Marks(0, 0, True))
    assert next_hint(puzzle, marks) == (puzzle, marks)
    assert marks.after_move(puzzle, puzzle.place(1, *puzzle.legal_places(1)[-1])) == marks
    assert marks.after_move(puzzle, puzzle.lift(0)) == Marks(0)


@pytest.mark.parametrize('number', [1, 27, 250])
def test_hints_alone_win_two_stars(number):
    puzzle, marks = Puzzle.new(load_level(number)), Marks()
    for _ in range(2 * len(puzzle.places)):
        if not puzzle.full:
            puzzle, marks = next_hint(puzzle, marks)
    assert puzzle.stars(dictionary()) == 2
