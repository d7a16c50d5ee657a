"""What the harness is given, and what it finds."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

LEVELS, CHAPTER_LENGTH = 200, 20
SIDE, TRAY = 8, 3
MAX_TRAYS = 100
"""Far more than any level has. It bounds the work of simulating one."""

_Word = Annotated[str, Field(max_length=40)]
_Number = Annotated[int, Field(ge=-(10**9), le=10**9)]


class ExportedLevel(BaseModel):
    """An exported level. Only its form is taken on trust, and keys that no rule needs are ignored."""

    model_config = ConfigDict(strict=True, frozen=True)

    # Every list stops at its first bad item: an error for each of millions would take all the memory there is.
    number: _Number
    board: Annotated[tuple[_Word, ...], Field(fail_fast=True)]
    trays: Annotated[tuple[tuple[_Word, _Word, _Word], ...], Field(fail_fast=True, min_length=1, max_length=MAX_TRAYS)]
    goal: Annotated[dict[_Word, _Number], Field(fail_fast=True)]
    par: _Number
    solution: Annotated[tuple[tuple[_Number, _Number, _Number], ...], Field(fail_fast=True)]
    teaches: _Word | None = None

    @property
    def chapter(self) -> int:
        return (self.number - 1) // CHAPTER_LENGTH + 1

    @property
    def pieces(self) -> list[str]:
        return [piece for tray in self.trays for piece in tray]


class Fault(NamedTuple):
    """A broken rule, by name, and how it is broken.

    >>> print(Fault(7, 'Par', 'its par is 90'))
    Level 7: Par: its par is 90.
    """

    level: int | None
    """None for a fault of the file, of a chapter or of the whole pack."""
    rule: str
    detail: str

    def __str__(self) -> str:
        place = 'The pack' if self.level is None else f'Level {self.level}'
        return f'{place}: {self.rule}: {self.detail}.'


def read(lines: Iterable[str]) -> tuple[list[ExportedLevel], list[Fault]]:
    """The levels, and a fault for each line that is not one. Blank lines and a byte order mark are passed over."""
    levels: list[ExportedLevel] = []
    faults: list[Fault] = []
    for place, line in enumerate(lines, 1):
        if not (text := line.removeprefix('\ufeff').strip()):
            continue
        if len(levels) + len(faults) == 2 * LEVELS:
            faults.append(Fault(None, 'Count', f'there are far more than {LEVELS} lines, so the rest were not read'))
            break
        try:
            levels.append(ExportedLevel.model_validate_json(text))
        except ValidationError as error:
            first = error.errors()[0]
            key = '.'.join(map(str, first['loc']))
            cause = f'{key[:40]!r}: {first["msg"]}' if key else first['msg']
            faults.append(Fault(None, 'Form', f'line {place} is not a level ({cause})'))
    return levels, faults
