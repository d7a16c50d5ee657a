"""A board as a spreadsheet saves it: a square to a cell, perhaps under a header, with blank cells for empty squares."""

import csv
import re
from collections.abc import Sequence

from engine.coach.notation import RULES_BY_SIZE, SQUARES, PositionError, PositionFault, not_a_square, wrong_row_count

MAX_LINE = 2000  # longer than any row of a board with a header
DELIMITERS = '\t;,'  # a comma is last, since beside the others it may be a decimal comma
# A spreadsheet saves a tick box in its own language.
WORDS = dict.fromkeys(['true', 'yes', 'wahr', 'vrai', 'verdadero', 'verdadeiro', 'истина'], '1')
WORDS |= dict.fromkeys(['false', 'no', 'falsch', 'faux', 'falso', 'ложь'], '0')
_NUMBER = re.compile(r'([01])(?:[.,]0+)?(?:e\+0+)?')

Row = tuple[int, list[str]]  # a line's number, and its cells


def cells_of(line: str) -> list[str]:
    """The cells of a line. A line with no delimiter is one cell.

    >>> cells_of('"1"; ;x'), cells_of('##..')
    (['1', '', 'x'], ['##..'])
    """
    delimiter = _delimiter(line)
    if delimiter is None:
        return [line]
    # An odd quotation mark is what is left of the cell that held the label.
    whole = line.replace('"', '', line.count('"') % 2)
    return [cell.strip() for cell in next(csv.reader([whole], delimiter=delimiter, skipinitialspace=True))]


def is_row_of_cells(line: str) -> bool:
    """Whether a line has several cells, and each is one square or blank."""
    cells = cells_of(line)
    return len(cells) > 1 and all(map(_is_square, cells))


def with_plain_cells(line: str) -> str:
    """A line with 1 and 0 for the cells that spell them as a word or as a decimal.

    >>> with_plain_cells('true;0,0;;1.00'), with_plain_cells('1.0 ' * 8), with_plain_cells('1.0 dot')
    ('1;0;;1', '1 1 1 1 1 1 1 1', '1.0 dot')
    """
    delimiter = _delimiter(line)
    cells = cells_of(line) if delimiter else line.split()
    plain = [WORDS.get(cell) or (number[1] if (number := _NUMBER.fullmatch(cell)) else cell) for cell in cells]
    if plain == cells or (not delimiter and len(cells) < min(RULES_BY_SIZE)):  # in a tray, 1.0 is a drawing
        return line
    return (delimiter or ' ').join(plain)


def board_in_cells(lines: Sequence[tuple[int, str]], size: int) -> list[tuple[int, str]] | None:
    """The rows of the board in some numbered lines, with `.` for each blank. None if they are not in cells."""
    if not any(_delimiter(line) for _, line in lines):
        return None
    table = [(number, cells_of(line)) for number, line in lines]
    if max(len(cells) for _, cells in table) < size:
        return None
    header, body, starts_here = _below_headings(table, size)
    if any(re.search(r'[\[\]()/]', cell) for _, cells in body for cell in cells):
        return None
    if has_labels := _is_labelled(body, size):
        header, body = header[1:], _without_row_labels(body)
    if sum(all(map(_is_square, cells)) and any(cells) for _, cells in body) * 2 < sum(any(cells) for _, cells in body):
        return None
    for number, cells in body:
        if (stray := next((cell for cell in cells if not _is_square(cell)), None)) is not None:
            raise not_a_square(stray).at(number)

    marked = [(number, cells) for number, cells in body if any(cells)]
    blank_is_empty = not any(SQUARES.get(cell) == '.' for _, cells in marked for cell in cells)
    # Empty rows and columns that have names are no margin: they belong to a larger board.
    named = sum(map(bool, header)) or (len(body) if has_labels and len(body[0][1]) == len(body) else 0)
    if blank_is_empty and size < named == len(body) and named in RULES_BY_SIZE:
        raise wrong_row_count(named, size).at(body[-1][0])
    # Where empty squares are written out, a blank row is only a spacer.
    if blank_is_empty and len(marked) < size:
        body = [(number, cells) for number, cells in body if len(cells) > 1 or any(cells)]
        rows = body[_span([any(cells) for _, cells in body], starts_here, size, lines[0][0], 'rows')]
    else:
        rows = marked
    width = max((len(cells) for _, cells in rows), default=0)
    used = [any(any(cells[column : column + 1]) for _, cells in rows) for column in range(width)]
    columns = _span(used, True, size, lines[0][0], 'columns')
    return [(number, _squares(cells, width, columns, blank_is_empty)) for number, cells in rows]


def _delimiter(line: str) -> str | None:
    if len(line) > MAX_LINE:
        return None
    # A tab that indents a line, or trails it, parts no cells.
    return next((mark for text in (line.strip(), line) for mark in DELIMITERS if mark in text), None)


def _is_square(cell: str) -> bool:
    return not cell or cell in SQUARES


def _are_labels(cells: Sequence[str], size: int) -> bool:
    """Whether cells name a board's rows or columns. There are too few marks for squares to be all different."""
    named = [cell for cell in cells if cell]
    return len(set(named)) == len(named) >= size and not all(map(_is_square, named))


def _below_headings(table: list[Row], size: int) -> tuple[list[str], list[Row], bool]:
    """Any header, what follows it and any title, and whether the board surely starts on its first line."""
    start, starts_here = 0, table[0][0] == 1
    for index, (_, cells) in enumerate(table):
        if _are_labels(cells, size):
            return cells, table[index + 1 :], True
        if _is_title(cells) and not _is_labelled(table[index:], size):
            start, starts_here = index + 1, False
        elif any(cells):
            break
    return [], table[start:], starts_here


def _is_title(cells: list[str]) -> bool:
    """Whether a line is a cell or two of words. One wrong mark is a mistake in a row, and is reported."""
    return sum(map(bool, cells)) <= 2 and any(len(set(cell) - {*SQUARES, ' '}) > 1 for cell in cells)


def _is_labelled(rows: list[Row], size: int) -> bool:
    """Whether each row has its name or number in front."""
    named = [cells for _, cells in rows if any(cells)]
    labels = [cells[0] for cells in named]
    return all(labels) and all(len(cells) > size for cells in named) and _are_labels(labels, size)


def _without_row_labels(rows: list[Row]) -> list[Row]:
    return [(number, cells[1:]) for number, cells in rows if cells[0]]


def _span(used: list[bool], from_start: bool, size: int, line: int, noun: str) -> slice:
    """The `size` rows or columns that hold everything. Of several such, only the first can be taken for granted."""
    if True not in used:
        return slice(size)
    first, end = used.index(True), len(used) - used[::-1].index(True)
    starts = range(max(end - size, 0), min(first, len(used) - size) + 1)
    if not starts:  # too few or too many, which the caller reports
        return slice(end if end - first > size else None)
    if len(starts) > 1 and not (from_start and starts[0] == 0):
        message = f'the board is ambiguous: blank {noun} lie on both sides of it. Write 0 in its empty squares'
        raise PositionError(message, PositionFault.UNCLEAR_BOARD).at(line)
    return slice(starts[0], starts[0] + size)


def _squares(cells: list[str], width: int, columns: slice, blank_is_empty: bool) -> str:
    """Some programs drop the blank cells that end a row. But a short row of 0s and 1s has lost a square."""
    if len(cells) < width and not blank_is_empty:
        return ''.join(cells)
    return ''.join(cell or '.' for cell in (cells + [''] * (width - len(cells)))[columns])
