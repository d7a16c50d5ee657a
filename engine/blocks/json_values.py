"""Reading JSON values that follow one another in a text, as records and positions are saved."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any


def json_values(
    text: str, gap: re.Pattern[str], noun: str, error_at: Callable[[int, str], ValueError]
) -> Iterator[tuple[int, Any]]:
    """Each value, with the line that it starts on. `gap` matches whatever may stand between them.

    `error_at` makes the error to raise, from a line and a cause.

    >>> list(json_values('[1,\\n2]\\n{}', re.compile(r'\\s*'), 'sample', ValueError))
    [(1, [1, 2]), (3, {})]
    """
    decoder = json.JSONDecoder()
    end, counted, line = 0, 0, 1
    while (start := _skip(gap, text, end)) < len(text):
        line += text.count('\n', counted, start)
        counted = start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise error_at(error.lineno, f'not valid JSON at column {error.colno}: {error.msg}') from None
        except (RecursionError, ValueError):
            raise error_at(line, f'not a {noun}: nested too deeply, or a number is too long') from None
        yield line, value


def _skip(gap: re.Pattern[str], text: str, at: int) -> int:
    skipped = gap.match(text, at)
    return skipped.end() if skipped else at
