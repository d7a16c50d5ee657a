"""Chooses the tray from what stands around the board: up to three pieces in a row or a column, at one scale."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from PIL import Image

from engine.screenshot.grid import GridBox
from engine.screenshot.piece import MAX_SPAN
from engine.screenshot.reading import SIZE
from engine.screenshot.surroundings import Side, Thing, things_at

SLOTS = 3
USUAL_GAP = 4  # squares from the board
MIN_WEIGHT = 0.12
SURE_WEIGHT = 1.0  # two tiles that are all but the same, or more that are much alike
MAX_CANDIDATES = 12
ICON_TILE = 0.24  # in squares of the board. A logo or an icon may be made of tiles smaller than this.


class Tray(NamedTuple):
    """The drawing of each piece, in order, and whether a person should check them."""

    drawings: tuple[str, ...]
    doubtful: bool


class Line(NamedTuple):
    """Pieces that could be the tray."""

    pieces: Sequence[Thing]
    axis: int  # 0 for a column, and 1 for a row
    side: Side
    weight: float

    @property
    def only_dots(self) -> bool:
        return all(piece.drawing == '#' for piece in self.pieces)


def read_tray(picture: Image.Image, grid: GridBox) -> Tray:
    """It has no pieces if there are none in view."""
    seen: dict[Side, list[Thing]] = {}
    best = Line((), 1, Side.BELOW, 0)
    for side in Side:
        seen[side] = things_at(side, picture, grid)
        # A square button looks like a dot, so dots alone are a last resort.
        best = max([best, *_lines(_distinct(seen[side]), side)], key=lambda line: (not line.only_dots, line.weight))
        if len(best.pieces) == SLOTS and not best.only_dots:
            break
    pieces = sorted(best.pieces, key=lambda piece: piece.middle[best.axis])
    things = [thing for at_side in seen.values() for thing in at_side]
    strays = [piece for piece in _distinct(things) if _is_stray(piece, pieces)]
    if strays and len(pieces) < SLOTS:
        pieces = _in_reading_order([*pieces, *(piece for piece in strays if _same_scale(piece, strays[0]))][:SLOTS])
    doubtful = bool(strays) or any(piece.cut_off for piece in pieces) or _may_be_miscounted(best, seen[best.side])
    return Tray(tuple(piece.drawing for piece in pieces), bool(doubtful))


def _distinct(things: list[Thing]) -> list[Thing]:
    """The pieces, the most convincing first. Where readings overlap, the most convincing stands."""
    kept: list[Thing] = []
    for piece in sorted(things, key=lambda piece: -piece.weight):
        if piece.weight >= MIN_WEIGHT and not any(piece.overlaps(other) for other in kept):
            kept.append(piece)
    return sorted(kept, key=lambda piece: -piece.weight * _nearness(piece))


def _lines(pieces: list[Thing], side: Side) -> Iterator[Line]:
    """Each set of pieces that share a scale and a line. That leaves out buttons and advertisements."""
    for count in range(1, SLOTS + 1):
        for group in combinations(pieces[:MAX_CANDIDATES], count):
            for axis in (0, 1):
                if all(_same_scale(*pair) and _in_line(*pair, axis) for pair in combinations(group, 2)):
                    line = Line(group, axis, side, _weigh(group, side, axis))
                    if line.weight and not _could_be_buttons(line):
                        yield line


def _weigh(pieces: Sequence[Thing], side: Side, axis: int) -> float:
    """How convincing a line is, or 0 if it is no tray."""
    share = 0.5 if side is Side.ABOVE else 1  # the score is there, and a row of equal digits is like a bar
    if axis == side.axis:
        weights = [piece.weight * _nearness(piece) for piece in pieces]
        return share * sum(weights) if min(weights) >= MIN_WEIGHT else 0
    # A line that leads away from the board ends far from it, so only its first piece need be near.
    weight = sum(piece.weight for piece in pieces) * max(map(_nearness, pieces))
    faces_board = all(-1 < piece.middle[side.axis] < SIZE + 1 for piece in pieces)
    return share * weight if weight >= MIN_WEIGHT and faces_board and all(piece.at_home for piece in pieces) else 0


def _nearness(thing: Thing) -> float:
    """Advertisements lie further off than trays do."""
    return 1 / (1 + (thing.gap / USUAL_GAP) ** 6)


def _same_scale(one: Thing, other: Thing) -> bool:
    return max(one.pitch, other.pitch) < 1.35 * min(one.pitch, other.pitch)


def _in_line(piece: Thing, other: Thing, axis: int) -> bool:
    return abs(piece.middle[1 - axis] - other.middle[1 - axis]) < 2.2 * piece.pitch


def _could_be_buttons(line: Line) -> bool:
    """Dots alone, or one piece of an icon's size, count only if they fill the tray or stand where trays usually are."""
    lone_icon = len(line.pieces) == 1 and line.pieces[0].pitch < ICON_TILE
    overhang = 0 if lone_icon else 1  # a page's heading may run just above the board
    facing = all(-overhang < piece.middle[line.side.axis] < SIZE + overhang for piece in line.pieces)
    likely = facing and (len(line.pieces) == SLOTS or line.side in (Side.BELOW, Side.RIGHT))
    return (line.only_dots or lone_icon) and not likely


def _is_stray(piece: Thing, tray: Sequence[Thing]) -> bool:
    """Whether it is surely a piece of this game, and yet not in the line."""
    fits = all(_same_scale(piece, other) and not piece.overlaps(other) for other in tray)
    return piece.at_home and piece.weight >= SURE_WEIGHT and fits and (bool(tray) or piece.pitch >= ICON_TILE)


def _in_reading_order(pieces: list[Thing]) -> list[Thing]:
    def row(piece: Thing) -> float:
        return min(other.middle[0] for other in pieces if _in_line(piece, other, axis=1))

    return sorted(pieces, key=lambda piece: (row(piece), piece.middle[1]))


def _may_be_miscounted(line: Line, things: list[Thing]) -> bool:
    """Whether a tray that is not full has something unread in its line, or may have taken a button for a dot."""
    if not 0 < len(line.pieces) < SLOTS:
        return False
    if line.axis != line.side.axis and len(line.pieces) > 1 and any(piece.drawing == '#' for piece in line.pieces):
        return True
    first = line.pieces[0]
    axes = (0, 1) if len(line.pieces) == 1 else (line.axis,)
    return any(
        not thing.drawing
        and thing.at_home
        and thing.gap < first.gap + 2 * USUAL_GAP
        and first.pitch < min(thing.size) <= max(thing.size) < (MAX_SPAN + 1) * first.pitch
        and any(_in_line(first, thing, axis) for axis in axes)
        and not any(thing.overlaps(piece) for piece in line.pieces)
        for thing in things
    )
