"""Reads one piece. Its tiles are all alike, so their size is the one at which the piece repeats itself."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from engine.screenshot.pixels import Box, Mask, Pixels, contrast, grow, label, median_colour, peaks, resample

PITCH = 44  # pixels to a square of the board, at the scale at which things are found
MIN_TILE, MAX_TILE = 0.11, 1.05  # a tile of the tray, in squares of the board
MAX_SPAN = 5
CLOSE_UP = 96  # a thing is enlarged to this many pixels, so that a small piece reads as a large one does
MIN_CONTRAST = 14
FAINT = 60  # print that is meant to be read has more contrast than this
BREAK = 2  # half the widest break in a faint rim that is mended, in pixels of the close-up
MIN_LIKENESS = 0.55
MIN_SHARE = 0.55  # of a thing, that its tiles must account for. The rest may be a shadow or a label.
BARE, SOLID = 0.12, 0.9  # how much of a face differs from the ground
PITCHES_TRIED = 3  # down, and as many across
OTHER_COLOUR = 35  # a rim differs from its tile's face by this or more, whatever lies beyond it
SAMPLES = 12  # along each side of a tile
FACE, WITHIN_RIM, WITHIN_GAP = slice(3, -3), slice(2, -2), slice(1, -1)


@dataclass(frozen=True)
class FoundPiece:
    """A shape that was found beside the board. Lengths are in the picture's pixels."""

    drawing: str
    outline: Box
    pitch: float
    weight: float  # how convincing it is: more for many tiles, much alike


@dataclass(frozen=True)
class CloseUp:
    """A thing, at the size at which it is read."""

    patch: Box  # where it is in the picture
    pixels: Pixels
    solid: Mask  # where it differs from the ground
    body: Mask  # that, and all that it encloses: a face may be the very colour of the ground
    faint: bool  # so close to the ground in colour that only parts of its tiles show
    edges: tuple[Pixels, Pixels]  # by row, and by column


def read_piece(picture: Image.Image, patch: Box, blob: Mask, ground: Pixels) -> FoundPiece | None:
    """The piece that a blob is, if it is one. The blob spans a patch of the picture, at the scale of `PITCH`."""
    zoom = max(CLOSE_UP / max(blob.shape), 1)
    size = round(blob.shape[1] * zoom), round(blob.shape[0] * zoom)
    pixels = resample(picture, patch, *size)
    inside = np.asarray(Image.fromarray(_spanned(blob)).resize(size))
    distances = contrast(pixels - ground) * inside
    strength = float(np.quantile(distances, 0.9))
    if strength < MIN_CONTRAST:
        return None
    # A bright mark on a dull face must not set the level so high that the face is lost.
    usual = float(np.median(distances[inside]))
    level = min(0.25 * strength, 0.75 * usual) if usual > 2 * MIN_CONTRAST else 0.25 * strength
    solid = distances > max(level, MIN_CONTRAST / 2)
    faint = strength < FAINT
    # A faint rim has breaks in it, which would let the ground into the face.
    body = ~grow(~_enclosed(grow(solid, BREAK)), BREAK) if faint else _enclosed(solid)
    thing = CloseUp(patch, pixels, solid, body, faint, edges=(_edges(pixels), _edges(pixels.swapaxes(0, 1))))
    least = max(MIN_TILE * PITCH * zoom, max(size) / (MAX_SPAN + 3))
    most = min(MAX_TILE * PITCH * zoom, 1.1 * min(size))
    pieces = [piece for pitch in _pitches(thing, least, most) if (piece := _fit(thing, pitch))]
    return max(pieces, key=lambda piece: piece.weight, default=None)


def _spanned(blob: Mask) -> Mask:
    """A blob and its notches. Where one side of a tile is too dull to be an edge, its face is a notch."""
    spanned = np.zeros_like(blob)
    for axis in (0, 1):
        before = blob.cumsum(axis=axis)
        spanned |= (before > 0) & (before < blob.sum(axis=axis, keepdims=True))
    return spanned | blob


def _enclosed(solid: Mask) -> Mask:
    """A mask with its holes filled."""
    gaps = label(np.pad(~solid, 1, constant_values=True))
    enclosed: Mask = gaps[1:-1, 1:-1] != gaps[0, 0]
    return enclosed


def _pitches(thing: CloseUp, least: float, most: float) -> list[float]:
    """The distances at which like edges come again, and that between the outline's sides, which a lone tile needs."""
    repeats, widths = np.zeros((2, 2, max(thing.body.shape) + CLOSE_UP), dtype=np.float32)
    for axis, body in enumerate((thing.body.T, thing.body)):
        for edges in thing.edges[axis]:
            repeats[axis] += _echoes(edges - edges.mean(), repeats.shape[1])
        widths[axis] = _echoes((body[:, 2:] != body[:, :-2]).sum(axis=0, dtype=np.float32), widths.shape[1])
    # Down and across are taken apart, since a bar repeats only one way.
    pitches = [pitch for echoes in repeats for pitch in _best_distances(echoes, least, most, PITCHES_TRIED)]
    return pitches + _best_distances(widths.sum(axis=0), least, most, 1)


def _edges(pixels: Pixels) -> Pixels:
    """Six profiles down a picture: how much each of red, green and blue rises at each row, and how much it falls."""
    steps = np.gradient(pixels, axis=0)
    # The root lets the edges of a dull tile count beside those of a bright one.
    edges: Pixels = np.sqrt(np.maximum([steps, -steps], 0)).sum(axis=2)
    return edges.swapaxes(1, 2).reshape(6, -1)


def _echoes(profile: Pixels, count: int) -> Pixels:
    """How well a profile matches itself at each distance."""
    echoes: Pixels = np.correlate(np.pad(profile, (0, count - 1)), profile)
    return echoes


def _best_distances(echoes: Pixels, least: float, most: float, count: int) -> list[float]:
    """To a fraction of a pixel, since the error adds up along a piece."""
    best = [at for at in peaks(echoes, len(echoes)) if least <= at <= most and echoes[at] > 0][:count]
    slopes = np.diff(echoes)
    return [at - 0.5 + float(slopes[at - 1] / (slopes[at - 1] - slopes[at] + 1e-6)) for at in best]


def _fit(thing: CloseUp, pitch: float) -> FoundPiece | None:
    """Cuts a thing into squares of one size, and takes those that are tiles."""
    body = _sampled(thing.body, pitch)
    top, left = _phase(body, *(_seams(edges, pitch) for edges in thing.edges))
    cover = _cut(body, top, left)
    filled = cover[:, :, WITHIN_RIM, WITHIN_RIM].mean(axis=(2, 3)) > 0.7
    if filled.sum() * SAMPLES**2 <= MIN_SHARE * body.sum():
        return None
    squares, solid = (_cut(_sampled(values, pitch), top, left) for values in (thing.pixels, thing.solid))
    ink = solid[:, :, FACE, FACE].mean(axis=(2, 3))
    filled &= ~_holes(ink)
    if filled.sum() > 1:
        # A label is neither solid nor like the rest.
        alike = _likeness(squares[filled])
        is_solid = solid[filled][:, WITHIN_RIM, WITHIN_RIM].mean(axis=(1, 2)) > 0.95
        filled[filled] = is_solid | (alike > 0.6 * alike.max())
    share = float(cover[filled].sum() / body.sum())
    if share < MIN_SHARE or (not thing.faint and _is_print(ink[filled], cover[filled])):
        return None
    tiles = squares[filled]
    likeness = float(_likeness(tiles).mean()) if len(tiles) > 1 else _squareness(tiles[0], cover[filled])
    rows, cols = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
    shape = filled[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    if likeness < MIN_LIKENESS or shape.shape != (len(rows), len(cols)) or max(shape.shape) > MAX_SPAN:
        return None
    tile = pitch * (thing.patch.right - thing.patch.left) / thing.body.shape[1]
    x = thing.patch.left + (left / SAMPLES + int(cols[0]) - 1) * tile
    y = thing.patch.top + (top / SAMPLES + int(rows[0]) - 1) * tile
    return FoundPiece(
        drawing='/'.join(''.join('#' if square else '.' for square in row) for row in shape),
        outline=Box(x, y, x + len(cols) * tile, y + len(rows) * tile),
        pitch=tile,
        weight=likeness**2 * math.sqrt(len(tiles)) * share,
    )


def _sampled(values: Pixels | Mask, pitch: float) -> Pixels:
    """With `SAMPLES` to a tile, in whole tiles, from one tile before the corner."""
    counts = ((math.ceil(length / pitch) + 3) * SAMPLES for length in values.shape[:2])
    ys, xs = ((((np.arange(count) + 0.5) / SAMPLES - 1) * pitch).astype(int) for count in counts)
    return values.take(ys, axis=0, mode='clip').take(xs, axis=1, mode='clip').astype(np.float32)


def _cut(samples: Pixels, top: int, left: int) -> Pixels:
    """By row and column of squares, and then by row and column within the square."""
    inside = samples[top : top - SAMPLES, left : left - SAMPLES]
    return inside.reshape(len(inside) // SAMPLES, SAMPLES, -1, SAMPLES, *samples.shape[2:]).swapaxes(1, 2)


def _seams(edges: Pixels, pitch: float) -> Pixels:
    """How much edge there is at each place within a square, over all the squares."""
    cuts = np.arange(math.ceil(edges.shape[1] / pitch + 1) * SAMPLES) * pitch / SAMPLES
    strength = np.interp(cuts - 0.5, np.arange(edges.shape[1]), edges.sum(axis=0), left=0, right=0)
    folded = strength.reshape(-1, SAMPLES).sum(axis=0)
    seams: Pixels = folded + np.roll(folded, 1) + np.roll(folded, -1)
    return seams


def _phase(body: Pixels, down: Pixels, across: Pixels) -> tuple[int, int]:
    """Where to begin cutting, so that each square is full or empty, and the cuts follow the seams and not a shadow."""
    sums = np.pad(body, ((1, 0), (1, 0))).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
    strips = sums[SAMPLES:] - sums[:-SAMPLES]
    cover = (strips[:, SAMPLES:] - strips[:, :-SAMPLES]) / SAMPLES**2
    fit = (cover**3).reshape(len(cover) // SAMPLES, SAMPLES, -1, SAMPLES).sum(axis=(0, 2))
    top, left = divmod(int((fit * np.outer(down, across)).argmax()), SAMPLES)
    return top, left


def _likeness(tiles: Pixels) -> Pixels:
    """How like the others each tile is: in light and shade, or in where it departs from a colour of its own."""
    colours = np.median(tiles[:, WITHIN_RIM, WITHIN_RIM], axis=(1, 2), keepdims=True)
    ways = []
    for look in (tiles, np.minimum(contrast(tiles - colours), OTHER_COLOUR)):
        # A thin seam may fall at either end of a square, so the ends are blended.
        soft = (look + np.roll(look, 1, axis=1)) / 2
        soft = (soft + np.roll(soft, 1, axis=2)) / 2
        # Across and down are judged apart, or any plain bar would pass for a row of tiles.
        ways.append([_correlation(soft - soft.mean(axis=axis, keepdims=True)) for axis in (1, 2)])
    likeness: Pixels = np.min(ways, axis=1).max(axis=0)
    return likeness


def _correlation(tiles: Pixels) -> Pixels:
    """How well each tile follows the others, on average. Flat patches count as unlike."""
    shade = tiles.reshape(len(tiles), -1)
    shade /= np.sqrt((shade**2).sum(axis=1, keepdims=True) + 4 * shade.shape[1])
    pairs = shade @ shade.T
    mean: Pixels = (pairs.sum(axis=1) - pairs.diagonal()) / (len(tiles) - 1)
    return mean


def _holes(ink: Pixels) -> Mask:
    """Bare squares between four solid ones. Their neighbours' outlines can make them look like tiles."""
    solid = np.pad(ink > SOLID, 1)
    holes: Mask = (ink < 0.5) & solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    return holes


def _is_print(ink: Pixels, cover: Pixels) -> bool:
    """Noughts are alike too. But a tile is solid, or else it is a square outline with nothing in it."""
    usual = np.median(ink)
    return not (usual > SOLID or (usual < BARE and _has_corners(cover)))


def _squareness(tile: Pixels, cover: Pixels) -> float:
    """A lone tile has nothing to be like. It passes if it is plain and has corners, as no letter does."""
    face = tile[FACE, FACE]
    plain = np.quantile(contrast(face - median_colour(face)), 0.65) < 2 * MIN_CONTRAST
    return MIN_LIKENESS if plain and _has_corners(cover) else 0


def _has_corners(cover: Pixels) -> bool:
    return bool(cover[:, WITHIN_GAP, WITHIN_GAP].mean() > 0.96)
