"""The text after `tray:`. Its shapes are words, or drawings on lines of their own, or Python lists."""

import json
import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

from engine.coach.notation import SQUARES, PositionError, PositionFault, check_tray_size, read_shape
from engine.coach.position_json import python_to_json, read_listed_tray
from engine.coach.spreadsheet import cells_of, is_row_of_cells

MAX_TRAY_CHARACTERS = 5000

# Besides spaces and commas: what spreadsheets, chat programs and Python leave between squares.
SEPARATORS = re.compile(r'[\s,;|"\'`\[\]()]+')


def is_listed(text: str) -> bool:
    """Whether a text opens a list of lists, which may go on for several lines."""
    return re.match(r'[\s(]*+\[(?:[\s(,]|none)*+(?:\[|$)', text) is not None or text.count('[') > text.count(']')


def is_drawn(line: str) -> bool:
    """Whether a line holds squares and nothing else."""
    marks = SEPARATORS.sub('', line)
    return bool(marks) and set(marks) <= set(SQUARES)


def read_tray(lines: Sequence[str], beside_label: bool = False) -> Sequence[str | None]:
    """The id of the shape in each slot. `beside_label` says that the first line is the rest of the label's.

    >>> read_tray(['dot, ##/#.']), read_tray(['##  #', '#   #', '', '1 0 1']), read_tray(['[[[1, 1]], [[1], [1]]]'])
    (['dot', 'ell2-nw'], ['ell2-nw', 'bar2-v', '#.#'], ['bar2-h', 'bar2-v'])
    """
    text = '\n'.join(lines)
    if len(text) > MAX_TRAY_CHARACTERS:
        raise PositionError(
            f'the tray is too long: the limit is {MAX_TRAY_CHARACTERS:,} characters', PositionFault.TOO_LONG
        )
    if re.search(r'\(\s*\d', text):
        raise PositionError('a shape is a list of rows of 0 and 1, not a list of coordinates')
    if re.search(r'\[[\s(]*+\[', text):
        return _read_lists(text)

    blocks = [list(block) for filled, block in groupby(lines, lambda line: bool(SEPARATORS.sub('', line))) if filled]
    # A tray of one line is a list of words, so that `# #` is two dots. `[1, 1]` is a row, though.
    one_line = sum(map(len, blocks)) == 1 and not re.search(r'\[\s*[01]\b', text)
    if one_line and is_row_of_cells(blocks[0][0]):
        one_line = not _is_one_drawing(cells_of(blocks[0][0]), beside_label)
    words = [word for block in blocks for word in _words(block, drawn=not one_line and all(map(is_drawn, block)))]
    check_tray_size(len(words))
    return [read_shape(word) for word in words]


def _is_one_drawing(cells: list[str], beside_label: bool) -> bool:
    """Whether a lone line of one square to a cell is a row of a drawing, and not a list of dots."""
    marks = ''.join(SQUARES.get(cell, ' ') for cell in cells)
    from_spreadsheet = '' in cells[1:-1] or (beside_label and not cells[0])
    if '.' in marks or (not beside_label and (from_spreadsheet or '1' in cells or '' in cells)):
        return True
    # Beside the label a cell may hold a whole shape, as in `tray:,dot,bar2-h`.
    if (from_spreadsheet or '1' in cells) and re.search(r'\S\S', marks):
        message = 'the tray is ambiguous: it could be one bar or several dots. Write a bar as ###, and a dot as dot'
        raise PositionError(message, PositionFault.UNCLEAR_TRAY)
    return False


def _read_lists(text: str) -> list[str | None]:
    text = re.sub(r'[()`]', '', text).replace('none', 'null')
    text = re.sub(r'(?<=[\d\]])\s+(?=[\d\[])', ',', text)  # NumPy prints no commas
    text = re.sub(r',[\s,]+', ',', text)
    try:
        values = json.loads(python_to_json(f'[{text}]'))
    except (ValueError, RecursionError):
        raise PositionError('the lists in the tray cannot be read: check their brackets and commas') from None
    return read_listed_tray(values[0] if len(values) == 1 else values)


def _words(block: list[str], drawn: bool) -> list[str]:
    """A word for each shape in some lines that follow one another."""
    if drawn:
        return _side_by_side(_aligned(block))
    text = SEPARATORS.sub(' ', ' '.join(block))
    return '/'.join(part.strip() for part in text.split('/')).split()


def _aligned(block: list[str]) -> list[str]:
    """The lines with only spaces between their squares, and each square still in its column."""
    block = [
        re.sub(r'["\'`\[\]()]', '', line) if '[' not in line else SEPARATORS.sub(' ', line).strip() for line in block
    ]
    table = [cells_of(line) for line in block]
    if any(len(cells) > 1 for cells in table):
        widths = [max(1, *map(len, column)) for column in zip_longest(*table, fillvalue='')]
        block = [' '.join(map(str.ljust, cells, widths)) for cells in table]
    return [re.sub(r'[\s|]', ' ', line) for line in block]


def _side_by_side(block: list[str]) -> list[str]:
    """Drawings are parted by a blank column, or by two if there is one after every square."""
    width = max(map(len, block))
    used = ''.join('#' if ''.join(column).strip() else ' ' for column in zip_longest(*block, fillvalue=' '))
    step, pattern = (1, '#+') if '##' in used else (2, '#(?: #)*')
    return [
        '/'.join(line.ljust(width)[span.start() : span.end() : step].replace(' ', '.') for line in block)
        for span in re.finditer(pattern, used)
    ]
