"""The rules for a level's entries: words that tile every row and every column."""

from collections.abc import Container, Iterator

from engine.pipeline.harness.exported import ExportedLevel, Fault
from engine.pipeline.harness.grid import lines_of


def entry_faults(level: ExportedLevel, words: Container[str]) -> Iterator[Fault]:
    """A level exported before there were entries has none, and breaks no rule by that."""
    if not level.entries:
        return
    rows, cols = level.size
    names = [f'row {row}' for row in range(rows)] + [f'column {col}' for col in range(cols)]
    stretches: list[list[tuple[int, int]]] = [[] for _ in names]
    for row, col, direction, length in level.entries:
        if not (0 <= row < rows and 0 <= col < cols):
            yield Fault('Entries', f'an entry starts off the grid, at ({row}, {col})')
        elif direction == 'across':
            stretches[row].append((col, col + length))
        else:
            stretches[rows + col].append((row, row + length))
    for name, line, found in zip(names, lines_of(level.letters), map(sorted, stretches), strict=True):
        if [*(start for start, _ in found), len(line)] != [0, *(end for _, end in found)]:
            yield Fault('Entries', f'they do not cover {name} exactly once')
        elif wrong := [line[start:end] for start, end in found if end - start < 3 or line[start:end] not in words]:
            yield Fault('Entries', f'"{wrong[0]}" in {name} is no word')
