"""The strategy guide. Each tip is a position and moves, which the engine plays to make its pictures."""

from typing import NamedTuple

from nicegui import html, ui

from engine.blocks import Game, Move
from ui.blocks.pictures import piece_markup, shape_name, steps
from ui.language import ENGLISH
from ui.shell.widgets import named


class Tip(NamedTuple):
    """A piece of advice, and a tray that shows it."""

    title: str
    advice: str
    start: Game
    moves: tuple[Move, ...]
    mistake: tuple[Move, ...] = ()
    """A tempting way to begin, after which the tray cannot be finished."""
    mistake_told: str = ''


def _position(rows: str, tray: str, chain: int = 0) -> Game:
    return Game.from_rows(rows.split('/'), tray.split(), chain=chain, finite=True)


GAPS = Tip(
    'Leave gaps that one piece fills',
    'A line of eight is 5+3, 4+4 or 3+3+2. Keep what is left of it in one stretch of two, three or four, '
    'and many pieces can finish it. With several lines ready, each clear raises the combo.',
    _position('......../......../......../aaaaa.../......../eeee..../......../fffggg..', 'bar3-h bar4-h bar2-h'),
    (Move(0, 3, 5), Move(1, 5, 4), Move(2, 7, 6)),
)
AWKWARD = Tip(
    'The awkward piece first',
    'Look at all three pieces, and find a place for the one that has the fewest. The small ones fit around it.',
    _position('aae.f.../a.eef.../..egg.../.f..g.aa/ff.ee..a/f..ee.gg/.a.....g/.a...ff.', 'rect2x2 rect3x3 bar3-h'),
    (Move(1, 0, 5), Move(0, 6, 2), Move(2, 6, 4)),
    mistake=(Move(0, 0, 6),),
    mistake_told='Not this: the small slab takes the only place that the large one had.',
)
CROSSING = Tip(
    'The crossing',
    'Fill a row and a column towards the square where they meet, and close both with one piece. That empties 15 '
    'squares, and under classic it pays three times as much as one line.',
    _position('.......e/.......e/.......e/......../......../......../ff....../ffa.....', 'bar3-h bar3-v ell2-se'),
    (Move(0, 7, 3), Move(1, 3, 7), Move(2, 6, 6)),
)
LETTING_GO = Tip(
    'When to let a combo die',
    'Before you clear for the combo, check that the rest of the tray still fits. Here the combo is at ×3, and giving '
    'it up is the only way to place both long bars. Under arcade there are two moves to spare: clear last if you can.',
    _position('.dffffgg/.deeafd./.....gg./c.aaagg./f.f....f/g......./g......./g.a.aa..', 'bar5-v bar5-v bar2-v', 3),
    (Move(0, 3, 1), Move(2, 2, 7), Move(1, 2, 4)),
    mistake=(Move(2, 0, 0), Move(0, 3, 1)),
    mistake_told='Not this: the combo reaches ×4, and the second long bar has nowhere to go.',
)
GREY = Tip(
    'A grey piece is not the end',
    'It has no place yet. Use the others to clear a line where that opens one, and it comes back to life.',
    _position('......../......../bbffd.dc/..dfa.d./......../......../..e..ggg/.bb..ggg', 'rect3x3 bar5-v ell2-ne'),
    (Move(1, 0, 5), Move(0, 0, 0), Move(2, 0, 6)),
)
TIPS = (GAPS, AWKWARD, CROSSING, LETTING_GO, GREY)


def guide() -> None:
    with html.section().classes('card guide').props('id=strategy'):
        html.h2('Playing well')
        ui.label('In each picture the piece just placed has dots, and the lines that it clears are lit.').classes(
            'quiet'
        )
        for tip in TIPS:
            html.h3(tip.title)
            ui.label(tip.advice)
            _tray(tip.start)
            steps(ENGLISH, tip.start, tip.moves)
            if tip.mistake:
                ui.label(tip.mistake_told).classes('mistake')
                steps(ENGLISH, tip.start, tip.mistake)


def _tray(game: Game) -> None:
    markup, names = '', []
    for slot, piece in enumerate(game.tray):
        if piece:
            is_dead = not game.places(slot)
            markup += f'<span{" data-dead" if is_dead else ""}>{piece_markup(piece.shape, piece.colour)}</span>'
            names.append(f'{shape_name(ENGLISH, piece.shape)}, grey' if is_dead else shape_name(ENGLISH, piece.shape))
    named(ui.html(markup).classes('guide-tray').props('role=img'), f'The tray: {"; ".join(names)}')
