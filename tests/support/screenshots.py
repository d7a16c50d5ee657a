"""Draws screenshots of block puzzles that do not exist, so that the reader meets themes it was not made for."""

import colorsys
import random
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from engine.blocks import COMMON_SHAPES

TILES = ('bevel', 'flat', 'round', 'outline')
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

    @property
    def pieces(self):
        return tuple(filter(None, self.tray))

    @property
    def pitch(self):
        return self.width * 0.11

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
            if drawing:
                self.draw_piece(pen, drawing, left + across * pitch, top + down * pitch, dice.choice(self.colours))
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
                pen.rectangle((x + 2, y + 2, x + pitch - 2, y + pitch - 2), self.hole)
                if mark == '#':
                    self._draw_tile(pen, x, y, pitch, dice.choice(self.colours))

    def draw_piece(self, pen, drawing, x, y, colour):
        rows, pitch = drawing.split('/'), self.pitch * FINE * self.tray_scale
        left, top = x - len(rows[0]) * pitch / 2, y - len(rows) * pitch / 2
        marks = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == '#']
        corners = [(left + c * pitch, top + r * pitch) for r, c in marks]
        for x, y in corners if self.shadow else []:
            shade = mix(self.ground, (0, 0, 0), 0.25)
            pen.rectangle((x + 0.15 * pitch, y + 0.15 * pitch, x + 1.15 * pitch, y + 1.15 * pitch), shade)
        for x, y in corners:
            self._draw_tile(pen, x, y, pitch, colour)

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
        else:
            pen.rounded_rectangle(inset(0.05), pitch * 0.2 if self.tile == 'round' else 0, colour)


def random_board(dice, density):
    """With a gap in every row and column, as any board has between moves."""
    gaps = dice.sample(range(8), 8)
    return [''.join('#' if col != gap and dice.random() < density else '.' for col in range(8)) for gap in gaps]
