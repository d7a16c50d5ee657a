"""The strategy guide. Each tip is a position and moves, which the engine plays to make its pictures."""

from typing import NamedTuple

from nicegui import html, ui

from engine.blocks import Game, Move
from ui.blocks.pictures import piece_markup, steps
from ui.blocks.tray import SlotContent, slot_name
from ui.language import Translator, later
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
    later('Leave gaps that one piece can fill'),
    later(
        'Keep the gap in a line to two, three or four squares side by side. Then many pieces can fill it. '
        'Get several lines ready, and clear them one after another for a combo.'
    ),
    _position('......../......../......../aaaaa.../......../eeee..../......../fffggg..', 'bar3-h bar4-h bar2-h'),
    (Move(0, 3, 5), Move(1, 5, 4), Move(2, 7, 6)),
)
AWKWARD = Tip(
    later('Place the hardest piece first'),
    later('Look at all three pieces. Start with the one that fits in the fewest places.'),
    _position('aae.f.../a.eef.../..egg.../.f..g.aa/ff.ee..a/f..ee.gg/.a.....g/.a...ff.', 'rect2x2 rect3x3 bar3-h'),
    (Move(1, 0, 5), Move(0, 6, 2), Move(2, 6, 4)),
    mistake=(Move(0, 0, 6),),
    mistake_told=later('Not like this: the small piece takes the only place where the big one fits.'),
)
CROSSING = Tip(
    later('Make a cross'),
    later(
        'Fill a row and a column, and leave the square where they meet for last. One piece then clears both. '
        'With Classic rules, that gives three times the points of one line.'
    ),
    _position('.......e/.......e/.......e/......../......../......../ff....../ffa.....', 'bar3-h bar3-v ell2-se'),
    (Move(0, 7, 3), Move(1, 3, 7), Move(2, 6, 6)),
)
LETTING_GO = Tip(
    later('Sometimes it is best to lose a combo'),
    later(
        'Before you clear a line for your combo, check that your other pieces will still fit. '
        'Here you must give up the combo to place both long bars.'
    ),
    _position('.dffffgg/.deeafd./.....gg./c.aaagg./f.f....f/g......./g......./g.a.aa..', 'bar5-v bar5-v bar2-v', 3),
    (Move(0, 3, 1), Move(2, 2, 7), Move(1, 2, 4)),
    mistake=(Move(2, 0, 0), Move(0, 3, 1)),
    mistake_told=later('Not like this: the combo grows, but the second long bar does not fit.'),
)
GREY = Tip(
    later('A grey piece is not the end'),
    later('It does not fit yet. Clear a line with your other pieces to make space for it.'),
    _position('......../......../bbffd.dc/..dfa.d./......../......../..e..ggg/.bb..ggg', 'rect3x3 bar5-v ell2-ne'),
    (Move(1, 0, 5), Move(0, 0, 0), Move(2, 0, 6)),
)
TIPS = (GAPS, AWKWARD, CROSSING, LETTING_GO, GREY)


def guide(t: Translator) -> None:
    with html.section().classes('card guide').props('id=strategy'):
        html.h2(t('Tips'))
        ui.label(t('In each picture, the new piece has dots, and the lines that it clears light up.')).classes('quiet')
        for tip in TIPS:
            html.h3(t(tip.title))
            ui.label(t(tip.advice))
            _tray(t, tip.start)
            steps(t, tip.start, tip.moves)
            if tip.mistake:
                ui.label(t(tip.mistake_told)).classes('mistake')
                steps(t, tip.start, tip.mistake)


def _tray(t: Translator, game: Game) -> None:
    markup, names = '', []
    for slot, piece in enumerate(game.tray):
        if piece:
            is_dead = not game.places(slot)
            markup += f'<span{" data-dead" if is_dead else ""}>{piece_markup(piece.shape, piece.colour)}</span>'
            names.append(slot_name(t, slot + 1, SlotContent(piece, is_dead)))
    named(ui.html(markup).classes('guide-tray').props('role=img'), '; '.join(names))
