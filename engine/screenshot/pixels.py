"""Small operations on arrays of pixels. Colours are red, green and blue from 0 to 255, in the last axis."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.float32]
Mask = NDArray[np.bool_]


class Box(NamedTuple):
    """A rectangle in a picture, in pixels."""

    left: float
    top: float
    right: float
    bottom: float


def resample(picture: Image.Image, box: Box, width: int, height: int) -> Pixels:
    """The part of a box that is inside the picture, at a new size."""
    inside = clip(box, picture)
    return np.asarray(picture.resize((width, height), Image.Resampling.BILINEAR, inside), dtype=np.float32)


def clip(box: Box, picture: Image.Image) -> Box:
    return Box(max(box.left, 0), max(box.top, 0), min(box.right, picture.width), min(box.bottom, picture.height))


def contrast(difference: Pixels) -> Pixels:
    """The size of a difference of colours: that of the channel which differs most."""
    size = np.abs(difference)
    largest: Pixels = np.maximum(np.maximum(size[..., 0], size[..., 1]), size[..., 2])
    return largest


def median_colour(pixels: Pixels) -> Pixels:
    colour: Pixels = np.median(pixels.reshape(-1, 3), axis=0)
    return colour


def blur(values: Pixels, reach: int, axis: int) -> Pixels:
    """The mean of each value and its neighbours along one axis, up to `reach` away."""
    lines = np.moveaxis(values, axis, 0)
    padded = np.concatenate([lines[:1]] * reach + [lines] + [lines[-1:]] * reach)
    total = padded[: len(lines)].copy()
    for shift in range(1, 2 * reach + 1):
        total += padded[shift : shift + len(lines)]
    total /= 2 * reach + 1
    return np.moveaxis(total, 0, axis)


def peaks(scores: NDArray[np.floating], count: int) -> list[int]:
    """The places of the highest local maxima."""
    padded = np.pad(scores, 2, constant_values=-np.inf)
    places = np.flatnonzero(scores >= np.lib.stride_tricks.sliding_window_view(padded, 5).max(axis=1))
    return [int(place) for place in places[np.argsort(-scores[places])[:count]]]


def grow(mask: Mask, reach: int) -> Mask:
    """A mask, thickened on every side."""
    return blur(blur(mask.astype(np.float32), reach, 0), reach, 1) > 0


def label(mask: Mask) -> NDArray[np.intp]:
    """Gives each connected region of a mask a number of its own, from 1. Elsewhere it is 0."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts).reshape(mask.shape) * mask
    # Two runs in neighbouring rows that touch do so at the start of one of them.
    touching = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])
    parents = list(range(int(starts.sum()) + 1))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = run = parents[parents[run]]
        return run

    for upper, lower in zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True):
        parents[root(lower)] = root(upper)
    _, numbers = np.unique([root(run) for run in range(len(parents))], return_inverse=True)
    labels: NDArray[np.intp] = numbers[runs]
    return labels
