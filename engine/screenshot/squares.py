"""Tells the board's filled squares from its empty ones, with no idea beforehand of either's colour."""

import numpy as np
from PIL import Image

from engine.screenshot.grid import GridBox
from engine.screenshot.pixels import Mask, Pixels, contrast, label, median_colour, resample
from engine.screenshot.reading import SIZE

SAMPLES = 24  # along each side of a square
RIM = 4  # of those, at each end, that a gap or a bevel may take
FACE = slice(RIM, -RIM)
SAME_COLOUR = 14  # compression and shading move a colour by less than this
MIN_RELIEF = 5


def read_squares(picture: Image.Image, grid: GridBox) -> tuple[tuple[str, ...], tuple[tuple[int, int], ...]]:
    """The board's rows, and its doubtful squares."""
    board = resample(picture, grid.box(0, 0, SIZE, SIZE), SIZE * SAMPLES, SIZE * SAMPLES)
    squares = board.reshape(SIZE, SAMPLES, SIZE, SAMPLES, 3).swapaxes(1, 2).reshape(-1, SAMPLES, SAMPLES, 3)
    faces = squares[:, FACE, FACE].reshape(len(squares), -1, 3)
    colours = np.median(faces, axis=1)
    distances = contrast(faces - _empty_colour(squares, colours))
    # A score floating over an empty square leaves some of it in view, and a tile leaves none.
    least, most = np.quantile(distances, [0.15, 0.85], axis=1).astype(np.float32)

    coloured = least >= SAME_COLOUR
    covered = coloured & _under_a_card(board, colours, coloured, coloured & ~_has_rim(squares, colours))
    filled, unsure = _judge(squares, least, coloured & ~covered)
    unsure |= covered | ~filled & (most > 3 * SAME_COLOUR) | _in_full_lines(filled)
    rows = tuple(''.join('#' if square else '.' for square in row) for row in filled.reshape(SIZE, SIZE))
    return rows, tuple(divmod(int(square), SIZE) for square in np.flatnonzero(unsure))


def _judge(squares: Pixels, distances: Pixels, coloured: Mask) -> tuple[Mask, Mask]:
    """Which coloured squares are tiles, and which are close calls. A faint one may be a dark tile, or only a glow."""
    if not coloured.any():
        return coloured, coloured.copy()
    clear = distances >= 2 * SAME_COLOUR
    strong = coloured & clear & (distances >= 0.4 * np.quantile(distances[coloured], 0.75))
    likeness = _likeness(squares, strong)
    if likeness is None:  # flat tiles, so colour is all there is to go by
        return coloured & (clear | (distances >= 0.6 * np.median(distances[coloured]))), coloured & ~strong
    filled = strong | coloured & (likeness > 0.5)
    return filled, np.where(filled, likeness < 0.5, coloured & clear)


def _has_rim(squares: Pixels, colours: Pixels) -> Mask:
    """A tile ends on every side, in a gap or a bevel. A card that lies over the board runs on across its squares."""
    differences = contrast(squares - colours[:, None, None])
    sides = [np.median(np.rot90(differences, turn, (1, 2))[:, :RIM, FACE], axis=2).max(axis=1) for turn in range(4)]
    has_rim: Mask = (np.array(sides) > MIN_RELIEF).sum(axis=0) >= 3
    return has_rim


def _under_a_card(board: Pixels, colours: Pixels, coloured: Mask, rimless: Mask) -> Mask:
    """The squares that one unbroken patch of colour runs over, including those where print makes a seeming rim."""
    if not coloured.any():
        return coloured
    patches = label(contrast(board - median_colour(colours[rimless if rimless.any() else coloured])) < SAME_COLOUR)
    sizes = np.bincount(patches.ravel())
    card = (patches > 0) & (sizes[patches] > 2 * SAMPLES**2)
    covered: Mask = card.reshape(SIZE, SAMPLES, SIZE, SAMPLES).mean(axis=(1, 3)).ravel() > 0.15
    # Print may give every square a rim. A card then shows by ending part of the way across a square, as no tile does.
    return covered if rimless.any() or (covered & ~coloured).any() else rimless


def _empty_colour(squares: Pixels, colours: Pixels) -> Pixels:
    """Empty squares are the plainest, up to and including the lines around them, and every row and column has one."""
    busyness = contrast(squares - colours[:, None, None]).mean(axis=(1, 2))
    differences = contrast(colours[:, None] - colours[None])

    def rank(square: int) -> tuple[bool, float]:
        alike = differences[square] < 2 * SAME_COLOUR
        full_squares = _in_full_lines(~alike).sum()
        return bool(full_squares > 2 * SIZE), float(np.median(busyness[alike]))

    plainest = min(range(len(squares)), key=rank)
    return median_colour(colours[differences[plainest] < 2 * SAME_COLOUR])


def _likeness(squares: Pixels, tiles: Mask) -> Pixels | None:
    """How closely each square's light and shade follow those of the sure tiles, from -1 to 1."""
    if not tiles.any():
        return None
    shade = squares[:, 1:-1, 1:-1].mean(axis=-1)
    shade -= np.median(shade, axis=(1, 2), keepdims=True)
    shade[:, FACE, FACE] = 0  # a face may carry a gem or a number
    shade = shade.reshape(len(squares), -1)
    typical = np.median(shade[tiles], axis=0)
    if typical.std() < MIN_RELIEF:
        return None
    likeness: Pixels = shade @ typical / (np.linalg.norm(shade, axis=1) * np.linalg.norm(typical) + 1)
    return likeness


def _in_full_lines(filled: Mask) -> Mask:
    """The game clears a full line at once, so one is either misread or caught as it bursts."""
    board = filled.reshape(SIZE, SIZE)
    full: Mask = np.logical_or(board.all(axis=0, keepdims=True), board.all(axis=1, keepdims=True))
    return full.ravel()
