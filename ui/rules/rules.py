"""How to play. Its numbers and pictures come from the engine, so they cannot drift from the game."""

from collections.abc import Sequence

from engine.blocks import RULE_SETS, SHAPES, Game, Move
from ui.blocks.pictures import piece_markup, shape_name, steps
from ui.shell.widgets import box, drawing, named, text

PLAY = (
    'Pieces come three at a time. Put each on empty squares, in any order. They never turn.',
    'A full row or column clears. Clear with one piece after another, and the combo multiplies your points.',
    'A grey piece has nowhere to go, until a clear makes room. The run ends when nothing in the tray fits.',
    'The daily deals everyone the same pieces, and changes at midnight UTC. Your first run of the day is ranked.',
)
CONTROLS = (
    ('Drag', 'Lift a piece from the tray. The ghost shows where it lands, and lines that would clear light up.'),
    ('Tap', 'Tap a piece, then a square. The square of the piece with the dot lands where you tap.'),
    ('Keys', '1, 2 or 3 selects, the arrows move, Enter or Space places, and Escape cancels.'),
)
TIPS = (
    'Look at all three pieces before you place one. The order often decides whether they fit.',
    'Keep a 3 by 3 space and a run of five open, for the pieces that need them.',
    'Build from the edges and keep them straight. A hole of one square waits a long time for its piece.',
    'When the board is tight, take a clear now over a combo later.',
)
WORDS = (
    'A grid of letters has been cut into blocks. Fit them back. A placed block can move again, or be dragged off.',
    'Any three or more letters that spell a word, across or down, count. Reach the target to solve the level.',
    'Three stars are for the target unaided, two with hints, and one for a full grid that falls short.',
    'By keyboard, N selects the next loose block, Tab reaches any block, and Delete sends one back.',
)
KEPT = (
    'Every move is saved on the server that you are playing on, under a cookie in this browser. There is no account.',
    'Your best under each rule set is kept in this browser alone. A run with hints, or begun mid-game, sets none.',
    'Only a daily that you post is listed, under the name that you give. Clearing cookies makes you a new player.',
)


def how_to_play() -> None:
    with box('page narrow prose'):
        text('How to play', tag='h1')
        _points('The 8×8 game', PLAY)
        with box('card', 'section'):
            text('Controls', tag='h2')
            _table(None, CONTROLS)
        _opening()
        _scoring()
        _shapes()
        _points('Keeping the board open', TIPS)
        _points('Word blocks', WORDS)
        _points('Where scores are kept', KEPT)


def _points(title: str, points: Sequence[str]) -> None:
    with box('card', 'section'):
        text(title, tag='h2')
        with box(tag='ul'):
            for point in points:
                text(point, tag='li')


def _table(heads: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> None:
    with box(tag='table'), box(tag='tbody'):
        if heads:
            with box(tag='tr'):
                for head in heads:
                    text(head, tag='th').props('scope=col')
        for first, *others in rows:
            with box(tag='tr'):
                text(first, tag='th').props('scope=row')
                for cell in others:
                    text(cell, tag='td')


def _opening() -> None:
    game = Game.from_rows(['........'] * 8, ['rect3x3', 'bar5-h', 'bar2-v'])
    with box('card', 'section'):
        text('A worked opening', tag='h2')
        text('The slab goes in a corner. The long bar completes the top row, which clears. The short bar tucks in.')
        steps(game, [Move(0, 0, 0), Move(1, 0, 3), Move(2, 1, 3)])


def _scoring() -> None:
    sets = RULE_SETS.values()
    rows = [['Each square placed', *(str(rules.square_points) for rules in sets)]]
    for name, lines, emptied in [
        ('One line', 1, 8),
        ('Two rows', 2, 16),
        ('A row and a column', 2, 15),
        ('Three rows', 3, 24),
    ]:
        rows.append([name, *(str(rules.clear_points(lines, emptied)) for rules in sets)])
    for chain in (2, 3, 8, 12):
        rows.append([f'Combo of {chain} clears', *(f'×{rules.multiplier(chain):g}' for rules in sets)])
    with box('card', 'section'):
        text('Scoring', tag='h2')
        _table(['Points for', *(rules.name.title() for rules in sets)], rows)
        text(
            'Classic pays by the line, and deals whatever the board holds. Tessera pays for each square emptied, and '
            f'tries up to {RULE_SETS["tessera"].deal_attempts} times for a tray with a piece that fits. '
            'The combo multiplies only the clear. The daily is always classic.'
        )


def _shapes() -> None:
    with box('card', 'section'):
        text(f'The {len(SHAPES)} shapes', tag='h2')
        text('Under each is its chance in one draw: classic, then tessera.', 'quiet')
        with box('odds', 'ul'):
            for number, shape in enumerate(SHAPES.values()):
                odds = (rules.weights[shape.id] / sum(rules.weights.values()) for rules in RULE_SETS.values())
                with box(tag='li'):
                    named(drawing(piece_markup(shape, number % 7)).props('role=img'), shape_name(shape))
                    text(' · '.join(f'{chance:.1%}'.replace('.0', '') for chance in odds), 'quiet')
