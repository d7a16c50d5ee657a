"""The styles keep to their layers, tokens and folders, and work in the oldest browsers, which no test can run."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest
import tinycss2
from tinycss2.color4 import parse_color

from tests.support.old_browsers import problems
from ui.server.http import assets

UI = Path(__file__).parents[2] / 'ui'
TOKENS = UI / 'shell/tokens.css'
# The layers of the folders that others build on. Any other folder is a feature.
LAYERS = {
    'shell': {'base', 'controls', 'shell', 'motion'},
    'today': {'shell'},
    'play': {'play'},
    'leaderboard': {'play'},
    'blocks': {'games'},
    'word_play': {'games'},
}


@pytest.mark.parametrize('path', sorted(UI.rglob('*.css')), ids=lambda path: path.name)
def test_safari_16_4_and_chrome_111_can_use_every_rule(path):
    assert problems(path.read_text()) == []


def test_no_has_selector_looks_at_what_a_drag_changes():
    """Chromium then restyles every element that has any `:has()` rule, on every page, as the ghost moves."""
    watching = re.compile(r':has\([^{]*\[data-(ghost|clears|held|landed|burst|filled)')
    assert [path.name for path in UI.rglob('*.css') if watching.search(path.read_text())] == []


def test_no_has_selector_searches_a_whole_game_or_restyles_one():
    """Chromium pools what `:has()` rules affect, so one `*` or bare `:first-child` restyles all at every move."""
    searching = re.compile(r'\.(frame|blocks|play|party-race):has\((?!>)')
    restyling = re.compile(r':has\(.*\) (.*\*.*|(.* )?:(?!is\()[\w-]+(\S*) ?)[,{]$', re.MULTILINE)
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
    theme = TOKENS.read_text()
    blocks = re.findall(r'\{\s*color-scheme: [\w ]+;([^}]*)\}', theme)
    light, chosen, system = (dict(re.findall(r'(--[\w-]+): ([^;]+);', block)) for block in blocks)
    assert chosen == system
    assert chosen.keys() == light.keys()


def nodes(css):
    """Every rule and declaration, however deep."""
    for node in tinycss2.parse_blocks_contents(css, True, True):
        yield node
        if getattr(node, 'content', None):
            yield from nodes(node.content)


def raw_colours(css):
    def search(tokens):
        for token in tokens:
            if token.type in {'hash', 'ident', 'function'} and parse_color(token) is not None:
                yield token.serialize()
            yield from search(getattr(token, 'arguments', []))

    found = [colour for node in nodes(css) if node.type == 'declaration' for colour in search(node.value)]
    return [colour for colour in found if colour not in {'transparent', 'currentColor'}]


def physical_sides(css):
    """What would not mirror. `left` itself is allowed: it centres things, and places them on a board."""
    for node in nodes(css):
        if node.type == 'declaration':
            parts = [token.serialize() for token in node.value if token.type != 'whitespace']
            is_lopsided = node.name in {'margin', 'padding', 'inset'} and len(parts) == 4 and parts[1] != parts[3]
            if is_lopsided or re.search(r'-(left|right)\b|^right$', node.name) or {'left', 'right'} & set(parts):
                yield node.name


def styled_classes(path):
    """Ours, that is: not NiceGUI's, and not the icons, whose names are put together in Python."""
    selectors = ' '.join(
        tinycss2.serialize(node.prelude) for node in nodes(path.read_text()) if node.type == 'qualified-rule'
    )
    return set(re.findall(r'\.(?!nicegui-|hidden\b|icon-|selected\b)([a-z][\w-]*)', selectors))


@pytest.fixture(scope='module')
def users():
    """The folders that use each class: as a word in a string of such words, or in markup."""
    folders = defaultdict(set)
    for path in [*UI.glob('*/*.py'), *UI.glob('*/*.js')]:
        source = path.read_text()
        lists = [
            ' '.join(match) for match in re.findall(r'class(?:Name: |Name = |=)(?:["\']([\w -]+)|([\w-]+))', source)
        ]
        if path.suffix == '.py':
            values = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
            lists += [value for value in values if isinstance(value, str) and re.fullmatch(r'[a-z\d -]+', value)]
        for name in ' '.join(lists).split():
            folders[name].add(path.parent.name)
    return folders


def test_every_file_is_served_and_all_its_rules_are_in_its_folders_layer():
    assert assets.style_files() == sorted(UI.rglob('*.css'))
    for path in assets.style_files():
        rules = tinycss2.parse_stylesheet(path.read_text(), True, True)
        unlayered = ['supports'] if path.name == 'loading.css' else []  # for browsers that are too old to read a layer
        assert [getattr(rule, 'at_keyword', None) for rule in rules] == ['layer', *unlayered], path
        layer = tinycss2.serialize(rules[0].prelude).strip()
        assert layer in assets.LAYERS, path
        assert layer.removeprefix('eightfold.') in LAYERS.get(path.parent.name, {'features'}), path


def test_the_order_of_the_layers_comes_before_any_of_them():
    first = tinycss2.parse_stylesheet(assets.styles().decode(), True, True)[0]
    assert tuple(re.findall(r'[\w.]+', tinycss2.serialize(first.prelude))) == assets.LAYERS


def test_only_the_tokens_hold_a_raw_colour():
    assert [path for path in assets.style_files() if raw_colours(path.read_text())] == [TOKENS]


def test_every_token_is_used():
    sheet = assets.styles().decode()
    assert set(re.findall(r'(--[\w-]+):', TOKENS.read_text())) - set(re.findall(r'var\((--[\w-]+)', sheet)) == set()


def test_nothing_is_tied_to_the_left_or_the_right():
    assert [(path.name, name) for path in assets.style_files() for name in physical_sides(path.read_text())] == []


def test_the_checks_find_colours_and_sides():
    css = '@layer a { #b { color: red; border: 0 solid #fff; background: linear-gradient(rgb(0 0 0), var(--c)) } }'
    assert raw_colours(css) == ['red', '#fff', 'rgb(0 0 0)']
    css = 'a { margin-left: 0; padding: 0 1px 0 2px; inset: 0 1px 2px 1px; text-align: right }'
    assert list(physical_sides(css)) == ['margin-left', 'padding', 'text-align']


def test_no_rule_is_for_a_class_that_nothing_has(users):
    styled = set().union(*map(styled_classes, assets.style_files()))
    assert {name for name in styled if not users[name]} <= {'ltr'}  # which is there for any page that needs it


def test_a_class_that_one_feature_uses_is_styled_only_in_its_folder(users):
    """A folder may style the classes of a layer below it. The tokens name whatever is drawn as a tile."""

    def height(folder):
        return min(assets.LAYERS.index(f'eightfold.{layer}') for layer in LAYERS.get(folder, {'features'}))

    strays = [
        (str(path.relative_to(UI)), name)
        for path in assets.style_files()
        for name in styled_classes(path) - ({'mini', 'lesson-row'} if path == TOKENS else set())
        if len(users[name]) == 1
        for user in users[name] - {path.parent.name}
        if height(user) >= height(path.parent.name)
    ]
    assert strays == []
