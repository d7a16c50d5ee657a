"""How Word blocks is explained: on the levels that teach it, and on the rules page."""

from nicegui import ui

from engine.service.word_game import WordGame
from ui.language import Translator, later
from ui.shell.state import State, bind_visibility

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
    """The two teaching levels keep their line until they are full. Any other has one only while it is untouched."""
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
