"""Positions as text: the rows of a board, then `tray:` and one to three shapes."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from engine.coach.notation import (
    SQUARES,
    PositionError,
    PositionFault,
    Written,
    check_tray_size,
    on_line,
    read_row,
    read_shape,
    some,
)
from engine.coach.position_json import python_to_json, read_listed_tray
from engine.coach.spreadsheet import board_in_cells, cells_of, is_row_of_cells, with_plain_cells

MAX_TRAY_CHARACTERS = 5000

# Besides spaces and commas: what spreadsheets, chat programs and Python leave between squares.
SEPARATORS = re.compile(r'[\s,;|"\'`\[\]()]+')


# In a spreadsheet the label may have a cell to itself, and no colon.
_TRAY = re.compile(r'(?:trays?|pieces)["\'\s]*+[:=]|^"?(?:trays?|pieces)"?(?=[,;\t])')
_BOARD = re.compile(r'\b(?:board|grid)["\']?\s?[:=]')
_MARK = r'[#x1a-g.0_-]'
# No shape is as wide as the smallest board, and shapes side by side are further apart than their squares.
_EVEN_ROW = re.compile(rf'[^#\w.-]*+{_MARK}([^#\w./-]*+){_MARK}(?:\1{_MARK}){{6}}')
# A line between boxes, as in a sudoku: `------+-------+------`.
_RULED_LINE = re.compile(r'[\s|=-]*+\+[\s|=+-]*+')
# Editors turn three dots into an ellipsis, and a hyphen into a dash or a minus.
_TYPOGRAPHY = str.maketrans({'…': '...', '–': '-', '−': '-', '\u2011': '-', '\ufeff': None, '\u200b': None})
_TYPOGRAPHY |= {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)}  # full-width forms, as Japanese is typed
# What Python and NumPy print in and around a list. These apply only to a line that has a bracket.
_PYTHON_EXTRAS = re.compile(r'\b(?:np\.|numpy\.)?(?:array|tensor)(?=\()|dtype=[\w.]+|(?<=\],)\s+#.*')
_PYTHON_NUMBER = re.compile(r'(?<![#\w.])([01])\.0?(?![#\w.])')
_PYTHON_ROW_END = re.compile(rf'[\])]|(?<={_MARK}{{8}})["\']')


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


def read_text(text: str, size: int) -> Iterator[Written]:
    """Each position in a text."""
    numbered = enumerate(text.lower().translate(_TYPOGRAPHY).split('\n'), start=1)
    # A line of tabs is a spreadsheet's row of blank cells.
    lines = deque((number, _plain(line)) for number, line in numbered if line.strip() or '\t' in line)
    board: list[tuple[int, str]] = []
    while lines:
        number, line = lines.popleft()
        squares, *tray = _TRAY.split(line, maxsplit=1)
        if (not tray or SEPARATORS.sub('', squares)) and not _RULED_LINE.fullmatch(squares):
            board.append((number, squares))
        if tray:
            rows, _ = _read_board(board, size)
            if len(rows) < size:
                message = f'the board has {some(len(rows), "row")} before "tray:", and needs {size}'
                raise PositionError(message, PositionFault.ROW_COUNT, count=len(rows)).at(number)
            first, shapes = _take_tray(number, tray[0], lines)
            with on_line(first):
                position = Written(first, rows, read_tray(shapes, beside_label=first == number))
            yield position
            board = []
    rows, last = _read_board(board, size) if any(SEPARATORS.sub('', line) for _, line in board) else ([], 0)
    if len(rows) == size:
        message = 'the board must be followed by "tray:" and one to three shapes'
        raise PositionError(message, PositionFault.NO_TRAY).at(last)
    if rows:
        message = f'the board ends after {some(len(rows), "row")}, and needs {size}'
        raise PositionError(message, PositionFault.ROW_COUNT, count=len(rows)).at(last)


def _read_board(lines: list[tuple[int, str]], size: int) -> tuple[list[str], int]:
    """The rows in some numbered lines, and the number of the last line that holds one."""
    rows: list[str] = []
    last = 0
    for number, line in board_in_cells(lines, size) or lines:
        with on_line(number):
            for row in _rows_in(line):
                rows.append(_next_row(row, rows, size))
                last = number
    return rows, last


def _plain(line: str) -> str:
    """A line without a code fence, and with Python's and a spreadsheet's squares as 0 and 1."""
    line = re.sub(r'^```(?:python|py|text)?', '', line)
    if not re.search(r'[\[\]()]', line):
        return with_plain_cells(line)
    line = _PYTHON_NUMBER.sub(r'\1', _PYTHON_EXTRAS.sub('', line))
    return line.replace('true', '1').replace('false', '0')


def _rows_in(text: str) -> list[str]:
    text = _PYTHON_ROW_END.sub('/', _BOARD.sub('', text))
    return [row for row in SEPARATORS.sub('', text).split('/') if row]


def _next_row(row: str, above: list[str], size: int) -> str:
    if row.startswith('tray'):
        raise PositionError('"tray" needs a colon after it', PositionFault.NO_TRAY)
    if len(above) == size:
        raise PositionError(f'expected "tray:" after {size} rows, and found {row[:20]!r}', PositionFault.NO_TRAY)
    return read_row(row, len(above) + 1, size)


def _take_tray(number: int, beside_label: str, lines: deque[tuple[int, str]]) -> tuple[int, list[str]]:
    """The line on which a tray's shapes start, and their text. It takes any further lines that they fill."""
    on_label_line = SEPARATORS.sub('', beside_label)
    # A drawing in cells may begin beside the label, and go on below it.
    in_cells = is_row_of_cells(beside_label) and beside_label.lstrip('" ').startswith((',', ';', '\t'))
    if on_label_line and not is_listed(beside_label) and not in_cells:
        return number, [beside_label]
    taken = [(number, beside_label)] if on_label_line or '[' in beside_label else []
    open_brackets = beside_label.count('[') - beside_label.count(']')
    named = False
    while lines and len(taken) <= MAX_TRAY_CHARACTERS:  # `read_tray` refuses any more
        line = lines[0][1]
        # Below a list of names, a drawing with no slash can only be the next board.
        if open_brackets <= 0 and (_starts_position(line) or (named and is_drawn(line))):
            break
        open_brackets += line.count('[') - line.count(']')
        if lines[0][0] > number + 1:
            taken.append((number, ''))  # blank lines part one drawing from the next
        number, _ = lines.popleft()
        taken.append((number, line))
        named = bool(SEPARATORS.sub('', line)) and not is_drawn(line) and '[' not in line
    first = next((at for at, line in taken if SEPARATORS.sub('', line)), number)
    return first, [line for _, line in taken]


def _starts_position(line: str) -> bool:
    return bool(_EVEN_ROW.match(line) or _BOARD.search(line) or _TRAY.search(line))
