"""What the harness is given, and what it finds."""

import codecs
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, StrictInt

MAX_BLOCKS = 40
"""Twice as many as any level has. The work of judging a level grows far faster than its blocks do."""
MAX_SIDE = 40

Cell = tuple[int, int]
_Offset = Annotated[float, Field(ge=-1000, le=1000)]
_Row = Annotated[str, Field(pattern=r'^[a-z]{1,40}$')]
# Every list stops at its first bad item: an error for each of millions would take all the memory there is.
_Block = Annotated[list[tuple[StrictInt, StrictInt]], Field(fail_fast=True, min_length=1, max_length=MAX_SIDE**2)]
_Origins = Annotated[list[tuple[_Offset, _Offset]], Field(fail_fast=True)]
_Entry = tuple[StrictInt, StrictInt, Literal['across', 'down'], StrictInt]


class ExportedLevel(BaseModel):
    """An exported level. Only its form is taken on trust."""

    number: StrictInt
    letters: Annotated[list[_Row], Field(fail_fast=True, min_length=1, max_length=MAX_SIDE)]
    blocks: Annotated[list[_Block], Field(fail_fast=True, max_length=MAX_BLOCKS)]
    target: StrictInt
    layouts: Annotated[dict[str, _Origins], Field(fail_fast=True)] = {}
    entries: Annotated[list[_Entry], Field(fail_fast=True, max_length=MAX_SIDE**2)] = []

    @property
    def size(self) -> Cell:
        return len(self.letters), len(self.letters[0])

    def picture(self, block: int) -> tuple[tuple[int, int, str], ...]:
        """A block's letters, measured from its first cell. Equal pictures are twins."""
        cells = sorted(self.blocks[block])
        return tuple((row - cells[0][0], col - cells[0][1], self.letters[row][col]) for row, col in cells)


class Fault(NamedTuple):
    """A broken rule, by name, and how it is broken."""

    rule: str
    detail: str


def is_foul(lines: Iterable[str]) -> bool:
    return _foul().search('|'.join(lines)) is not None


@cache
def _foul() -> re.Pattern[str]:
    text = (Path(__file__).parents[2] / 'words' / 'data' / 'blocklist.txt').read_text('utf-8')
    return re.compile('|'.join(codecs.decode(re.sub('#.*', '', text), 'rot13').split()))
