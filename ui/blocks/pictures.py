"""Pieces and small boards as markup, and their names in words."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from nicegui import html, ui

from engine.blocks import COMMON_SHAPES, Game, Move, Shape
from engine.blocks.game import EMPTY, PAINTS
from ui.play.piece import where
from ui.shell.phrases import counted
from ui.shell.widgets import named

FAMILIES = {'dot': 'Single square', 'ell2': 'Small corner', 'ell3': 'Large corner', 'tee': 'T', 'ess': 'S', 'zed': 'Z'}
TURNS = {
    'h': 'across',
    'v': 'upright',
    'nw': 'top left',
    'ne': 'top right',
    'sw': 'bottom left',
    'se': 'bottom right',
    'n': 'pointing up',
    'e': 'pointing right',
    's': 'pointing down',
    'w': 'pointing left',
}


def shape_name(shape: Shape) -> str:
    """What a screen reader calls a shape. No two shapes share a name.

    >>> shape_name(COMMON_SHAPES['hook-v-se'])
    'L, upright, corner at the bottom right'
    """
    if shape.id not in COMMON_SHAPES:
        return _drawn_name(shape)
    family, _, turn = shape.id.partition('-')
    if family.startswith('rect'):
        return f'Slab, {shape.height} high and {shape.width} wide'
    if family.startswith('diag'):
        return f'Diagonal of {len(shape.cells)}, {turn} to the right'
    if family == 'hook':
        direction, _, corner = turn.partition('-')
        return f'L, {TURNS[direction]}, corner at the {TURNS[corner]}'
    name = FAMILIES.get(family, f'Bar of {len(shape.cells)}')
    return f'{name}, {TURNS[turn]}' if turn else name


def _drawn_name(shape: Shape) -> str:
    rows = []
    for row, cells in groupby(shape.cells, key=itemgetter(0)):
        rows.append(f'row {row + 1} has {", ".join(str(col + 1) for _, col in cells)}')
    return f'Drawn piece, {shape.height} high and {shape.width} wide: {"; ".join(rows)}'


def colour_of(paint: str) -> int | None:
    return None if paint == EMPTY else PAINTS.index(paint)


def piece_markup(shape: Shape, colour: int) -> str:
    """A tile for each square. The handle is the one `<b>`."""
    handle = shape.handle
    tags = (('b' if cell == handle else 'i', *cell) for cell in shape.cells)
    tiles = ''.join(f'<{tag} style=grid-area:{row + 1}/{col + 1}></{tag}>' for tag, row, col in tags)
    return f'<span class=piece data-colour={colour}>{tiles}</span>'


def steps(game: Game, moves: Sequence[Move]) -> None:
    """A small board for each move, at the moment that the piece lands and before any line clears."""
    with html.ol().classes('steps'):
        for move in moves:
            piece, turn = game.tray[move.slot], game.turn(move)
            assert piece is not None  # the move was legal
            squares = []
            for index, paint in enumerate(game.colours):
                is_new = turn.placed >> index & 1
                colour = piece.colour if is_new else colour_of(paint)
                marks = '' if colour is None else f' data-filled={colour}'
                if is_new:
                    marks += ' data-new'
                if turn.emptied >> index & 1:
                    marks += ' data-lit'
                squares.append(f'<i{marks}></i>')
            lines = turn.lines
            caption = f'+{turn.points:,}' + (f', {counted(lines, "line")}' if lines else '')
            with html.li():
                picture = ui.html(''.join(squares)).classes('mini').props('role=img')
                named(picture, f'{shape_name(piece.shape)}, with the top left of its box at {where(move[1:])}')
                html.p(caption).classes('quiet')
            game = turn.game
