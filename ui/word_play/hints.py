"""Help for a player of Word blocks: how the game is explained, and what the page says of hints."""

from functools import partial

from nicegui import html, ui

from engine.word_play.game import WordGame
from engine.words.hints import Clue
from ui.language import Translator, later
from ui.play.piece import where
from ui.shell.actions import Action
from ui.shell.sheets import ask
from ui.shell.state import Section, State, Text, bind_visibility

HOW_TO_PLAY = (
    later('A grid of words has been cut into blocks. Put them back. You can move a block again, but not turn it.'),
    later('Words go across and down, as in a crossword. A white bar ends one word and starts the next.'),
    later('Fill the grid so that every word is a real word. Extra words of three or more letters are a bonus.'),
    later('You get three stars for solving it without hints, two with hints, and one for any other full grid.'),
    later('The first hint is a clue. The next shows a block that is in the wrong place, or puts one in for you.'),
    later('There is a new daily word puzzle at midnight UTC. It is smallest on Monday and biggest on Sunday.'),
)
FIRST_WITH_BARS = 27


def lesson(t: Translator, state: State[WordGame], start: WordGame) -> None:
    """The line of instructions. It stays until the grid is full on the two teaching levels, and elsewhere one move."""
    level = start.puzzle.level
    if len(level.entries) > level.rows + level.cols:
        # It gives the goal too, since a shared daily may be the first puzzle that somebody sees.
        line = ui.label(
            t('Drag blocks in to make words across and down. A white bar ends one word and starts the next.')
        )
        line.classes('note teach about-bars')
    else:
        line = ui.label(t('Drag the blocks into the grid to make words across and down.')).classes('note teach')
    if start.key in (1, FIRST_WITH_BARS):
        bind_visibility(line.props('data-testid=lesson'), state, lambda now: not now.stars)
    else:
        bind_visibility(line, state, lambda now: not now.played)


def ask_before_hint(t: Translator, hint: Action) -> None:
    price = t('Using hints costs one star, even if you restart. After the first hint, the rest are free.')
    ask(t('Use a hint?'), price, t('Give me a clue'), hint, no=t('Keep playing'))


def hint_note(t: Translator, state: State[WordGame]) -> None:
    """What the last hint did with a block, and the clue whose word is not yet made."""
    with html.div().classes('note hint-note').props('data-testid=hint') as note:
        Text().bind_from(state, partial(block_words, t))
        Section(partial(_show_clue, t), 'p').props('data-testid=clue').bind_from(state, lambda now: now.clue)
    bind_visibility(note, state, lambda now: not now.solved and (now.marks.block is not None or now.clue is not None))


def block_words(t: Translator, game: WordGame) -> str:
    block = game.marks.block
    if block is None or game.solved or not (place := game.puzzle.places[block]):
        return ''
    square = where(t, min(game.puzzle.level.shapes[block].at(*place)))
    if game.marks.misplaced:
        return t('The striped block at {square} is in the wrong place.', square=square)
    return t('The hint put a block at {square}.', square=square)


def clue_words(t: Translator, clue: Clue) -> str:
    """For a screen reader, which cannot see the ring around the word."""
    first, second = clue.squares[:2]
    if first[0] == second[0]:
        start = t('The word goes across from {square}.', square=where(t, first))
    else:
        start = t('The word goes down from {square}.', square=where(t, first))
    return t.sentences(start, _clue_label(t, clue), f'{clue.text}.')


def _show_clue(t: Translator, clue: Clue) -> None:
    html.b(f'{_clue_label(t, clue)} ')
    html.span(clue.text).props('lang=en dir=ltr')


def _clue_label(t: Translator, clue: Clue) -> str:
    return t.plural('Clue ({count} letter):', 'Clue ({count} letters):', len(clue.squares))
