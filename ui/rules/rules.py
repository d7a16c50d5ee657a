"""How to play. Its numbers and pictures come from the engine, so they cannot drift from the game.

Nothing on the page changes, so each list and table is one `ui.html`, and not an element for each line or cell.
"""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from nicegui import html, ui

from engine.blocks import RULE_SETS, RuleSet, shape_of
from engine.blocks.deal import COLOURS
from engine.daily.mode import MEDALS
from ui import paths
from ui.blocks.pictures import piece_markup, shape_name
from ui.blocks.samples import rules_sample
from ui.blocks.titles import board_size, medal_name, rules_name, rules_summary
from ui.language import Translator, later
from ui.paths import Links
from ui.rules.guide import guide
from ui.rules.journey import journey_rules
from ui.shell.widgets import named
from ui.word_play.hints import HOW_TO_PLAY

PLAY = (
    later('You get three pieces at a time. Put them on the board in any order. You cannot turn them.'),
    later('Fill a row or a column to clear it. Clear lines with move after move to make a combo and score more.'),
    later('A grey piece does not fit anywhere. The game is over when none of your pieces fit.'),
)
CONTROLS = (
    later('Drag a piece onto the board. Lines light up if it will clear them.'),
    later('Or tap a piece, then tap a square. The part of the piece with the dot lands where you tap.'),
    later(
        'With a keyboard, press 1, 2 or 3 to pick a piece. Move it with the arrow keys, and press Enter to place it.'
    ),
)
WAYS = {
    paths.HOME: (
        later('Daily game'),
        later('Everyone gets the same pieces. Your first game each day counts, and can win a medal.'),
    ),
    paths.JOURNEY: (
        later('Journey'),
        later('Win short levels, collect stars and uncover pictures.'),
    ),
    paths.FREE: (
        later('Free play'),
        later('Choose your rules and play as often as you like. You can challenge a friend.'),
    ),
    paths.PARTIES: (
        later('Party'),
        later('Race your friends with the same pieces. If you get stuck, you keep your points and get a new board.'),
    ),
    paths.DRILLS: (
        later('Drills'),
        later('Solve small puzzles to get better. Only your first try changes your rating.'),
    ),
    paths.SOLVER: (
        later('Solver'),
        later('Stuck in another block game? Show the solver your board, and it finds good moves.'),
    ),
}
WORD_KEYS = later('With a keyboard, press N to pick the next block, and Delete to take a block off the grid.')
KEPT = (
    later('Every move is saved for you. You do not need an account.'),
    later('Points that you score after a hint do not count for your best score.'),
    later('Your score is on the leaderboard only if you post it.'),
    later('If you clear your cookies, you become a new player. Link another device to keep your games safe.'),
)
CLEARS = (
    (later('One line'), 1, 8),
    (later('Two rows'), 2, 16),
    (later('A row and a column'), 2, 15),
    (later('Three rows'), 3, 24),
)
"""A name, the number of lines, and the number of squares that they empty on an 8×8 board."""
NONE = '–'


def how_to_play(t: Translator, links: Links) -> None:
    with html.div().classes('page narrow prose'):
        html.h1(t('How to play'))
        with _card(t('Block puzzle')):
            _points(map(t, PLAY))
            _points(map(t, CONTROLS))
        with _card(t('Ways to play')):
            ways = (
                f'<li><a href="{links.local(path)}">{escape(t(name))}</a><br>{escape(t(told))}</li>'
                for path, (name, told) in WAYS.items()
            )
            ui.html(''.join(ways), tag='ul')
            _table(
                [[medal_name(t, medal), t.plural('{count} point', '{count} points', medal.score)] for medal in MEDALS]
            )
        journey_rules(t)
        guide(t)
        with _card(t('Rules and points')):
            _scoring(t)
        with _card(t('All the shapes')):
            _shapes(t)
        with _card(t('Word blocks')):
            _points(map(t, (*HOW_TO_PLAY, WORD_KEYS)))
        with _card(t('Saved games')):
            _points(map(t, KEPT))
            ui.link(t('See your games, link a device, or delete your data'), paths.ME)


def _card(title: str) -> ui.element:
    card: ui.element = html.section().classes('card')
    with card:
        html.h2(title)
    return card


def _points(points: Iterable[str]) -> None:
    ui.html(''.join(f'<li>{escape(point)}</li>' for point in points), tag='ul')


def _table(rows: Iterable[Sequence[str]], heads: Sequence[str] = ()) -> ui.html:
    lines = [''.join(f'<th scope=col><span>{escape(head)}</span></th>' for head in heads)] if heads else []
    for first, *others in rows:
        lines.append(f'<th scope=row>{escape(first)}</th>' + ''.join(f'<td>{escape(cell)}</td>' for cell in others))
    return ui.html('<table>' + ''.join(f'<tr>{line}</tr>' for line in lines) + '</table>')


def _scoring(t: Translator) -> None:
    sets = RULE_SETS.values()
    rows = [[t('Each square placed'), *(t.number(rules.square_points) for rules in sets)]]
    for clear, lines, emptied in CLEARS:
        rows.append([t(clear), *(t.number(rules.clear_points(lines, emptied)) for rules in sets)])
    boxes = (t.number(rules.clear_points(1, rules.box_side**2)) if rules.box_side else NONE for rules in sets)
    rows.append([t('One box'), *boxes])
    for chain in (2, 3, 8, 12):
        multipliers = (f'×{t.number(rules.multiplier(chain))}' if rules.has_combos else NONE for rules in sets)
        rows.append([t('Combo of {number}', number=chain), *multipliers])
    rows.append([t('An empty board'), *(t.number(rules.empty_board_points) for rules in sets)])

    for name in RULE_SETS:
        with html.div().classes('sample'):
            rules_sample(t, name, rules_summary)
    table = _table(rows, [t('Points'), *(rules_name(t, rules) for rules in RULE_SETS)])
    # With a large font the table is wider than a phone, and a keyboard must be able to scroll it.
    named(table.classes('scoring').props('role=group tabindex=0'), t('Points'))
    _points(
        (
            t(
                'A combo multiplies only the points for clearing lines. '
                'It ends when a move clears no line, but in Arcade you get two spare moves.'
            ),
            t('In Boxes, a full box counts as a line, for points and for combos.'),
            t('Tessera tries to give you at least one piece that fits. Arcade tries to give you three that all fit.'),
        )
    )


def _shapes(t: Translator) -> None:
    """A list for each board. Only the first is open, since together they are very long."""
    for number, (_, group) in enumerate(groupby(RULE_SETS.values(), lambda rules: rules.geometry)):
        sets = list(group)
        names = ' / '.join(rules_name(t, rules.name) for rules in sets)
        with html.details().classes('board-shapes').props('' if number else 'open'):
            html.summary(f'{names} ({t.name(board_size(sets[0]))})')
            ui.label(t('The numbers show how often each shape comes in 100 pieces.')).classes('quiet')
            _odds(t, sets)


def _odds(t: Translator, sets: Sequence[RuleSet]) -> None:
    items = []
    for number, name in enumerate(dict.fromkeys(name for rules in sets for name in rules.weights)):
        shape = shape_of(name)
        odds = (t.number(round(100 * rules.weights.get(name, 0) / len(rules.weighted_shapes), 1)) for rules in sets)
        picture = (
            f'<div role=img aria-label="{escape(shape_name(t, shape))}">{piece_markup(shape, number % COLOURS)}</div>'
        )
        items.append(f'<li>{picture}<p class=quiet>{" / ".join(odds)}</p></li>')
    ui.html(''.join(items), tag='ul').classes('odds')
