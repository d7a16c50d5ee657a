"""The rules that need no simulated player: for one level, and for the levels together."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from engine.journey.harness.exported import LEVELS, SIDE, TRAY, ExportedLevel, Fault
from engine.journey.harness.rules import GOALS, MARKS, SHAPES, Moves, Positions

FIRST_LESSONS = {1: 'lines', 2: 'double', 3: 'combo'}
FIRST_LESSON_PIECES = 6
SPARE_PIECES = 6
SHORTEST_PAR, LONGEST_PAR = range(2, 5), range(24, 37)
"""What counts as about 3, and as about 30. A first lesson may be shorter."""
NEW_THINGS = {
    'lines': 'a goal of lines',
    'gems': 'gems on the board',
    'gem_pieces': 'gems on pieces',
    'score': 'a goal of points',
    'ice': 'ice',
    'pair': 'a pair of goals',
    'stone': 'stone',
}


def form_faults(level: ExportedLevel) -> Iterator[Fault]:
    """A level with one of these cannot be played."""
    if len(level.board) != SIDE or any(len(row) != SIDE for row in level.board):
        yield Fault(level.number, 'Board', f'its board is not {SIDE} rows of {SIDE} squares')
    elif unknown := set(''.join(level.board)) - set(MARKS):
        yield Fault(level.number, 'Marks', f'its board holds {min(unknown)!r}, which is not one of {MARKS}')
    else:
        yield from _line_faults(level)
    if odd := [piece for piece in level.pieces if piece.replace('*', '#') not in SHAPES]:
        yield Fault(level.number, 'Shapes', f'the piece {odd[0]!r} is not one of the {len(SHAPES)} shapes')
    if len(level.goal) not in (1, 2) or not set(level.goal) <= set(GOALS):
        yield Fault(level.number, 'Goal', 'its goal must hold one or two of gems, ice, lines and score')
    elif min(level.goal.values()) < 1:
        yield Fault(level.number, 'Goal', 'each count of its goal must be 1 or more')


def _line_faults(level: ExportedLevel) -> Iterator[Fault]:
    for kind, lines in (('row', level.board), ('column', _flipped(level.board))):
        for place, line in enumerate(lines):
            if set(line) <= set('X=-'):
                yield Fault(level.number, 'Lines', f'{kind} {place} is all stone and ice')
            elif '.' not in line:
                yield Fault(level.number, 'Lines', f'{kind} {place} is full at the start')


def level_faults(level: ExportedLevel) -> Iterator[Fault]:
    """For a level that can be played."""
    try:
        steps = replay(level)
    except ValueError as error:
        yield Fault(level.number, 'Solution', str(error))
    else:
        yield from _first_lesson_faults(level, steps)
    if level.par < len(level.solution):
        yield Fault(level.number, 'Par', f'its solution takes {len(level.solution)} pieces, and par is {level.par}')
    least = 1 if level.number in FIRST_LESSONS else SHORTEST_PAR[0]
    if not least <= level.par <= LONGEST_PAR[-1]:
        yield Fault(level.number, 'Short', f'its par is {level.par}, and must be from {least} to {LONGEST_PAR[-1]}')
    needed = level.par + (0 if level.number in FIRST_LESSONS else SPARE_PIECES)
    if len(level.pieces) < needed:
        detail = f'it has {len(level.pieces)} pieces, and a par of {level.par} needs {needed}'
        yield Fault(level.number, 'Spare pieces', detail)


def replay(level: ExportedLevel) -> list[Positions]:
    """The position after each move of the solution. Raises `ValueError` unless its last move is the one that wins."""
    if len(level.solution) > len(level.pieces):
        raise ValueError('its solution has more moves than there are pieces')
    now, steps = Positions.start(level, 1), []
    for placed, move in enumerate(level.solution):
        if now.won[0]:
            raise ValueError(f'its solution goes on after move {placed} has won')
        if placed % TRAY == 0:
            moves, now = Moves.of(level.trays[placed // TRAY]), now.with_new_tray()
        if move not in moves.names or not now.legal(moves)[0, moves.names.index(move)]:
            raise ValueError(f'move {placed + 1} of its solution, {list(move)}, is not legal')
        now = now.play(moves, np.array([moves.names.index(move)]))
        steps.append(now)
    if not now.won[0]:
        raise ValueError('its solution does not reach the goal')
    return steps


def _first_lesson_faults(level: ExportedLevel, steps: Sequence[Positions]) -> Iterator[Fault]:
    lesson = FIRST_LESSONS.get(level.number)
    if lesson and level.par > FIRST_LESSON_PIECES:
        yield Fault(level.number, 'First lessons', f'it may take {FIRST_LESSON_PIECES} pieces, and par is {level.par}')
    if lesson == 'lines' and not steps[0].lines[0]:
        yield Fault(level.number, 'First lessons', 'the first piece of its solution clears nothing')
    if lesson == 'double' and all(step.lines[0] < 2 for step in steps):
        yield Fault(level.number, 'First lessons', 'no move of its solution clears two lines')
    if lesson == 'combo' and all(step.chain[0] < 2 for step in steps):
        yield Fault(level.number, 'First lessons', 'its solution makes no combo')


def numbering_faults(levels: Sequence[ExportedLevel]) -> Iterator[Fault]:
    if len(levels) != LEVELS:
        yield Fault(None, 'Count', f'it must have {LEVELS} levels, and has {len(levels)}')
    for due, level in zip(count(1), levels):
        if level.number != due:
            yield Fault(level.number, 'Numbering', f'it stands where level {due} should')
            return


def twin_faults(levels: Sequence[ExportedLevel]) -> Iterator[Fault]:
    """Boards are compared by which squares are filled, so new colours or marks do not make a new board."""
    first: dict[tuple[str, ...], ExportedLevel] = {}
    for level in levels:
        rows = tuple(''.join('.' if mark == '.' else '#' for mark in row) for row in level.board)
        views = []
        for _ in range(4):
            rows = _flipped(rows)[::-1]
            views += [rows, rows[::-1]]
        if (twin := first.setdefault(min(views), level)) is not level:
            yield Fault(level.number, 'Twins', f'its board is that of level {twin.number}, perhaps turned or mirrored')


def order_faults(levels: Sequence[ExportedLevel]) -> Iterator[Fault]:
    """The rules that only a whole pack can keep."""
    met: set[str] = set()
    for level in levels:
        new = [thing for thing in _things(level) if thing not in met]
        met.update(new)
        lesson = FIRST_LESSONS.get(level.number)
        lessons = [lesson, *(thing for thing in new if thing != lesson)] if lesson else new
        if len(lessons) > 1:
            names = ' and '.join(NEW_THINGS.get(thing, f'the first {thing}') for thing in lessons)
            yield Fault(level.number, 'One new thing', f'it brings {names} at once')
        elif lessons and level.teaches != lessons[0]:
            yield Fault(level.number, 'One new thing', f'it is the first with {lessons[0]!r}, and does not teach it')
        elif not lessons and level.teaches is not None:
            yield Fault(level.number, 'One new thing', f'it teaches {level.teaches!r}, which does not arrive in it')
    for thing, name in NEW_THINGS.items():
        if thing not in met:
            yield Fault(None, 'One new thing', f'no level has {name}')
    pars = [level.par for level in levels]
    if min(pars) > SHORTEST_PAR[-1] or max(pars) < LONGEST_PAR[0]:
        wanted = f'{SHORTEST_PAR[-1]} or less to {LONGEST_PAR[0]} or more'
        yield Fault(None, 'Short', f'par runs from {min(pars)} to {max(pars)}, and must run from {wanted}')


def _things(level: ExportedLevel) -> list[str]:
    marks = ''.join(level.board)
    has = {
        'lines': 'lines' in level.goal,
        'gems': '*' in marks,
        'gem_pieces': '*' in ''.join(level.pieces),
        'score': 'score' in level.goal,
        'ice': '=' in marks or '-' in marks,
        'pair': len(level.goal) == 2,
        'stone': 'X' in marks,
    }
    return [thing for thing in NEW_THINGS if has[thing]]


def _flipped(rows: Sequence[str]) -> tuple[str, ...]:
    """The columns."""
    return tuple(map(''.join, zip(*rows, strict=True)))
