"""The coach's reasons in words, with the squares that each is about."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import html, ui

from engine.blocks import Bitboard
from engine.review.reasons import Reason, Why
from ui.blocks.pictures import shape_name
from ui.language import Translator, later
from ui.shell.state import State, Text, bind_prop
from ui.shell.widgets import button

LEGENDS = {
    Why.STUCK: later('The marks show a place where it used to fit.'),
    Why.NEEDED_A_CLEAR: later('The marks show where it almost fits.'),
    Why.LOST_SHAPE: later('The marks show the space that the coach keeps for it.'),
    Why.HOLES: later('The marks show the holes.'),
    Why.CLEARED_LESS: later('The marks show those squares.'),
    Why.SPLIT_SPACE: later('The marks show the squares that are in the way.'),
    Why.DEAD_END: later('The marks show the piece that you just placed.'),
    Why.DEAD_PIECE: later('The marks show the piece that you just placed.'),
}


def reason_words(t: Translator, reason: Reason) -> str:
    """Any number of squares in it is the number that are marked."""
    piece, count = shape_name(t, reason.shape) if reason.shape else '', reason.squares.bit_count()
    match reason.why:
        case Why.STUCK | Why.DEAD_PIECE:
            return t('This left no space for one of the pieces: {piece}.', piece=piece)
        case Why.NEEDED_A_CLEAR:
            return t('Some squares had to be cleared to make space for this piece: {piece}.', piece=piece)
        case Why.LOST_SHAPE:
            return t('This left no space for a piece that could come next: {piece}.', piece=piece)
        case Why.HOLES:
            return t.plural('This made {count} tiny hole.', 'This made {count} tiny holes.', count)
        case Why.CLEARED_LESS:
            return t.plural(
                'The coach clears more. {count} square that is filled here stays empty for the coach.',
                'The coach clears more. {count} squares that are filled here stay empty for the coach.',
                count,
            )
        case Why.SPLIT_SPACE:
            return t('This split the free space into small gaps.')
        case Why.DEAD_END:
            return t('Now there is no way to place both of the other pieces.')
        case Why.CLEAR_FIRST:
            return t('Clear the marked squares first.')
        case Why.PREPARE_A_CLEAR:
            return t('Get the marked squares ready. Then clear them with this piece: {piece}.', piece=piece)
        case Why.NO_CLEAR_NEEDED:
            return t('You do not need to clear anything. Start with this piece: {piece}.', piece=piece)


def list_reasons(t: Translator, reasons: Sequence[Reason], mark: Callable[[Bitboard], None]) -> None:
    """Sentences about the board. The caller marks the first; where there are more, pressing one marks it."""

    def choose(reason: Reason) -> None:
        chosen.value = reason
        mark(reason.squares)

    chosen = State(reasons[0])
    with html.div().classes('reasons').props('data-testid=reasons'):
        if len(reasons) == 1:
            ui.label(reason_words(t, reasons[0]))
        else:
            for reason in reasons:
                control = button(reason_words(t, reason), partial(choose, reason)).classes('reason')
                bind_prop(control, 'aria-pressed', chosen, reason.__eq__)
        Text().classes('quiet marked').bind_from(chosen, lambda reason: t(LEGENDS[reason.why]))
