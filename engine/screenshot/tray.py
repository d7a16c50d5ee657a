"""Finds the tray: up to three pieces in a line beside the board, all drawn at one scale."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from PIL import Image

from engine.screenshot.grid import GridBox
from engine.screenshot.piece import MAX_SPAN, MAX_TILE, MIN_TILE, PITCH, FoundPiece, read_piece
from engine.screenshot.pixels import Box, Mask, Pixels, blur, clip, contrast, grow, label, median_colour, resample
from engine.screenshot.reading import SIZE

SLOTS = 3
USUAL_REACH, REACH = 4, 7  # squares from the board
OTHER_GROUND = 40
MIN_WEIGHT = 0.12
MAX_BLOBS = 40
# Where to look, in squares from the board's corner.
BELOW = Box(-1, SIZE + 0.15, SIZE + 1, SIZE + REACH)
RIGHT = Box(SIZE + 0.15, -1, SIZE + REACH, SIZE + 1)
LEFT = Box(-REACH, -1, -0.15, SIZE + 1)
ABOVE = Box(-1, -REACH, SIZE + 1, -0.15)
# The least step that counts as an edge, and the gap that is bridged, in pixels. Faint pieces need the first, and
# pieces that stand close together or on a patterned ground need the last.
ATTEMPTS = ((6, 2), (12, 1), (24, 1), (12, 4))


def read_tray(picture: Image.Image, grid: GridBox) -> tuple[str, ...]:
    """The drawing of each piece, in order. It is empty if there are none in view."""
    lone_tiles: list[FoundPiece] = []
    for side in (BELOW, RIGHT, LEFT, ABOVE):
        box = clip(grid.box(*side), picture)
        width, height = (round(span * PITCH / grid.pitch) for span in (box.right - box.left, box.bottom - box.top))
        if min(width, height) < PITCH * MIN_TILE * 2:
            continue
        # Where the board's middle is, down and across, in the pixels that are searched.
        centre = grid.box(SIZE / 2, SIZE / 2, SIZE, SIZE)
        board = (centre.top - box.top) * PITCH / grid.pitch, (centre.left - box.left) * PITCH / grid.pitch
        pieces = _line_up(_pieces(resample(picture, box, width, height), board), in_column=side in (LEFT, RIGHT))
        if any(piece.drawing != '#' for piece in pieces):
            return tuple(piece.drawing for piece in pieces)
        # A square button looks like a dot. So dots alone count only where trays usually are, and as a last resort.
        if side in (BELOW, RIGHT) and not lone_tiles:
            lone_tiles = pieces
    return tuple(piece.drawing for piece in lone_tiles)


def _pieces(pixels: Pixels, board: tuple[float, float]) -> list[FoundPiece]:
    """Everything that looks like a piece. Where readings overlap, the most convincing stands."""
    smooth = blur(blur(pixels, 1, axis=0), 1, axis=1)
    padded = np.pad(smooth, ((1, 1), (1, 1), (0, 0)), mode='edge')
    steps = np.maximum(contrast(padded[2:, 1:-1] - padded[:-2, 1:-1]), contrast(padded[1:-1, 2:] - padded[1:-1, :-2]))
    grain = 2 * float(np.median(steps))
    usual_ground = median_colour(pixels[::4, ::4])
    found = []
    for least, bridged in ATTEMPTS:
        for patch, blob in _blobs(grow(steps > least + grain, bridged)):
            ground = median_colour(pixels[patch][grow(blob, 1) & ~blob])
            if piece := read_piece(pixels[patch], blob, ground, (patch[0].start, patch[1].start)):
                # Advertisements are full of squares, but they lie further off, and on a ground of their own.
                gap = max(abs(piece.middle[axis] - board[axis]) for axis in (0, 1)) / PITCH - SIZE / 2
                nearness = 1 / (1 + (gap / USUAL_REACH) ** 6)
                at_home = contrast(ground - usual_ground) < OTHER_GROUND
                found.append(piece.discounted(nearness if at_home else nearness / 3))
    kept: list[FoundPiece] = []
    for piece in sorted(found, key=lambda piece: -piece.weight):
        if piece.weight >= MIN_WEIGHT and not any(piece.overlaps(other) for other in kept):
            kept.append(piece)
    return kept


def _blobs(edges: Mask) -> Iterator[tuple[tuple[slice, slice], Mask]]:
    """Each thing of a piece's size that stands on the ground: a patch of the picture, and its outline in that."""
    calm = label(~edges)
    # The ground is whatever is calm over more than a tile could cover, so it may shade from one colour to another.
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
        if max(len(rows), len(cols)) <= (MAX_SPAN + 0.5) * PITCH * MAX_TILE:
            patch = slice(max(rows[0] - 1, 0), rows[-1] + 2), slice(max(cols[0] - 1, 0), cols[-1] + 2)
            if not thing[patch].all():
                yield patch, thing[patch]


def _line_up(pieces: list[FoundPiece], in_column: bool) -> list[FoundPiece]:
    """The most convincing pieces that share a scale and a line. That leaves out buttons and advertisements."""
    along, across = (0, 1) if in_column else (1, 0)

    def agree(one: FoundPiece, other: FoundPiece) -> bool:
        same_scale = max(one.pitch, other.pitch) < 1.35 * min(one.pitch, other.pitch)
        return same_scale and abs(one.middle[across] - other.middle[across]) < 2.2 * one.pitch

    trays = [
        tray
        for count in range(SLOTS + 1)
        for tray in combinations(pieces[:12], count)
        if all(agree(*pair) for pair in combinations(tray, 2))
    ]
    best = max(trays, key=lambda tray: sum(piece.weight for piece in tray))
    return sorted(best, key=lambda piece: piece.middle[along])
