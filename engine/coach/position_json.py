"""Positions as JSON, JSON Lines, or the dictionaries that Python prints: objects with `board` and `tray` or `trays`."""

import json
import math
import re
from collections.abc import Container, Iterator
from typing import Any

from engine.blocks.record import json_values
from engine.coach.notation import (
    RULES_BY_SIZE,
    SQUARES,
    PositionError,
    PositionFault,
    Written,
    check_tray_size,
    on_line,
    read_row,
    read_shape,
    wrong_row_count,
)

BOX = 5  # the side of a shape that is given as one flat list

# Around the objects there may be a code fence, a comment, or the name of a variable.
_BETWEEN = r'(?:[\s,\ufeff\u200b]|```\w*|(?:#|//).*|\w+ ?= ?)*+'
_OPENS_JSON = re.compile(rf'{_BETWEEN}\[?\s*{{')
_GAP = re.compile(_BETWEEN)
_PYTHON = re.compile(
    r"""
      (?P<json_string> "(?:[^"\\\n]|\\.)*+"? )
    | '(?P<python_string> [^'"\\\n]*+ )'
    | \b(?P<constant> True|False|None )\b
    | (?P<dropped> \b(?:np\.|numpy\.)?(?:array|tensor)\( | (?<=\])(?:,\s*+dtype=[\w.]++)?\)   # around an array
                 | ,(?=\s*+[\]}]) | (?<=\d)\.(?!\d) )                                       # a last comma; 1. for 1
    """,
    re.VERBOSE,
)
_CONSTANTS = {'True': 'true', 'False': 'false', 'None': 'null'}


def is_json(text: str) -> bool:
    return _OPENS_JSON.match(text) is not None


def python_to_json(text: str) -> str:
    """Python's way of printing lists and dictionaries, as JSON with the same lines and columns. JSON is unchanged."""

    def respell(match: re.Match[str]) -> str:
        match match.lastgroup:
            case 'python_string':
                return f'"{match["python_string"]}"'
            case 'constant':
                return _CONSTANTS[match[0]]
            case 'dropped':
                return re.sub('.', ' ', match[0])
        return match[0]

    return _PYTHON.sub(respell, text)


def read_json(text: str, size: int) -> Iterator[Written]:
    """Each position. They may be one a line, indented, or in a list."""
    for line, value in json_values(
        python_to_json(text), _GAP, 'position', lambda at, cause: PositionError(cause).at(at)
    ):
        for number, item in enumerate(value if isinstance(value, list) else [value], start=1):
            with on_line(line):
                try:
                    rows, tray = _read_object(item, size)
                except PositionError as error:
                    raise (error if item is value else error.within(f'position {number}')) from None
            yield Written(line, rows, tray)


def read_listed_tray(value: Any) -> list[str | None]:
    """The slots of a tray that is a list of shapes, or one shape. `null` and an empty box are empty slots."""
    if isinstance(value, str):
        value = value.replace(',', ' ').split()
    if not isinstance(value, list):
        raise PositionError('the tray must be a list of shapes')
    if value and all(_is_numbers(row) and len(row) != BOX**2 for row in value):
        value = [value]
    if len(value) > 3:
        check_tray_size(len(value))
    tray = [_read_slot(slot) for slot in value]
    check_tray_size(sum(shape_id is not None for shape_id in tray))
    return tray


def _read_object(value: Any, size: int) -> tuple[list[str], list[str | None]]:
    if not isinstance(value, dict):
        raise PositionError('a position is a JSON object with "board" and "tray"')
    fields = {key.lower(): field for key, field in value.items()}
    if 'board' not in fields:
        raise PositionError('"board" is missing')
    if 'tray' in fields and 'trays' in fields:
        raise PositionError('give "tray" or "trays", not both')
    if 'tray' not in fields and 'trays' not in fields:
        raise PositionError('"tray" is missing', PositionFault.NO_TRAY)
    rows = _read_rows(fields['board'], RULES_BY_SIZE)
    if len(rows) != size:
        raise wrong_row_count(len(rows), size)
    board = [read_row(row, number, size) for number, row in enumerate(rows, start=1)]
    return board, read_listed_tray(fields.get('tray', fields.get('trays')))


def _read_slot(value: Any) -> str | None:
    if value is None:
        return None
    word = '/'.join(_read_rows(value, [BOX]))
    return None if all(mark == '/' or SQUARES.get(mark) == '.' for mark in word) else read_shape(word)


def _read_rows(value: Any, sides: Container[int]) -> list[str]:
    """Rows of marks, from a text with `/`, a list of rows, or one flat list of a square's worth of numbers."""
    if isinstance(value, str):
        value = re.split('[/\n]', value.strip())
    if not isinstance(value, list):
        raise PositionError(f'{_shown(value)} is not a list of rows')
    if _is_numbers(value) and (side := math.isqrt(len(value))) in sides and len(value) == side**2:
        value = [value[start : start + side] for start in range(0, len(value), side)]
    return [_read_marks(row) for row in value]


def _read_marks(row: Any) -> str:
    if isinstance(row, str):
        return row.lower()
    if not isinstance(row, list):
        raise PositionError(f'{_shown(row)} is not a row: give a list such as [1, 0], or a text such as "#."')
    for square in row:
        if square not in (0, 1) and not (isinstance(square, str) and square.lower() in SQUARES):
            message = f'{_shown(square)} is not a square: filled is 1, and empty is 0'
            raise PositionError(message, PositionFault.NOT_A_SQUARE, found=_shown(square))
    return ''.join(square.lower() if isinstance(square, str) else str(int(square)) for square in row)


def _is_numbers(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, int | float) for item in value)


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return 'a list' if isinstance(value, list) else 'an object'
    return f'{json.dumps(value):.20}'
