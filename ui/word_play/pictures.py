"""Blocks as SVG, measured in cells."""

from engine.words import Block

INSET = 0.17  # the strokes grow it back to just short of the cell's edge, and round its corners
# The bevel of the block game's tiles, from a cell's top left corner.
LIT_EDGES = 'm.1 .1h.8l-.08 .08h-.64v.64l-.08 .08z'
SHADED_EDGES = 'm.9 .9h-.8l.08-.08h.64v-.64l.08-.08z'


def block_markup(block: Block, colour: int) -> str:
    """One outlined shape. The markup does not reveal where the block belongs."""
    cells, side = set(block.cells), 1 - 2 * INSET
    path = ''
    for row, col in block.cells:
        right, below = (row, col + 1) in cells, (row + 1, col) in cells
        solid = right and below and (row + 1, col + 1) in cells
        for width, height in [(1, 1)] if solid else {(right, 0), (0, below)}:
            path += f'M{col + INSET:g} {row + INSET:g}h{side + width:g}v{side + height:g}h-{side + width:g}z'
    lit, shaded = (''.join(f'M{col} {row}{edge}' for row, col in block.cells) for edge in (LIT_EDGES, SHADED_EDGES))
    letters = ''.join(
        f'<text x="{col * 20 + 10}" y="{row * 20 + 14}">{letter.upper()}</text>'
        for (row, col), letter in zip(block.cells, block.letters, strict=True)
    )
    return (
        f'<svg class="piece" aria-hidden="true" data-colour="{colour}" viewBox="0 0 {block.width} {block.height}" '
        f'style="--high:{block.height};--wide:{block.width}"><path class="rim" d="{path}"/><path d="{path}"/>'
        f'<path class="bevel lit" d="{lit}"/><path class="bevel shaded" d="{shaded}"/>'
        f'<circle cx="{block.handle[1] + 0.5}" cy="{block.handle[0] + 0.5}" r=".38"/>'
        f'<g transform="scale(.05)">{letters}</g></svg>'  # browsers round text that is less than a unit high
    )


def block_name(block: Block) -> str:
    """Its letters row by row, with a dash for each gap, so that the outline can be heard too."""
    letters = dict(zip(block.cells, block.letters, strict=True))
    rows = (' '.join(letters.get((row, col), '–') for col in range(block.width)) for row in range(block.height))
    return '; '.join(row.upper() for row in rows)


def block_outline(block: Block) -> str:
    """Rows of `#` and `.`, with `/` between them."""
    cells = set(block.cells)
    rows = (('#' if (row, col) in cells else '.' for col in range(block.width)) for row in range(block.height))
    return '/'.join(''.join(row) for row in rows)
