"""Finds the board: nine evenly spaced lines each way, with even colour between them.

It looks for the larger boards too, only so as to refuse them by name.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.screenshot.pixels import Box, Pixels, blur, contrast, peaks, resample
from engine.screenshot.reading import ONLY_ONE_SIZE, SIZE, ScreenshotError, ScreenshotFault

SEARCH_PIXELS = 360_000
MIN_PITCH = 9
MARGIN = 4  # around the picture, so that a board may be cropped to its very edge
PITCHES_TRIED = 8
STARTS_TRIED = 4
MIN_CLARITY, CLEAR = 0.25, 0.8  # of a row of squares: the least that counts, and enough to be sure
MIN_BORDER = 1.0
OTHER_SIZES = (9, 10)
SAME_SQUARE = 6  # the most that two squares of one board and one colour differ by
NO_BOARD = f'no board found: the picture must show a whole board of {SIZE}×{SIZE} squares, straight on'

# Where a square's colour is even, as fractions of its width: inside any bevel.
MIDDLES = np.array([0.3, 0.5, 0.7])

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

    def score(self, lefts: Places, tops: Places, pitch: float, size: int) -> Places:
        """How well each grid fits: strong lines, and weak middles. `lefts` and `tops` broadcast."""
        left, top = lefts[..., None], tops[..., None]
        numbers = np.arange(size + 1)
        lines = self.along(left + numbers * pitch, top, top + size * pitch)
        middles = self.along(left + (numbers[:-1, None] + MIDDLES).ravel() * pitch, top, top + size * pitch)
        fit: Places = lines.mean(axis=-1) - middles.mean(axis=-1)
        return fit

    def comb(self, side: int, size: int) -> Places:
        """A rough score for every left edge of a board of one size, whatever its top."""
        count = len(self.profile) - side
        teeth = np.rint(np.arange(2 * size + 1) * side / (2 * size)).astype(int)
        # The comb has a tooth on each line and in the middle of each square.
        weights = np.array([1 / (size + 1), -1 / size] * size + [1 / (size + 1)])
        fit: Places = weights @ self.profile[teeth[:, None] + np.arange(count)]
        return fit

    def clarity(self, left: float, top: float, pitch: float, size: int) -> Places:
        """How clearly each row is cut into squares: those of the board, and one more at each end."""
        rows = top + np.arange(-1, size + 1)[:, None] * pitch
        start, end = rows + 0.25 * pitch, rows + 0.75 * pitch
        inner = left + np.arange(1, size) * pitch
        lines = np.mean([self.along(inner + off * pitch, start, end) for off in (-0.03, 0, 0.03)], axis=0)
        middles = np.mean([self.along(inner + off * pitch, start, end) for off in (-0.5, -0.35, 0.35, 0.5)], axis=0)
        clear: Places = np.median(lines - middles, axis=1)
        return clear


def find_grid(picture: Image.Image) -> GridBox:
    scale = min(math.sqrt(SEARCH_PIXELS / (picture.width * picture.height)), 1.5)
    pixels = resample(picture, Box(0, 0, *picture.size), round(picture.width * scale), round(picture.height * scale))
    upright, level = Lines(pixels), Lines(pixels.transpose(1, 0, 2))
    longest = min(pixels.shape[:2]) + MARGIN
    grid = _board(upright, level, longest, SIZE)
    if grid and not _goes_on(pixels, upright, level, grid):
        return GridBox((grid.left - MARGIN) / scale, (grid.top - MARGIN) / scale, grid.pitch / scale)
    if grid or any(_board(upright, level, longest, size) for size in OTHER_SIZES):
        raise ScreenshotError(
            f'the board is larger than {SIZE}×{SIZE}, and {ONLY_ONE_SIZE}', ScreenshotFault.OTHER_BOARD
        )
    raise ScreenshotError(NO_BOARD, ScreenshotFault.NO_BOARD)


def _board(upright: Lines, level: Lines, longest: int, size: int) -> GridBox | None:
    """The board of this many rows and columns, if there is one."""
    sides = range(MIN_PITCH * size, longest)
    if not sides:
        return None
    promise = np.array([upright.comb(side, size).max() + level.comb(side, size).max() for side in sides])
    likely = [sides[peak] for peak in peaks(promise, PITCHES_TRIED) if promise[peak] >= promise.max() / 2]
    rough = [_place(upright, level, side, size) for side in likely or sides[:1]]
    _, grid = max(_refine(upright, level, grid, size) for _, grid in sorted(rough)[-2:])
    left, top, pitch = grid
    is_board = _has_rows(upright, level, left, top, pitch, size) and _has_rows(level, upright, top, left, pitch, size)
    return grid if is_board else None


def _goes_on(pixels: Pixels, upright: Lines, level: Lines, grid: GridBox) -> bool:
    """Whether a grid is only part of a board whose lines are faint: more of its squares lie beyond it, both ways.

    A patterned ground has lines too, but not the colours of the board's squares.
    """
    left, top, pitch = grid
    places = (np.arange(-1, SIZE + 1)[:, None] + MIDDLES) * pitch
    down, across = (np.rint(start + places).astype(int) for start in (top, left))
    reach = math.ceil(pitch) + MARGIN  # beyond the picture there is no colour, so nothing matches it
    padded = np.pad(pixels, ((reach, reach), (reach, reach), (0, 0)), constant_values=-255)
    samples = padded[down[:, None, :, None] + reach - MARGIN, across[None, :, None, :] + reach - MARGIN]
    colours = np.median(samples, axis=(2, 3))
    own = colours[1:-1, 1:-1].reshape(-1, 3)
    alike = contrast(colours[:, :, None] - own).min(axis=-1) <= SAME_SQUARE
    rows, cols = (strips[[0, -1], 1:-1].mean(axis=1) > 0.5 for strips in (alike, alike.T))
    if not (rows.any() and cols.any()):
        return False
    clear_rows, clear_cols = upright.clarity(left, top, pitch, SIZE), level.clarity(top, left, pitch, SIZE)
    return bool(max(*clear_rows[[0, -1]][rows], *clear_cols[[0, -1]][cols]) >= MIN_CLARITY)


def _place(upright: Lines, level: Lines, side: int, size: int) -> tuple[float, GridBox]:
    """The best grid of one size. Each likely left edge is tried with every top, and the other way round."""
    across, down = upright.comb(side, size), level.comb(side, size)
    lefts, tops = (np.array(peaks(comb, STARTS_TRIED), dtype=float) for comb in (across, down))
    return max(
        _best(upright, level, lefts, np.arange(len(down), dtype=float), side / size, size),
        _best(upright, level, np.arange(len(across), dtype=float), tops, side / size, size),
    )


def _refine(upright: Lines, level: Lines, grid: GridBox, size: int) -> tuple[float, GridBox]:
    nudges = np.arange(-4.0, 5.0)
    return max(
        _best(upright, level, grid.left + nudges, grid.top + nudges, grid.pitch + n / size, size) for n in nudges
    )


def _best(upright: Lines, level: Lines, lefts: Places, tops: Places, pitch: float, size: int) -> tuple[float, GridBox]:
    scores = upright.score(lefts[:, None], tops[None], pitch, size) + level.score(
        tops[None], lefts[:, None], pitch, size
    )
    x, y = np.unravel_index(scores.argmax(), scores.shape)
    return float(scores[x, y]), GridBox(float(lefts[x]), float(tops[y]), pitch)


def _has_rows(lines: Lines, crossing: Lines, left: float, top: float, pitch: float, size: int) -> bool:
    """Something always fits best. It is a board only if its rows of squares are there, and stop after `size`."""
    before, *rows, after = lines.clarity(left, top, pitch, size)
    if np.median(rows) < MIN_CLARITY or max(before, after) > min(0.7 * np.median(rows), CLEAR):
        return False
    right, bottom = left + size * pitch, top + size * pitch
    for clarity, outer, start in ((rows[0], top, top), (rows[-1], bottom, bottom - pitch)):
        # Compression can wipe the lines from an empty row, but not the board's border around it.
        ends = [lines.border(end, start + 0.25 * pitch, start + 0.75 * pitch, pitch) for end in (left, right)]
        if clarity < MIN_CLARITY and min(*ends, crossing.border(outer, left, right, pitch)) < MIN_BORDER:
            return False
    return True
