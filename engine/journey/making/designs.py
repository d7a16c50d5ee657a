"""The drawn part of each level: its board, its idea and its kind of goal. The file's header gives its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import get_args

from engine.blocks import Game, Goal
from engine.blocks.goal import CRACKED, GEM, ICE, STONE, GoalName
from engine.journey.level import Teaches

DESIGNS_FILE = Path(__file__).parent / 'designs.txt'
SIDE = 8
HALF = SIDE // 2
SQUARES = '.abcdefg' + GEM + ICE + CRACKED + STONE

Rows = Sequence[str]


class DesignError(ValueError):
    """A design cannot be read, or cannot be played."""


@dataclass(frozen=True)
class Design:
    number: int
    idea: str
    board: tuple[str, ...]
    goal: tuple[GoalName, ...]
    """One or two names."""
    gem_pieces: bool = False
    """Whether some pieces carry gems."""
    teaches: Teaches | None = None
    trays: tuple[tuple[str, str, str], ...] = ()
    """The opening trays, where the design fixes them."""
    counts: dict[GoalName, int] = field(default_factory=dict)
    """The goal's counts, where the design fixes them."""


def _mirror(rows: Rows) -> Rows:
    return [row + row[::-1] for row in rows]


def _flip(rows: Rows) -> Rows:
    return [*rows, *reversed(rows)]


def _turn(rows: Rows) -> Rows:
    return [*rows, *(row[::-1] for row in reversed(rows))]


def _columns(rows: Rows) -> Rows:
    return [''.join(column) for column in zip(*rows, strict=True)]


def _spin(rows: Rows) -> Rows:
    return _turn([row + column[::-1] for row, column in zip(rows, _columns(rows), strict=True)])


# How many rows are drawn, how long they are, and what makes a board of them.
SYMMETRIES: dict[str, tuple[int, int, Callable[[Rows], Rows]]] = {
    'whole': (SIDE, SIDE, list),
    'mirror': (SIDE, HALF, _mirror),
    'flip': (HALF, SIDE, _flip),
    'turn': (HALF, SIDE, _turn),
    'quarter': (HALF, HALF, lambda rows: _flip(_mirror(rows))),
    'spin': (HALF, HALF, _spin),
}


@cache
def designs() -> tuple[Design, ...]:
    """The shipped designs, from level 1 on."""
    return read_designs(DESIGNS_FILE.read_text(encoding='utf-8'))


def read_designs(text: str) -> tuple[Design, ...]:
    """Raises `DesignError`, which names the line and its fault.

    >>> [design] = read_designs('1 | Corners | gems | quarter *a.. a... .... ....')
    >>> design.board[0], design.goal
    ('*a....a*', ('gems',))
    """
    found: list[Design] = []
    for place, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith('#'):
            try:
                found.append(_design(line, len(found) + 1))
            except ValueError as error:
                raise DesignError(f'line {place} of the designs: {error}') from error
    return tuple(found)


def _design(line: str, number: int) -> Design:
    fields = [part.strip() for part in line.split('|')]
    if len(fields) not in (4, 5) or not all(fields):
        raise DesignError('expected "number | idea | goal | board", and perhaps "| trays"')
    if fields[0] != str(number):
        raise DesignError(f'expected level {number}, not {fields[0]}')
    goal: list[GoalName] = []
    counts: dict[GoalName, int] = {}
    names: dict[str, GoalName] = {name: name for name in get_args(GoalName)}
    lessons: dict[str, Teaches] = {f'teaches={name}': name for name in get_args(Teaches)}
    teaches, gem_pieces = None, False
    for word in fields[2].split():
        name, fixed, count = word.partition('=')
        if word == 'gem_pieces':
            gem_pieces = True
        elif word in lessons:
            teaches = lessons[word]
        elif name in names and (not fixed or (count.isdecimal() and int(count))):
            goal.append(names[name])
            if fixed:
                counts[names[name]] = int(count)
        else:
            raise DesignError(f'{word!r} is no part of a goal')
    if len(goal) not in (1, 2) or len(set(goal)) < len(goal):
        raise DesignError('a goal holds one or two of gems, ice, lines and score')
    board = _board(*fields[3].split())
    squares = ''.join(board)
    if 'gems' in goal and not gem_pieces and squares.count(GEM) < counts.get('gems', 1):
        raise DesignError('the board has too few gems for its goal')
    if 'ice' in goal and squares.count(ICE) + squares.count(CRACKED) < counts.get('ice', 1):
        raise DesignError('the board has too little ice for its goal')
    trays = tuple(map(_tray, fields[4].split(','))) if fields[4:] else ()
    if trays:
        Game.from_level(board, trays, Goal(lines=1))  # refuses a drawing that is no piece
    return Design(number, fields[1], board, tuple(goal), gem_pieces, teaches, trays, counts)


def _board(symmetry: str, *drawn: str) -> tuple[str, ...]:
    if symmetry not in SYMMETRIES:
        raise DesignError(f'a board begins with one of {", ".join(SYMMETRIES)}, not {symmetry!r}')
    height, width, complete = SYMMETRIES[symmetry]
    if [len(row) for row in drawn] != [width] * height:
        raise DesignError(f'{symmetry} takes {height} rows of {width} squares')
    if unknown := set(''.join(drawn)) - set(SQUARES):
        raise DesignError(f'{min(unknown)!r} is no square')
    board = complete(drawn)
    if any('.' not in line for line in (*board, *_columns(board))):
        raise DesignError('the board has a full line')
    return tuple(board)


def _tray(text: str) -> tuple[str, str, str]:
    match text.split():
        case [first, second, third]:
            return first, second, third
    raise DesignError(f'a tray holds three pieces, not {text.strip()!r}')
