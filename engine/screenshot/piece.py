"""Reads one piece. Its tiles are all alike, so their size is the one at which the piece repeats itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from engine.screenshot.pixels import Mask, Pixels, contrast, label, median_colour

PITCH = 44  # pixels to a square of the board, at the scale at which the tray is read
MIN_TILE, MAX_TILE = 0.24, 1.05  # a tile of the tray, in squares of the board
MAX_SPAN = 5
MIN_CONTRAST = 14
MIN_LIKENESS = 0.55
SAMPLES = 12  # along each side of a tile
FACE = slice(3, -3)
STEPS = (np.arange(MAX_SPAN * SAMPLES).reshape(MAX_SPAN, SAMPLES) + 0.5) / SAMPLES
# How much of a tile a shadow may add to a piece's outline, or a gap take away.
SLACKS = (-0.15, -0.075, 0, 0.075, 0.15, 0.225, 0.3)


@dataclass(frozen=True)
class Lattice:
    """One way to cut an outline into squares, in pixels."""

    top: float
    left: float
    pitch: float
    rows: int
    cols: int

    def cut(self, values: Pixels) -> Pixels:
        """Samples of an array, by row and column of the lattice, and then by row and column within the square."""
        steps = STEPS * self.pitch
        ys, xs = (self.top + steps[: self.rows]).astype(int), (self.left + steps[: self.cols]).astype(int)
        return values.take(ys, axis=0, mode='clip').take(xs, axis=2, mode='clip').swapaxes(1, 2)


@dataclass(frozen=True)
class FoundPiece:
    """A shape that was found beside the board."""

    drawing: str
    middle: tuple[float, float]  # down and across, in pixels
    size: tuple[float, float]
    pitch: float
    weight: float  # how convincing it is: more for many tiles, much alike


def read_piece(pixels: Pixels, blob: Mask, ground: Pixels, corner: tuple[int, int]) -> FoundPiece | None:
    """The piece that a blob is, if it is one. `corner` is where the pixels were cut from."""
    distances = contrast(pixels - ground) * blob
    strength = float(np.quantile(distances[blob], 0.75))
    if strength < MIN_CONTRAST:
        return None
    solid = distances > max(0.3 * strength, MIN_CONTRAST / 2)
    # A face may be the very colour of the ground, and then only its rim shows.
    return _fit(pixels, solid, corner) or _fit(pixels, _with_holes_filled(solid), corner)


def _with_holes_filled(solid: Mask) -> Mask:
    gaps = label(np.pad(~solid, 1, constant_values=True))
    filled: Mask = gaps[1:-1, 1:-1] != gaps[0, 0]
    return filled


def _fit(pixels: Pixels, solid: Mask, corner: tuple[int, int]) -> FoundPiece | None:
    least = PITCH * MIN_TILE / 2
    rows, cols = np.flatnonzero(solid.sum(axis=1) > least), np.flatnonzero(solid.sum(axis=0) > least)
    if not len(rows) or not len(cols):
        return None
    top, left, height, width = int(rows[0]), int(cols[0]), int(rows[-1] + 1 - rows[0]), int(cols[-1] + 1 - cols[0])
    cover = solid.astype(np.float32)
    pieces = []
    for lattice in _lattices(top, left, height, width):
        covered = lattice.cut(cover)[:, :, FACE, FACE].mean(axis=(2, 3))
        filled = covered > 0.5
        if np.any((covered > 0.3) & (covered < 0.7)) or not (filled.any(axis=0).all() and filled.any(axis=1).all()):
            continue
        tiles = lattice.cut(pixels)[filled]
        likeness = _likeness(tiles) if len(tiles) > 1 else _squareness(tiles[0], lattice.cut(cover)[0, 0])
        if likeness >= MIN_LIKENESS:
            drawing = '/'.join(''.join('#' if tile else '.' for tile in row) for row in filled)
            middle = corner[0] + top + height / 2, corner[1] + left + width / 2
            weight = likeness**2 * float(filled.sum()) ** 0.5
            pieces.append(FoundPiece(drawing, middle, (height, width), lattice.pitch, weight))
    return max(pieces, key=lambda piece: piece.weight, default=None)


def _lattices(top: int, left: int, height: int, width: int) -> Iterator[Lattice]:
    for span, slack in [(1, 0), *product(range(2, MAX_SPAN + 1), SLACKS)]:
        pitch = max(height, width) / (span + slack)
        rows, cols = round(height / pitch - slack), round(width / pitch - slack)
        spare_height, spare_width = height - rows * pitch, width - cols * pitch
        if MIN_TILE <= pitch / PITCH <= MAX_TILE and rows and cols and abs(spare_height - spare_width) < 0.3 * pitch:
            for share in (0, 0.5, 1) if slack > 0 else (0.5,):  # the shadow may fall either way
                yield Lattice(top + share * spare_height, left + share * spare_width, pitch, rows, cols)


def _likeness(tiles: Pixels) -> float:
    """How alike some tiles are. It is judged across and down apart, or any plain bar would pass for a row of them."""
    return min(_correlation(tiles - tiles.mean(axis=axis, keepdims=True)) for axis in (1, 2))


def _correlation(tiles: Pixels) -> float:
    """How well each tile's light and shade follow the others', on average. Flat patches count as unlike."""
    shade = tiles.reshape(len(tiles), -1)
    shade /= np.sqrt((shade**2).sum(axis=1, keepdims=True) + 4 * shade.shape[1])
    pairs = shade @ shade.T
    return float((pairs.sum() - pairs.trace()) / (len(tiles) * (len(tiles) - 1)))


def _squareness(tile: Pixels, cover: Pixels) -> float:
    """A lone tile has nothing to be like. It passes if it is plain, and solid to its corners, as no letter is."""
    face = tile[FACE, FACE]
    plain = np.quantile(contrast(face - median_colour(face)), 0.65) < 2 * MIN_CONTRAST
    return MIN_LIKENESS if plain and cover[1:-1, 1:-1].mean() > 0.96 else 0
