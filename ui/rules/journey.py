"""The Journey's part of How to play. The engine plays a clear to show what becomes of a gem, ice and stone."""

from html import escape

from nicegui import html, ui

from engine.blocks import Game, Goal, Move
from engine.blocks.game import EMPTY
from engine.blocks.goal import CRACKED, GEM, ICE, STONE
from engine.journey.level import LEVELS, TWO_STAR_MARGIN
from ui.blocks.pictures import HOLDINGS
from ui.language import Translator, later

MARKS = {
    GEM: later('To collect a gem, clear the line that it is in.'),
    ICE: later('Ice cracks when you clear its line.'),
    CRACKED: later('Cracked ice breaks when you clear its line again.'),
    STONE: later('Stone never goes away, but it helps to fill its lines.'),
}


def journey_rules(t: Translator) -> None:
    with html.section().classes('card').props('id=journey'):
        html.h2(t('Journey'))
        _points(
            t('There are {count} levels, and you can play them in any order.', count=LEVELS),
            t('Each level has a goal: collect gems, break ice, clear lines or score points. Some have two goals.'),
            t('Reach the goal before you run out of pieces or space.'),
        )
        html.p(t('Each picture shows a square before and after you clear its line.')).classes('quiet')
        rows = (
            f'<div class=mini aria-hidden=true>{_square(mark)}{_square(after_clear(mark))}</div>'
            f'<p>{escape(t(words))}</p>'
            for mark, words in MARKS.items()
        )
        ui.html(''.join(rows)).classes('journey-marks')
        _points(
            t(
                'Each level shows how many pieces you may use for three stars. '
                'With up to {count} more, or with a hint, you get two. Any other win gets one.',
                count=TWO_STAR_MARGIN,
            ),
            t('You get the same pieces at every try. Try as often as you like: your best stars are kept.'),
            t('Every level can be won. A computer has played each one to prove it.'),
        )


def after_clear(mark: str) -> str:
    """
    >>> [after_clear(mark) for mark in MARKS]
    ['.', '-', '.', 'X']
    """
    game = Game.from_level([f'{mark}aaaaaa{EMPTY}', *[EMPTY * 8] * 7], [['#'] * 3], Goal(lines=1), 'rules')
    return game.play(Move(0, 0, 7)).colours[0]


def _square(mark: str) -> str:
    holding = HOLDINGS.get(mark)
    return f'<i data-filled={holding.colour} data-holds={holding.kind}></i>' if holding else '<i></i>'


def _points(*points: str) -> None:
    ui.html(''.join(f'<li>{escape(point)}</li>' for point in points), tag='ul')
