"""How Word blocks is explained: on the levels that teach it, and on the rules page."""

from engine.service.word_game import WordGame
from ui.shell.state import State, Text, bind_visibility

HOW_TO_PLAY = (
    'A grid of words has been cut into blocks. Fit them back. Blocks never turn, and a placed one can be moved again.',
    'Read it like a barred crossword: a word runs across or down, from an edge or a bar to the next bar or edge.',
    'Fill the grid so that all of those are words. Any other word of three or more letters is a bonus.',
    'Three stars for a win without hints, two with hints, and one for any other full grid.',
    'A hint gives a clue first. The next points out a misplaced block, or places one.',
    'There is a new daily at midnight UTC, the same for everyone: small on Monday, and largest on Sunday.',
)
FIRST_LESSON = 'Drag the blocks into the grid to make words across and down. Blocks never turn.'
# It gives the goal too, since a shared daily may be the first puzzle that somebody sees.
BARS_LESSON = 'Drag blocks in to make words across and down. A white bar ends one word and starts the next.'
FIRST_WITH_BARS = 27


def lesson(state: State[WordGame], start: WordGame) -> None:
    """The two teaching levels keep their line until they are full. Any other has one only while it is untouched."""
    level = start.puzzle.level
    has_bars = len(level.entries) > level.rows + level.cols
    line = Text(BARS_LESSON).classes('note teach about-bars') if has_bars else Text(FIRST_LESSON).classes('note teach')
    if start.key in (1, FIRST_WITH_BARS):
        bind_visibility(line.props('data-testid=lesson'), state, lambda now: not now.stars)
    else:
        bind_visibility(line, state, lambda now: not now.played)
