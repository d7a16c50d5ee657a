"""Finds the board: nine evenly spaced lines each way, with even colour between them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.screenshot.pixels import Box, Pixels, blur, contrast, peaks, resample
from engine.screenshot.reading import SIZE, ScreenshotError, ScreenshotFault

SEARCH_PIXELS = 360_000
MIN_PITCH = 9
MARGIN = 4  # around the picture, so that a board may be cropped to its very edge
PITCHES_TRIED = 8
STARTS_TRIED = 4
MIN_CLARITY, CLEAR = 0.25, 0.8  # of a row of squares: the least that counts, and enough to be sure
MIN_BORDER = 1.0
NO_BOARD = f'no board found: the picture must show a whole board of {SIZE}×{SIZE} squares, straight on'

LINES = np.arange(SIZE + 1)
# Where a square's colour is even, as fractions of its width: inside any bevel.
MIDDLES = np.array([0.3, 0.5, 0.7])
# The weights of a comb with a tooth on each line and in the middle of each square.
TEETH = np.array([1 / (SIZE + 1), -1 / SIZE] * SIZE + [1 / (SIZE + 1)])

Places = NDArray[np.float64]


class GridBox(NamedTuple):
    """Where the board's squares lie in a picture, in pixels."""

    left: float
    top: float
    pitch: float  # from one square to the next

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        """A rectangle that is given in squares from the board's corner."""
        x, y, pitch = self
        return Box(x + left * pitch, y + top * pitch, x + right * pitch, y + bottom * pitch)


class Lines:
    """The evidence for upright lines in a picture. A transposed picture gives that for level ones."""

    def __init__(self, pixels: Pixels) -> None:
        # Blurring along a line before measuring across it cancels noise, and keeps the faintest line.
        steps = contrast(blur(np.diff(pixels, axis=1, prepend=pixels[:, :1]), 4, axis=0))
        # The logarithm lets the faint lines between empty squares count beside the bright edges of tiles.
        strength = blur(np.log1p(steps), 1, axis=1)
        self._sums = np.pad(strength, MARGIN).cumsum(axis=0)
        self.profile = self._sums[-1] / len(self._sums)

    def along(self, across: Places, start: Places, end: Places) -> Places:
        """The mean strength of the lines at some distances across, between two distances down."""
        height, width = self._sums.shape
        x = np.clip(np.rint(across).astype(int), 0, width - 1)
        first, last = (np.clip(np.rint(y).astype(int), 0, height - 1) for y in (start, end))
        mean: Places = (self._sums[last, x] - self._sums[first, x]) / (end - start)
        return mean

    def border(self, across: float, start: float, end: float, pitch: float) -> float:
        """The strength of the strongest line close to a place."""
        return float(self.along(across + np.linspace(-0.15, 0.15, 9) * pitch, np.array(start), np.array(end)).max())

    def score(self, lefts: Places, tops: Places, pitch: float) -> Places:
        """How well each grid fits: strong lines, and weak middles. `lefts` and `tops` broadcast."""
        left, top = lefts[..., None], tops[..., None]
        lines = self.along(left + LINES * pitch, top, top + SIZE * pitch)
        middles = self.along(left + (LINES[:-1, None] + MIDDLES).ravel() * pitch, top, top + SIZE * pitch)
        fit: Places = lines.mean(axis=-1) - middles.mean(axis=-1)
        return fit

    def comb(self, side: int) -> Places:
        """A rough score for every left edge of a board of one size, whatever its top."""
        count = len(self.profile) - side
        teeth = np.rint(np.arange(2 * SIZE + 1) * side / (2 * SIZE)).astype(int)
        fit: Places = TEETH @ self.profile[teeth[:, None] + np.arange(count)]
        return fit

    def clarity(self, left: float, top: float, pitch: float) -> Places:
        """How clearly each row is cut into squares: the board's eight, and one more at each end."""
        rows = top + np.arange(-1, SIZE + 1)[:, None] * pitch
        start, end = rows + 0.25 * pitch, rows + 0.75 * pitch
        inner = left + LINES[1:-1] * pitch
        lines = np.mean([self.along(inner + off * pitch, start, end) for off in (-0.03, 0, 0.03)], axis=0)
        middles = np.mean([self.along(inner + off * pitch, start, end) for off in (-0.5, -0.35, 0.35, 0.5)], axis=0)
        clear: Places = np.median(lines - middles, axis=1)
        return clear


def find_grid(picture: Image.Image) -> GridBox:
    scale = min(math.sqrt(SEARCH_PIXELS / (picture.width * picture.height)), 1.5)
    pixels = resample(picture, Box(0, 0, *picture.size), round(picture.width * scale), round(picture.height * scale))
    upright, level = Lines(pixels), Lines(pixels.transpose(1, 0, 2))
    sides = range(MIN_PITCH * SIZE, min(pixels.shape[:2]) + MARGIN)
    if not sides:
        raise ScreenshotError(NO_BOARD, ScreenshotFault.NO_BOARD)
    promise = np.array([upright.comb(side).max() + level.comb(side).max() for side in sides])
    likely = [sides[peak] for peak in peaks(promise, PITCHES_TRIED) if promise[peak] >= promise.max() / 2]
    rough = [_place(upright, level, side) for side in likely or sides[:1]]
    _, grid = max(_refine(upright, level, grid) for _, grid in sorted(rough)[-2:])
    left, top, pitch = grid
    if not (_has_eight_rows(upright, level, left, top, pitch) and _has_eight_rows(level, upright, top, left, pitch)):
        raise ScreenshotError(NO_BOARD, ScreenshotFault.NO_BOARD)
    return GridBox((left - MARGIN) / scale, (top - MARGIN) / scale, pitch / scale)


def _place(upright: Lines, level: Lines, side: int) -> tuple[float, GridBox]:
    """The best grid of one size. Each likely left edge is tried with every top, and the other way round."""
    across, down = upright.comb(side), level.comb(side)
    lefts, tops = (np.array(peaks(comb, STARTS_TRIED), dtype=float) for comb in (across, down))
    return max(
        _best(upright, level, lefts, np.arange(len(down), dtype=float), side / SIZE),
        _best(upright, level, np.arange(len(across), dtype=float), tops, side / SIZE),
    )


def _refine(upright: Lines, level: Lines, grid: GridBox) -> tuple[float, GridBox]:
    nudges = np.arange(-4.0, 5.0)
    return max(_best(upright, level, grid.left + nudges, grid.top + nudges, grid.pitch + n / SIZE) for n in nudges)


def _best(upright: Lines, level: Lines, lefts: Places, tops: Places, pitch: float) -> tuple[float, GridBox]:
    scores = upright.score(lefts[:, None], tops[None], pitch) + level.score(tops[None], lefts[:, None], pitch)
    x, y = np.unravel_index(scores.argmax(), scores.shape)
    return float(scores[x, y]), GridBox(float(lefts[x]), float(tops[y]), pitch)


def _has_eight_rows(lines: Lines, crossing: Lines, left: float, top: float, pitch: float) -> bool:
    """Something always fits best. It is a board only if its rows of squares are there, and stop after eight."""
    before, *rows, after = lines.clarity(left, top, pitch)
    if np.median(rows) < MIN_CLARITY or max(before, after) > min(0.7 * np.median(rows), CLEAR):
        return False
    right, bottom = left + SIZE * pitch, top + SIZE * pitch
    for clarity, outer, start in ((rows[0], top, top), (rows[-1], bottom, bottom - pitch)):
        # Compression can wipe the lines from an empty row, but not the board's border around it.
        ends = [lines.border(end, start + 0.25 * pitch, start + 0.75 * pitch, pitch) for end in (left, right)]
        if clarity < MIN_CLARITY and min(*ends, crossing.border(outer, left, right, pitch)) < MIN_BORDER:
            return False
    return True
