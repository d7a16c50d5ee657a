"""The deal. Stored runs replay through it, so it hashes and never uses `random`, whose output may change."""

from hashlib import sha256
from typing import NamedTuple

from engine.blocks.board import Bitboard, geometry
from engine.blocks.goal import GEM
from engine.blocks.rules import RULE_SETS, Rules
from engine.blocks.shapes import Shape, ShapeError, shape_of

COLOURS = 7
TRAY_SIZE = 3


class Piece(NamedTuple):
    """A shape, by its id (its drawing, if it has no name), in a colour from 0 to 6.

    A piece that carries gems is named by its drawing, with `*` for each of them.

    >>> Piece('#*/#.', 0).shape.id, Piece('#*/#.', 0).gems
    ('ell2-nw', ((0, 1),))
    """

    shape_id: str
    colour: int

    @property
    def shape(self) -> Shape:
        """Raises `ShapeError` if `shape_id` names none."""
        return shape_of(self.shape_id.replace(GEM, '#'))

    @property
    def drawing(self) -> str:
        """Its shape's drawing, with `*` for each gem."""
        return self.shape_id if GEM in self.shape_id else self.shape.drawing

    @property
    def gems(self) -> tuple[tuple[int, int], ...]:
        """The squares that carry a gem, counted from the top left of its box."""
        if GEM not in self.shape_id:
            return ()
        rows = self.shape_id.split('/')
        return tuple((row, col) for row, col in self.shape.cells if rows[row][col] == GEM)


def piece_id(name: str) -> str:
    """The one name of a piece that can be drawn in several ways. Raises `ShapeError`."""
    shape = Piece(name, 0).shape
    if GEM not in name:
        return shape.id
    if name.replace(GEM, '#') != shape.drawing:
        raise ShapeError(f'{name!r} carries a gem, so its rows must be of one length, with no empty border')
    return name


def draw(rules: Rules, seed: str, number: int) -> Piece:
    """One draw of a run, counted from 0.

    >>> draw('classic', 'daily:2026-12-25', 1)
    Piece(shape_id='bar3-v', colour=1)
    """
    digest = sha256(f'{seed}/{number}'.encode()).digest()
    shapes = RULE_SETS[rules].weighted_shapes
    return Piece(shapes[int.from_bytes(digest[:8]) % len(shapes)], int.from_bytes(digest[8:16]) % COLOURS)


def deal(rules: Rules, seed: str, draws: int, board: Bitboard, size: int) -> tuple[tuple[Piece, ...], int]:
    """The next tray, and the number of draws made once it is dealt."""
    rule_set = RULE_SETS[rules]
    masks = geometry(size, rule_set.box_side)
    for _ in range(rule_set.deal_attempts):
        tray = tuple(draw(rules, seed, draws + slot) for slot in range(TRAY_SIZE))
        draws += TRAY_SIZE
        if rule_set.deals_placeable_trays:
            playable = masks.fits_all(board, [piece.shape for piece in tray])
        else:
            playable = any(masks.fits(board, piece.shape) for piece in tray)
        if playable:
            break
    return tray, draws
