"""Draws screenshots of block puzzles that do not exist, so that the reader meets themes it was not made for."""

import colorsys
import random
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from engine.blocks import COMMON_SHAPES

TILES = ('bevel', 'flat', 'round', 'outline')
KINDS = ('small', 'many-coloured', 'labelled')
UNTUNED_TILES = ('glossy', 'faceted')  # keep these out of any tuning, so that the benchmark has styles to hold out
FINE = 2  # drawn larger and then shrunk, for soft edges


def mix(colour, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))


def hsv(hue, saturation, value):
    return tuple(round(255 * level) for level in colorsys.hsv_to_rgb(hue % 1, saturation, value))


@dataclass
class Scene:
    """A position, and how a game might show it."""

    board: list
    tray: list  # three drawings, with None for a piece that has been played
    tile: str = 'bevel'
    ground: tuple = (60, 110, 120)
    hole: tuple = (24, 44, 52)
    line: tuple = (14, 30, 36)
    colours: tuple = ((230, 90, 70), (240, 200, 70), (120, 200, 90))
    tray_scale: float = 0.45
    shadow: bool = True
    sideways: bool = False
    width: int = 540
    zoom: float = 1  # a tablet leaves more room around the game
    motley: bool = False  # a colour for each square of a piece
    gap: float = 0  # more room between a piece's tiles. This and the next two are in tiles.
    shadow_fall: float = 0.15
    shadow_blur: float = 0
    shadow_depth: float = 0.25
    cards: bool = False  # one under each piece
    labels: str = ''  # a letter for each piece, which touches it
    label_side: str = 'above'
    label_size: float = 1  # in tiles
    hollow: bool = False  # the pieces are only outlines
    boxes: str = ''  # how 3×3 boxes show: 'shaded' in turn, or 'ruled'

    @classmethod
    def of_kind(cls, kind, seed, tiles=None):
        """A scene at random, whose pieces are of one of the `KINDS`."""
        dice, scene = random.Random(f'{kind} {seed}'), cls.at_random(seed)
        if dice.random() < 0.4:
            scene = replace(scene, ground=mix(scene.ground, (0, 0, 0), 0.6)) if sum(scene.hole) < 400 else scene
        if kind == 'small':
            return replace(
                scene,
                tile=dice.choice(tiles or (*TILES, 'bead', 'gem')),
                tray_scale=dice.uniform(0.14, 0.3),
                gap=dice.choice([0, 0.05, 0.12]),
                cards=dice.random() < 0.5,
                motley=dice.random() < 0.2,
                zoom=dice.choice([1, 0.6]),
                width=dice.choice([900, 1100]),
            )
        if kind == 'many-coloured':
            hue = dice.random()
            return replace(
                scene,
                tile=dice.choice(tiles or (*TILES, 'gem', 'gem')),
                colours=tuple(hsv(hue + n / 6, dice.uniform(0.55, 0.85), dice.uniform(0.75, 1)) for n in range(6)),
                motley=True,
                shadow=True,
                shadow_fall=dice.uniform(0.1, 0.35),
                shadow_blur=dice.choice([0, 0, 0.1]),
                shadow_depth=dice.uniform(0.3, 0.85),
            )
        return replace(
            scene,
            tile=dice.choice(tiles or ('inked', 'inked', 'outline')),
            hollow=dice.random() < 0.3,
            tray_scale=dice.uniform(0.28, 0.42),
            shadow=False,
            sideways=True,
            labels=dice.choice(['ABC', 'ERT', '123', 'QWE']),
            label_side=dice.choice(['above', 'left', 'below', 'corner']),
            label_size=dice.uniform(0.7, 1.4),
            width=dice.choice([540, 750]),
        )

    @classmethod
    def at_random(cls, seed):
        dice = random.Random(seed)
        hue, light = dice.random(), dice.random() < 0.4
        hole = (
            hsv(hue, dice.uniform(0, 0.2), 0.86)
            if light
            else hsv(hue, dice.uniform(0.1, 0.7), dice.uniform(0.15, 0.35))
        )
        ground = (
            hsv(hue, dice.uniform(0, 0.15), 0.98)
            if light
            else hsv(hue, dice.uniform(0.1, 0.6), dice.uniform(0.4, 0.55))
        )
        count = dice.choice([1, 3, 7])
        tray = [shape.drawing for shape in dice.choices(list(COMMON_SHAPES.values()), k=3)]
        for slot in dice.sample(range(3), dice.choice([0, 0, 0, 1, 2])):
            tray[slot] = None
        return cls(
            board=random_board(dice, dice.choice([0, 0.1, 0.3, 0.5, 0.7, 0.85])),
            tray=tray,
            tile=dice.choice(TILES),
            ground=ground,
            hole=hole,
            line=mix(hole, dice.choice([(0, 0, 0), (255, 255, 255)]), dice.uniform(0.25, 0.5)),
            colours=tuple(hsv(dice.random(), dice.uniform(0.5, 0.85), dice.uniform(0.75, 1)) for _ in range(count)),
            tray_scale=dice.uniform(0.33, 0.5),
            shadow=dice.random() < 0.5,
            sideways=dice.random() < 0.25,
            width=dice.choice([400, 540, 750]),
        )

    @classmethod
    def of_size(cls, size, seed):
        """A scene at random on a larger board, which has boxes if they tile it."""
        dice, scene = random.Random(f'{size} {seed}'), cls.at_random(seed)
        board = random_board(dice, dice.choice([0, 0.1, 0.3, 0.5, 0.7]), size)
        if dice.random() < 0.4:  # with nothing along two of its edges, where it looks most like a smaller board
            board = [*(f'{row[:8]:.<{size}}' for row in board[:8]), *['.' * size] * (size - 8)]
        if dice.random() < 0.3:  # with no frame, as in 1010!
            scene = replace(scene, line=scene.ground)
        return replace(scene, board=board, zoom=8 / size, boxes='' if size % 3 else dice.choice(['shaded', 'ruled']))

    @property
    def pieces(self):
        return tuple(filter(None, self.tray))

    @property
    def pitch(self):
        return self.width * 0.11 * self.zoom

    def corner(self, row, col):
        """Where a square begins, in the finished picture."""
        left, top = (0.6, 0.06) if self.sideways else (0.06, 0.45)
        return self.width * left + col * self.pitch, self.width * top + row * self.pitch

    def draw(self):
        size = (self.width * 2, self.width) if self.sideways else (self.width, self.width * 2)
        shading = Image.linear_gradient('L').resize((size[0] * FINE, size[1] * FINE))
        darker = Image.new('RGB', shading.size, mix(self.ground, (0, 0, 0), 0.12))
        picture = Image.composite(darker, Image.new('RGB', shading.size, self.ground), shading)
        pen, pitch, dice = ImageDraw.Draw(picture), self.pitch * FINE, random.Random(0)
        left, top = (FINE * at for at in self.corner(0, 0))
        rows, cols = len(self.board), len(self.board[0])
        self.draw_board(pen, left, top, dice)
        for slot, drawing in enumerate(self.tray):
            along = (slot + 0.5) * 8 / 3
            across, down = (cols + 2.2, along) if self.sideways else (along, rows + 2.2)
            x, y, half = left + across * pitch, top + down * pitch, 1.2 * pitch
            if self.cards:
                pen.rounded_rectangle((x - half, y - half, x + half, y + half), 0.2 * pitch, self.hole)
            if drawing:
                self.draw_piece(picture, drawing, x, y, dice.choice(self.colours), self.labels[slot : slot + 1])
        font = ImageFont.load_default(pitch)
        pen.text((pitch * 1.2, pitch * 1.5), '11800', self.colours[0], font)
        if not self.sideways:  # an advertisement
            pen.rectangle((left, top + 12.6 * pitch, left + 8 * pitch, top + 13.7 * pitch), (250, 250, 250))
            pen.text((left + 9, top + 12.6 * pitch), 'INSTALL 1000', (20, 20, 20), font)
        return picture.reduce(FINE)

    def draw_board(self, pen, left, top, dice=None):
        pitch, dice = self.pitch * FINE, dice or random.Random(0)
        rows, cols = len(self.board), len(self.board[0])
        pen.rectangle((left - 6, top - 6, left + cols * pitch + 6, top + rows * pitch + 6), self.line)
        for row, marks in enumerate(self.board):
            for col, mark in enumerate(marks):
                x, y = left + col * pitch, top + row * pitch
                is_shaded = self.boxes == 'shaded' and (row // 3 + col // 3) % 2
                hole = mix(self.hole, (128, 128, 128), 0.25) if is_shaded else self.hole
                pen.rectangle((x + 2, y + 2, x + pitch - 2, y + pitch - 2), hole)
                if mark == '#':
                    self._draw_tile(pen, x, y, pitch, dice.choice(self.colours))
        for at in range(0, cols + 1, 3) if self.boxes == 'ruled' else ():
            pen.line((left + at * pitch, top, left + at * pitch, top + rows * pitch), self._ink, 6)
            pen.line((left, top + at * pitch, left + cols * pitch, top + at * pitch), self._ink, 6)

    def draw_piece(self, picture, drawing, x, y, colour, letter=''):
        rows, pitch, pen = drawing.split('/'), self.pitch * FINE * self.tray_scale, ImageDraw.Draw(picture)
        left, top, dice = x - len(rows[0]) * pitch / 2, y - len(rows) * pitch / 2, random.Random(x + y)
        marks = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == '#']
        corners, size = [(left + c * pitch, top + r * pitch) for r, c in marks], pitch * (1 - self.gap)
        if self.shadow:
            self._draw_shadow(picture, corners, size)
        for x, y in corners:
            paint = dice.choice(self.colours) if self.motley else colour
            if self.hollow:
                pen.rectangle((x, y, x + size, y + size), outline=paint, width=round(0.08 * size))
            else:
                self._draw_tile(pen, x, y, size, paint)
        if letter:
            self._draw_label(pen, letter, corners, size)

    def _draw_shadow(self, picture, corners, size):
        left, top = (round(min(places) - size) for places in zip(*corners, strict=True))
        shade = Image.new('L', (round(8 * size), round(8 * size)))
        for x, y in corners:
            x, y = x - left + self.shadow_fall * size, y - top + self.shadow_fall * size
            ImageDraw.Draw(shade).rectangle((x, y, x + size, y + size), round(255 * self.shadow_depth))
        picture.paste('black', (left, top), shade.filter(ImageFilter.GaussianBlur(self.shadow_blur * size)))

    def _draw_label(self, pen, letter, corners, size):
        (x, y), across, down, anchor = {
            'above': (corners[0], 0.5, 0, 'ms'),
            'left': (min(corners), 0.05, 0.5, 'rm'),
            'below': (corners[-1], 0.5, 1, 'mt'),
            'corner': (corners[0], 0.15, 0.15, 'rs'),
        }[self.label_side]
        font = ImageFont.load_default(self.label_size * size)
        pen.text((x + across * size, y + down * size), letter, self._ink, font, anchor, stroke_width=1)

    @property
    def _ink(self):
        return (0, 0, 0) if sum(self.ground) > 250 else (255, 255, 255)

    def _draw_tile(self, pen, x, y, pitch, colour):
        def inset(share):
            return x + share * pitch, y + share * pitch, x + (1 - share) * pitch, y + (1 - share) * pitch

        light, dark = mix(colour, (255, 255, 255), 0.4), mix(colour, (0, 0, 0), 0.35)
        if self.tile == 'bevel':
            left, top, right, bottom = inset(0.02)
            pen.rectangle(inset(0.02), dark)
            pen.polygon([(left, top), (right, top), (left, bottom)], light)
            pen.rectangle(inset(0.15), colour)
        elif self.tile == 'outline':
            pen.rectangle(inset(0), dark)
            pen.rectangle(inset(0.07), colour)
        elif self.tile == 'inked':
            pen.rectangle(inset(0), self._ink)
            pen.rectangle(inset(0.06), colour)
        elif self.tile == 'bead':
            pen.rounded_rectangle(inset(0.04), pitch * 0.35, dark)
            pen.rounded_rectangle(inset(0.14), pitch * 0.25, colour)
        elif self.tile == 'gem':
            left, top, right, bottom = inset(0.03)
            pen.rectangle(inset(0.03), light)
            pen.rectangle(inset(0.08), colour)
            pen.rectangle((left, bottom - 0.14 * pitch, right, bottom), dark)
            pen.ellipse(inset(0.33), light)
        elif self.tile == 'shaded':
            left, top, right, bottom = inset(0)
            pen.rectangle(inset(0), mix(colour, (0, 0, 0), 0.45))
            pen.polygon([(left, top), (right, top), (left, bottom)], mix(colour, (255, 255, 255), 0.2))
            pen.rectangle(inset(0.15), colour)
            pen.polygon([(left, top), (x + pitch / 2, y + pitch / 2), (right, top)], mix(colour, (255, 255, 255), 0.2))
            pen.rectangle(inset(0.36), colour)
        elif self.tile == 'striped':
            pen.rectangle(inset(0.05), colour)
            pen.line(inset(0.12), mix(colour, (255, 255, 255), 0.7), round(0.18 * pitch))
        elif self.tile == 'glossy':
            left, top, right, bottom = inset(0.04)
            for step in range(10):
                band = left, top + step * 0.07 * pitch, right, bottom
                pen.rounded_rectangle(band, pitch * 0.12, mix(light, colour, step / 9))
            pen.ellipse((x + 0.15 * pitch, y + 0.15 * pitch, x + 0.4 * pitch, y + 0.3 * pitch), 'white')
        elif self.tile == 'faceted':
            left, top, right, bottom = inset(0.03)
            middle = x + pitch / 2, y + pitch / 2
            pen.rectangle(inset(0.03), colour)
            pen.polygon([(left, top), (right, top), middle], light)
            pen.polygon([(left, bottom), (right, bottom), middle], dark)
            pen.regular_polygon((middle, 0.25 * pitch), 4, 45, mix(colour, light, 0.5))
        else:
            pen.rounded_rectangle(inset(0.05), pitch * 0.2 if self.tile == 'round' else 0, colour)


def random_board(dice, density, size=8):
    """With a gap in every row and column, as any board has between moves."""
    gaps = dice.sample(range(size), size)
    return [''.join('#' if col != gap and dice.random() < density else '.' for col in range(size)) for gap in gaps]
