"""Pieces, lines and small numbers, as they are said in the middle of a sentence."""

from collections.abc import Sequence

from engine.blocks import Shape

NUMBERS = ('no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine')
ORDINALS = ('first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth')

KINDS = {
    'dot': 'single square',
    'bar2': 'two-bar',
    'bar3': 'three-bar',
    'bar4': 'four-bar',
    'bar5': 'five-bar',
    'rect2x2': '2×2',
    'rect2x3': '2×3',
    'rect3x2': '2×3',
    'rect3x3': '3×3',
    'ell2': 'small corner',
    'ell3': 'large corner',
    'tee': 'T',
    'ess': 'S',
    'zed': 'Z',
    'hook': 'L',
    'diag2': 'short diagonal',
    'diag3': 'long diagonal',
}


def kind_of(shape: Shape) -> str:
    """What a shape is called, whichever way it is turned."""
    return KINDS.get(shape.id.partition('-')[0], f'{len(shape.cells)}-square piece')


def lie_of(shape: Shape) -> str:
    """Its kind, and whether it is flat or upright if it is either.

    >>> from engine.blocks import SHAPES
    >>> [lie_of(SHAPES[name]) for name in ('bar5-h', 'rect3x2', 'rect3x3')]
    ['flat five-bar', 'upright 2×3', '3×3']
    """
    if shape.height == shape.width:
        return kind_of(shape)
    return f'{"flat" if shape.width > shape.height else "upright"} {kind_of(shape)}'


def spelled(count: int, noun: str) -> str:
    """A count with its noun.

    >>> spelled(1, 'line'), spelled(2, 'line'), spelled(12, 'line')
    ('one line', 'two lines', '12 lines')
    """
    number = NUMBERS[count] if count < len(NUMBERS) else str(count)
    return f'{number} {noun}' if count == 1 else f'{number} {noun}s'


def listed(items: Sequence[str], conjunction: str) -> str:
    """Items as a list in prose.

    >>> listed(['a', 'b', 'c'], 'or')
    'a, b or c'
    """
    *others, last = items
    return f'{", ".join(others)} {conjunction} {last}' if others else last


def lines_named(rows: Sequence[int], cols: Sequence[int]) -> str:
    """Rows, counted from the top, and columns, from the left.

    >>> lines_named([2, 3], [0])
    'the third and fourth rows and the first column'
    """
    parts = []
    for numbers, one, many in ((rows, 'row', 'rows'), (cols, 'column', 'columns')):
        if numbers:
            ordinals = listed([ORDINALS[number] for number in numbers], 'and')
            parts.append(f'the {ordinals} {one if len(numbers) == 1 else many}')
    return ' and '.join(parts)
