"""Each theme of the blocks can be seen and read, by day and by night."""

import gzip
import re
from itertools import combinations
from math import dist
from typing import get_args

import pytest

from ui.server.http import assets
from ui.shell.menu import BLOCK_THEMES
from ui.shell.preferences import Preferences

TOKENS = (assets.FOLDER.parent / 'shell/tokens.css').read_text()
RULES = re.findall(r'  :root(?:\[data-blocks="(\w+)"\])? \{(\s*--well-by-day[^}]*)\}', TOKENS)
THEMES = {name or 'candy': dict(re.findall(r'--([\w-]+): (#\w+);', body)) for name, body in RULES}
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
BLINDNESS = {
    'protanopia': ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    'deuteranopia': ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    'tritanopia': ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def linear(colour):
    parts = (part / 255 for part in bytes.fromhex(colour[1:]))
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]


def contrast(one, other):
    dark, light = sorted(0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in map(linear, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def nearest_pair(theme):
    """The least distance between two of its colours, in gamma-encoded RGB, under any of the blindnesses."""

    def seen(colour, matrix):
        mixed = (sum(weight * part for weight, part in zip(row, linear(colour), strict=True)) for row in matrix)
        return [min(max(part, 0), 1) ** (1 / 2.2) for part in mixed]

    colours = [theme[f'c{number}'] for number in range(7)]
    pairs = list(combinations(colours, 2))
    return min(dist(seen(one, eye), seen(other, eye)) for eye in BLINDNESS.values() for one, other in pairs)


def test_the_menu_the_cookie_and_the_styles_have_the_same_themes():
    assert set(THEMES) == set(BLOCK_THEMES) == set(get_args(Preferences.model_fields['blocks'].annotation))


@pytest.mark.parametrize('name', THEMES)
def test_a_block_stands_out_from_the_board_and_its_letter_from_the_block(name):
    theme, letter = THEMES[name], re.search(r'--on-tile: (#\w+)', TOKENS)[1]
    for colour in (theme[f'c{number}'] for number in range(7)):
        assert min(contrast(colour, theme['hole-by-day']), contrast(colour, theme['hole-by-night'])) >= 3, colour
        assert contrast(colour, letter) >= 4.5, colour


def test_only_the_colour_blind_theme_keeps_every_pair_apart():
    assert [name for name, theme in THEMES.items() if nearest_pair(theme) >= 0.17] == ['clear']


def test_the_themes_cost_a_cold_load_little():
    assert len(gzip.compress(''.join(body for _, body in RULES).encode())) < 2000
