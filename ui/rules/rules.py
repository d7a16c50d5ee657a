"""How to play. Its numbers and pictures come from the engine, so they cannot drift from the game.

Nothing on the page changes, so each list and table is one element of markup, not one for each line or cell.
"""

from collections.abc import Collection, Iterable, Sequence
from html import escape

from nicegui import html, ui

from engine.blocks import COMMON_SHAPES, RULE_SETS, SHAPES, RuleSet, Shape
from engine.blocks.deal import COLOURS
from engine.runs.daily import MEDALS
from ui import paths
from ui.blocks.pictures import piece_markup, shape_name
from ui.language import ENGLISH
from ui.rules.guide import guide
from ui.shell.widgets import named
from ui.words.lesson import HOW_TO_PLAY

PLAY = (
    'Pieces come three at a time. Put each on empty squares, in any order. They never turn.',
    'A full row or column clears. Clear with one piece after another, and the combo multiplies your points.',
    'A grey piece has nowhere to go, until a clear makes room. The run ends when nothing in the tray fits.',
)
CONTROLS = (
    ('Drag', 'Lift a piece from the tray. The ghost shows where it lands, and lines that would clear light up.'),
    ('Tap', 'Tap a piece, then a square. The square of the piece with the dot lands where you tap.'),
    ('Keys', '1, 2 or 3 selects, the arrows move, Enter or Space places, and Escape cancels.'),
)
_MEDALS = ', '.join(f'{medal.name} at {medal.score:,}' for medal in MEDALS)
WAYS = (
    (
        'Daily',
        paths.HOME,
        f'The same pieces for everyone, new at midnight UTC. Your first run is ranked, and can win a medal: {_MEDALS}.',
    ),
    ('Free play', paths.FREE, 'Any rule set, with hints if you want them. Share a finished run as a challenge.'),
    (
        'Party',
        paths.PARTIES,
        'Race your friends on the same pieces, against the clock. If you get stuck, you keep your points and '
        'start on an empty board.',
    ),
    ('Drills', paths.DRILLS, 'One board, three pieces and one goal. Only your first try moves your rating.'),
    (
        'Solver',
        paths.SOLVER,
        'Stuck in another block game? Paint the position or give it a screenshot, and get a plan.',
    ),
)
WORD_KEYS = 'By keyboard, N selects the next loose block, Tab reaches any block, and Delete sends one back.'
KEPT = (
    'Every move is saved on the server that you are playing on, under a cookie in this browser. There is no account.',
    'Your best under each rule set is kept both there and in this browser. A run stops counting towards it at its '
    'first hint. Retries, drills and parties set no best.',
    'A daily is listed only if you post it, under the name that you give.',
    'Clearing cookies makes you a new player. Link another device, and you are the same player on both.',
)
CLEARS = (('One line', 1, 8), ('Two rows', 2, 16), ('A crossing', 2, 15), ('Three rows', 3, 24))
"""A name, the number of lines, and the number of squares that they empty."""


def how_to_play() -> None:
    with html.div().classes('page narrow prose'):
        html.h1('How to play')
        with _card('The 8×8 game'):
            _points(PLAY)
            _table(None, CONTROLS)
        with _card('Ways to play'):
            items = (f'<li><a href="{path}">{name}</a>. {escape(told)}</li>' for name, path, told in WAYS)
            ui.html(''.join(items), tag='ul')
        guide()
        with _card('Rule sets and scoring'):
            _scoring()
        with _card(f'The {len(COMMON_SHAPES)} shapes'):
            _shapes()
        with _card('Word blocks'):
            _points((*HOW_TO_PLAY, WORD_KEYS))
        with _card('Where scores are kept'):
            _points(KEPT)
            ui.link('See your history, link a device, or download or delete your data', paths.ME)


def _card(title: str) -> ui.element:
    card: ui.element = html.section().classes('card')
    with card:
        html.h2(title)
    return card


def _points(points: Iterable[str]) -> None:
    ui.html(''.join(f'<li>{escape(point)}</li>' for point in points), tag='ul')


def _table(heads: Sequence[str] | None, rows: Iterable[Sequence[str]]) -> ui.element:
    lines = [''.join(f'<th scope=col>{escape(head)}</th>' for head in heads)] if heads else []
    for first, *others in rows:
        lines.append(f'<th scope=row>{escape(first)}</th>' + ''.join(f'<td>{escape(cell)}</td>' for cell in others))
    return ui.html(''.join(f'<tr>{line}</tr>' for line in lines), tag='table', sanitize=False)


def _scoring() -> None:
    sets, arcade = RULE_SETS.values(), RULE_SETS['arcade']
    rows = [['Each square placed', *(str(rules.square_points) for rules in sets)]]
    for name, lines, emptied in CLEARS:
        rows.append([name, *(str(rules.clear_points(lines, emptied)) for rules in sets)])
    for chain in (2, 3, 8, 12):
        rows.append([f'Combo of {chain}', *(f'×{rules.multiplier(chain):g}' for rules in sets)])
    rows.append(['An empty board', *(str(rules.empty_board_points) for rules in sets)])

    _points(f'{rules.name.title()}. {rules.summary}' for rules in sets)
    # With a large font the table is wider than a phone, and a keyboard must be able to scroll it.
    with named(html.div().classes('scoring').props('role=group tabindex=0'), 'Points under each rule set'):
        _table(['Points for', *(rules.name.title() for rules in sets)], rows)
    _points(
        (
            'The combo counts your clears, and multiplies only the points for a clear. A move that clears nothing ends '
            f'it. Under arcade it survives {arcade.spare_moves} such moves in a row, and each clear gives them back.',
            f'Tessera tries up to {RULE_SETS["tessera"].deal_attempts} times to deal a tray with a piece that fits. '
            f'Arcade tries up to {arcade.deal_attempts} times for one whose three pieces can all be placed.',
        )
    )


def _shapes() -> None:
    ui.label('Under each is its chance in one draw, in percent: classic / tessera / arcade.').classes('quiet')
    _odds(SHAPES.values(), RULE_SETS.values())
    ui.label('Only arcade deals these.').classes('quiet')
    _odds((shape for shape in COMMON_SHAPES.values() if shape.id not in SHAPES), [RULE_SETS['arcade']])


def _odds(shapes: Iterable[Shape], sets: Collection[RuleSet]) -> None:
    items = []
    for number, shape in enumerate(shapes):
        odds = (100 * rules.weights[shape.id] / sum(rules.weights.values()) for rules in sets)
        name = escape(shape_name(ENGLISH, shape))
        picture = f'<div role=img aria-label="{name}">{piece_markup(shape, number % COLOURS)}</div>'
        items.append(f'<li>{picture}<p class=quiet>{" / ".join(f"{chance:.2g}" for chance in odds)}</p></li>')
    ui.html(''.join(items), tag='ul').classes('odds')
