"""The rules for a solved grid, its cut and its entries."""

from collections.abc import Container, Iterator, Sequence

from engine.pipeline.harness.exported import Cell, ExportedLevel, Fault, is_foul

SMALLEST, LARGEST = (3, 3), (17, 10)


def lines_of(rows: Sequence[str]) -> list[str]:
    return [*rows, *map(''.join, zip(*rows, strict=True))]


def words_in(line: str, words: Container[str]) -> int:
    return sum(line[at : at + size] in words for size in range(3, len(line) + 1) for at in range(len(line) - size + 1))


def cut_faults(level: ExportedLevel) -> Iterator[Fault]:
    """Nothing else can be judged in a level that has one of these."""
    rows, cols = level.size
    if {len(row) for row in level.letters} != {cols}:
        yield Fault('Size', 'the rows are not equally long')
    if not (SMALLEST[0] <= rows <= min(LARGEST[0], 2 * cols) and SMALLEST[1] <= cols <= LARGEST[1]):
        yield Fault('Size', f'{rows}×{cols} is outside 3×3 to 17×10, or has more than two rows to a column')
    cells = [cell for block in level.blocks for cell in block]
    if len(cells) != rows * cols or set(cells) != {divmod(square, cols) for square in range(rows * cols)}:
        yield Fault('Cut', 'the blocks do not cover each square exactly once')
    elif not all(map(_is_one_piece, level.blocks)):
        yield Fault('Cut', 'a block is in pieces')


def grid_faults(level: ExportedLevel, words: Container[str]) -> Iterator[Fault]:
    lines = lines_of(level.letters)
    if len(level.blocks) < 4:
        yield Fault('Cut', f'{len(level.blocks)} blocks are fewer than four')
    if is_foul(lines):
        yield Fault('Clean', 'the solved grid spells something on the blocklist')
    if unreadable := [line for line in lines if not _reads(line, words)]:
        yield Fault('Words', f'"{unreadable[0]}" does not read as words from end to end')
    if (count := sum(words_in(line, words) for line in lines)) != level.target:
        yield Fault('Target', f'the grid has {count} words, not {level.target}')


def _reads(line: str, words: Container[str]) -> bool:
    breaks = [0]
    for end in range(3, len(line) + 1):
        if any(end - start >= 3 and line[start:end] in words for start in breaks):
            breaks.append(end)
    return breaks[-1] == len(line)


def _is_one_piece(cells: list[Cell]) -> bool:
    piece = cells[:1]
    for row, col in piece:  # the list grows as it is walked
        piece += [cell for cell in cells if abs(cell[0] - row) + abs(cell[1] - col) == 1 and cell not in piece]
    return len(piece) == len(cells)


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
