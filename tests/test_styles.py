"""The styles work in the oldest supported browsers, which no test can run."""

import re
from pathlib import Path

import pytest

from tests.support.old_browsers import problems

UI = Path(__file__).parents[1] / 'ui'


@pytest.mark.parametrize('path', sorted(UI.rglob('*.css')), ids=lambda path: path.name)
def test_safari_16_4_and_chrome_111_can_use_every_rule(path):
    assert problems(path.read_text()) == []


def test_no_has_selector_looks_at_what_a_drag_changes():
    """Chromium then restyles every element that has any `:has()` rule, on every page, as the ghost moves."""
    watching = re.compile(r':has\([^{]*\[data-(ghost|clears|held|landed|burst|filled)')
    assert [path.name for path in UI.rglob('*.css') if watching.search(path.read_text())] == []


def test_no_has_selector_searches_a_whole_game_or_restyles_one():
    """Chromium pools what all `:has()` rules affect, so one `*` would restyle every square at every move."""
    searching = re.compile(r'\.(frame|blocks|play|party-race):has\((?!>)')
    restyling = re.compile(r':has\(.*\) .*\*.*[,{]$', re.MULTILINE)
    for pattern in (searching, restyling):
        assert [path.name for path in UI.rglob('*.css') if pattern.search(path.read_text())] == []


def test_no_style_in_python_or_the_script_uses_light_dark():
    sources = [path for pattern in ('*.py', '*.js', '*.svg') for path in UI.rglob(pattern)]
    assert [path.name for path in sources if 'light-dark(' in path.read_text()] == []


@pytest.mark.parametrize(
    ('css', 'found'),
    [
        ('a { --ink: #000; --ink: light-dark(#000, #fff) }', 'light-dark()'),
        ('a { color: red; color: light-dark(var(--a), #fff) }', 'light-dark()'),
        ('a { b { color: red } }', 'a nested rule'),
        ('a { @media (hover: hover) { color: red } }', 'a nested rule'),
        ('@media (hover: hover) { a { mask: none } }', 'mask'),
        ('a { user-select: none }', 'user-select'),
        ('a { colour: red }', 'colour'),
        ('a { grid-template-rows: subgrid }', 'grid-template-rows: subgrid'),
        ('a { content: "*" / "star" }', 'alternative text in content'),
        ('a { color: rgb(from red r g b) }', 'a relative colour'),
        ('a { width: calc(1px + round(2px, 1px)) }', 'round()'),
        ('a { width: 2cap }', 'the unit cap'),
        ('a:is(:popover-open) { color: red }', ':popover-open'),
        ('@starting-style { a { color: red } }', '@starting-style'),
        ('@media (scripting: none) { a { color: red } }', 'scripting'),
    ],
)
def test_the_check_finds_what_is_too_new(css, found):
    assert problems(css) == [f'line 1: {found}']


@pytest.mark.parametrize(
    'css',
    [
        '@supports (color: light-dark(red, red)) { a { color: light-dark(#000, #fff) } }',
        'a { -webkit-mask: var(--icon); mask: var(--icon) }',
        'a { justify-content: start; justify-content: safe center }',
        'a:has(b) { height: 100dvh; color: color-mix(in srgb, red, blue) }',
    ],
)
def test_the_check_accepts_a_fallback(css):
    assert problems(css) == []


def test_the_chosen_and_the_systems_dark_theme_are_the_same_and_complete():
    theme = (UI / 'assets/styles/1-theme.css').read_text()
    blocks = re.findall(r'\{\s*color-scheme: [\w ]+;([^}]*)\}', theme)
    light, chosen, system = (dict(re.findall(r'(--[\w-]+): ([^;]+);', block)) for block in blocks)
    assert chosen == system
    assert chosen.keys() == light.keys()
