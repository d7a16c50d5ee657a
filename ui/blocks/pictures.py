"""Pieces and small boards as markup, and their names in words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from nicegui import html, ui

from engine.blocks import COMMON_SHAPES, Game, Geometry, Move, Piece, Shape, Turn
from engine.blocks.game import EMPTY, PAINTS
from engine.blocks.goal import CRACKED, GEM, ICE, STONE
from ui.language import Translator, later
from ui.play.grid import is_shaded
from ui.play.piece import Square, where
from ui.shell.widgets import named

FAMILIES = {
    # Translators: These name the pieces, for a screen reader.
    'dot': later('Single square'),
    'ell2': later('Small corner'),
    'ell3': later('Large corner'),
    'tee': later('T shape'),
    'ess': later('S shape'),
    'zed': later('Z shape'),
    'hook': later('L shape'),
    'tee3': later('Large T shape'),
    'cup': later('U shape'),
    'plus': later('Plus shape'),
}
DIRECTIONS = {
    # Translators: These follow a piece's name, after a comma, and say which way it lies.
    'h': later('horizontal'),
    'v': later('vertical'),
    'nw': later('corner at the top left'),
    'ne': later('corner at the top right'),
    'sw': later('corner at the bottom left'),
    'se': later('corner at the bottom right'),
    'n': later('pointing up'),
    'e': later('pointing right'),
    's': later('pointing down'),
    'w': later('pointing left'),
    'up': later('going up to the right'),
    'down': later('going down to the right'),
}
KNOWN_AS = {
    '###/.#./.#.': 'tee3-s',
    '.#./.#./###': 'tee3-n',
    '#../###/#..': 'tee3-e',
    '..#/###/..#': 'tee3-w',
    '#.#/###': 'cup-n',
    '###/#.#': 'cup-s',
    '##/#./##': 'cup-e',
    '##/.#/##': 'cup-w',
    '.#./###/.#.': 'plus',
}
"""The family and direction of each shape that is dealt, and whose id is only its drawing."""


class Holding(NamedTuple):
    """How a square of a level is shown that holds more than a colour."""

    kind: str
    """The value of `data-holds`."""
    name: str
    colour: int
    """It shows until the picture has loaded."""


HOLDINGS = {
    # Translators: These say what a square of the board holds, for a screen reader.
    GEM: Holding('gem', later('gem'), 2),
    ICE: Holding('ice', later('ice'), 4),
    CRACKED: Holding('cracked', later('cracked ice'), 4),
    STONE: Holding('stone', later('stone'), 5),
}
COLOUR_OF = {paint: colour for colour, paint in enumerate(PAINTS)} | {
    mark: holding.colour for mark, holding in HOLDINGS.items()
}


@lru_cache(maxsize=1024)  # each move names the pieces twice
def shape_name(t: Translator, shape: Shape) -> str:
    """What a screen reader calls a shape. No two shapes share a name."""
    if shape.id not in COMMON_SHAPES and shape.id not in KNOWN_AS:
        return _drawn_name(t, shape)
    family, *directions = KNOWN_AS.get(shape.id, shape.id).split('-')
    if family.startswith('rect'):
        name = t('Rectangle, {height} high and {width} wide', height=shape.height, width=shape.width)
    elif family.startswith('diag'):
        name = t.plural('Diagonal of {count} square', 'Diagonal of {count} squares', len(shape.cells))
    elif family.startswith('bar'):
        name = t.plural('Bar of {count} square', 'Bar of {count} squares', len(shape.cells))
    else:
        name = t(FAMILIES[family])
    return ', '.join([name, *(t(DIRECTIONS[direction]) for direction in directions)])


@lru_cache(maxsize=2048)
def piece_name(t: Translator, piece: Piece) -> str:
    """Its shape's name, and where on it any gems are."""
    name = shape_name(t, piece.shape)
    if not piece.gems:
        return name
    count, squares = len(piece.gems), '; '.join(where(t, cell) for cell in piece.gems)
    # Translators: For a screen reader. {squares} says where on the piece the gems are.
    return t.plural(
        '{piece}, with {count} gem ({squares})',
        '{piece}, with {count} gems ({squares})',
        count,
        piece=name,
        squares=squares,
    )


def _drawn_name(t: Translator, shape: Shape) -> str:
    squares = '; '.join(where(t, cell) for cell in shape.cells)
    return t('Your own piece, on these squares: {squares}', squares=squares)


def placement_words(t: Translator, shape: Shape, move: Move) -> str:
    """Where a piece goes, for a screen reader."""
    square = where(t, (move.row, move.col))
    return t('{piece}. Its top left corner goes on {square}.', piece=shape_name(t, shape), square=square)


def points_words(t: Translator, turn: Turn) -> str:
    """What a move scores, as a caption."""
    lines, words = len(turn.rows) + len(turn.cols), f'+{t.number(turn.points)}'
    if lines:
        words = t.plural('+{points}, {count} line', '+{points}, {count} lines', lines, points=turn.points)
    if boxes := turn.lines - lines:
        # Translators: What a move clears. {score} is like "+18" or "+54, 1 line". A box is 3×3 squares.
        words = t.plural('{score}, {count} box', '{score}, {count} boxes', boxes, score=words)
    return words


def colour_of(paint: str) -> int | None:
    return None if paint == EMPTY else COLOUR_OF[paint]


def piece_markup(shape: Shape, colour: int, gems: Sequence[Square] = ()) -> str:
    """A tile for each square. The handle is the one `<b>`."""
    handle = shape.handle
    tags = (('b' if cell == handle else 'i', ' data-gem' if cell in gems else '', *cell) for cell in shape.cells)
    tiles = ''.join(f'<{tag}{gem} style=grid-area:{row + 1}/{col + 1}></{tag}>' for tag, gem, row, col in tags)
    return f'<span class=piece data-colour={colour}>{tiles}</span>'


def small_board(geometry: Geometry, squares: Iterable[str]) -> ui.html:
    """A picture of a board, with its boxes. Each square is an `<i>`, in reading order."""
    size, side = geometry.size, geometry.box_side
    tags = (
        tag.replace('<i', '<i data-shaded', 1) if side and is_shaded(divmod(index, size), side) else tag
        for index, tag in enumerate(squares)
    )
    picture = ui.html(''.join(tags)).classes('mini').style(f'--cols: {size}')
    if side:
        picture.props('data-boxes').style(f'--boxes: {size // side}')
    return picture


def steps(t: Translator, game: Game, moves: Sequence[Move]) -> None:
    """A small board for each move, at the moment that the piece lands and before any line clears."""
    with html.ol().classes('steps'):
        for move in moves:
            piece, turn = game.tray[move.slot], game.turn(move)
            assert piece is not None  # the move was legal
            squares, gems = [], {(move.row + row) * game.size + move.col + col for row, col in piece.gems}
            for index, paint in enumerate(game.colours):
                is_new = turn.placed >> index & 1
                colour = piece.colour if is_new else colour_of(paint)
                marks = '' if colour is None else f' data-filled={colour}'
                if holding := HOLDINGS.get(GEM if index in gems else paint):
                    marks += f' data-holds={holding.kind}'
                if is_new:
                    marks += ' data-new'
                if turn.emptied >> index & 1:
                    marks += ' data-lit'
                squares.append(f'<i{marks}></i>')
            with html.li():
                picture = small_board(game.geometry, squares).props('role=img')
                named(picture, placement_words(t, piece.shape, move))
                html.p(points_words(t, turn)).classes('quiet')
            game = turn.game
