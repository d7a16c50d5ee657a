"""Finds things on the background, or "ground", at one side of the board, and reads those that are pieces."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
from PIL import Image

from engine.screenshot.grid import GridBox
from engine.screenshot.piece import MAX_SPAN, MAX_TILE, MIN_TILE, PITCH, read_piece
from engine.screenshot.pixels import Box, Mask, Pixels, blur, clip, contrast, grow, label, median_colour, resample
from engine.screenshot.reading import SIZE

# In squares of the board. The reach is enough for three large pieces in a line that leads away from it.
USUAL_REACH, REACH, OVERHANG = 7, 16, 5
AT_THE_EDGE = 0.12  # a piece that is cut between two tiles ends a little short of the edge
OTHER_GROUND = 40
MAX_BLOBS = 40
# The least step that counts as an edge, and the gap that is bridged, in pixels. Faint pieces need the first, and
# pieces that stand close together or on a patterned ground need the last.
ATTEMPTS = ((6, 2), (12, 1), (24, 1), (12, 4))
BOLD = (24, 1)  # the attempt that finds only what a person would notice


class Side(Enum):
    """A side of the board. Trays are most often at the first."""

    BELOW = 'below'
    RIGHT = 'right'
    LEFT = 'left'
    ABOVE = 'above'

    @property
    def axis(self) -> int:
        """The axis that runs along it: 0 is down, and 1 is across."""
        return int(self in (Side.BELOW, Side.ABOVE))

    def area(self, reach: float, overhang: float) -> Box:
        """In squares from the board's corner."""
        start, end = (SIZE + 0.15, SIZE + reach) if self in (Side.BELOW, Side.RIGHT) else (-reach, -0.15)
        if self.axis:
            return Box(-overhang, start, SIZE + overhang, end)
        return Box(start, -overhang, end, SIZE + overhang)


@dataclass(frozen=True)
class Thing:
    """Something of a piece's size. Lengths are in squares of the board, and places are from its corner."""

    middle: tuple[float, float]  # down and across
    size: tuple[float, float]
    at_home: bool  # on the usual ground of its side. Advertisements are full of squares, on a ground of their own.
    cut_off: bool  # by the edge of the picture
    drawing: str = ''  # empty if it was only noticed, and not read as a piece
    pitch: float = 0
    weight: float = 0  # how convincing a piece it is

    @property
    def gap(self) -> float:
        """From the board to its middle."""
        return max(abs(place - SIZE / 2) for place in self.middle) - SIZE / 2

    def overlaps(self, other: 'Thing') -> bool:
        return all(2 * abs(self.middle[i] - other.middle[i]) < self.size[i] + other.size[i] for i in (0, 1))


def things_at(side: Side, picture: Image.Image, grid: GridBox) -> list[Thing]:
    """Every reading of everything there. One thing may be read several times, in several ways."""
    box = clip(grid.box(*side.area(REACH, OVERHANG)), picture)
    scale = PITCH / grid.pitch
    width, height = round((box.right - box.left) * scale), round((box.bottom - box.top) * scale)
    if min(width, height) < PITCH / 2:
        return []
    pixels = resample(picture, box, width, height)
    steps = _steps(pixels)
    # The ground is judged close to the board. Further off there may be a desktop around the game.
    usual = clip(grid.box(*side.area(USUAL_REACH, 1)), picture)
    near = (
        slice(round((usual.top - box.top) * scale), round((usual.bottom - box.top) * scale)),
        slice(round((usual.left - box.left) * scale), round((usual.right - box.left) * scale)),
    )
    grain, usual_ground = 2 * float(np.median(steps[near])), median_colour(pixels[near][::4, ::4])

    def placed(outline: Box, at_home: bool) -> Thing:
        x, y = (outline.left + outline.right) / 2 - grid.left, (outline.top + outline.bottom) / 2 - grid.top
        size = (outline.bottom - outline.top) / grid.pitch, (outline.right - outline.left) / grid.pitch
        margin = min(outline.left, outline.top, picture.width - outline.right, picture.height - outline.bottom)
        return Thing((y / grid.pitch, x / grid.pitch), size, at_home, cut_off=margin < AT_THE_EDGE * grid.pitch)

    things = []
    read: set[tuple[int, ...]] = set()
    for least, bridged in ATTEMPTS:
        for (rows, cols), blob in _blobs(grow(steps > least + grain, bridged)):
            ground = median_colour(pixels[rows, cols][grow(blob, 1) & ~blob])
            at_home = bool(contrast(ground - usual_ground) < OTHER_GROUND)
            x, y = box.left + cols.start / scale, box.top + rows.start / scale
            patch = Box(x, y, x + blob.shape[1] / scale, y + blob.shape[0] / scale)
            if (least, bridged) == BOLD:
                things.append(placed(patch, at_home))
            # Most attempts find the same things, and reading is the slow part.
            extent = rows.start + bridged, rows.stop - bridged, cols.start + bridged, cols.stop - bridged
            if any(math.dist(extent, other) <= 2 for other in read):
                continue
            read.add(extent)
            if piece := read_piece(picture, patch, blob, ground):
                thing, weight = placed(piece.outline, at_home), piece.weight if at_home else piece.weight / 3
                things.append(replace(thing, drawing=piece.drawing, pitch=piece.pitch / grid.pitch, weight=weight))
    return things


def _steps(pixels: Pixels) -> Pixels:
    """How sharply the colour changes at each pixel."""
    smooth = blur(blur(pixels, 1, axis=0), 1, axis=1)
    padded = np.pad(smooth, ((1, 1), (1, 1), (0, 0)), mode='edge')
    down, across = padded[2:, 1:-1] - padded[:-2, 1:-1], padded[1:-1, 2:] - padded[1:-1, :-2]
    steps: Pixels = np.maximum(contrast(down), contrast(across))
    return steps


def _blobs(edges: Mask) -> Iterator[tuple[tuple[slice, slice], Mask]]:
    """Each thing of a piece's size that stands on the ground: a patch of the picture, and its outline in that."""
    calm = label(~edges)
    # The ground is any area without edges that is larger than a tile, so it may be a gradient.
    is_ground = np.bincount(calm.ravel()) > (PITCH * MAX_TILE) ** 2
    is_ground[0] = False
    things = label(~is_ground[calm])
    areas = np.bincount(things.ravel())
    areas[0] = 0
    for number in np.argsort(-areas)[:MAX_BLOBS]:
        if areas[number] < (PITCH * MIN_TILE) ** 2:
            break
        thing = things == number
        rows, cols = np.flatnonzero(thing.any(axis=1)), np.flatnonzero(thing.any(axis=0))
        if max(len(rows), len(cols)) <= (MAX_SPAN + 1.5) * PITCH * MAX_TILE:
            patch = slice(max(rows[0] - 1, 0), rows[-1] + 2), slice(max(cols[0] - 1, 0), cols[-1] + 2)
            if not thing[patch].all():
                yield patch, thing[patch]
