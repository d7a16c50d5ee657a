"""A drill's goal and result, in words."""

from engine.drills import Drill, DrillTry
from engine.review.reasons import no_place_for
from engine.service.drills import DrillProgress, OpenDrill
from ui.blocks.outcome import OutcomeWords
from ui.shell.phrases import counted


def goal_of(drill: Drill) -> str:
    place = ('Place the piece', 'Place both pieces', 'Place all three')[len(drill.tray) - 1]
    match drill.goal:
        case 'place':
            return place
        case 'lines':
            return f'{place} and clear {counted(drill.lines, "line")}'
        case 'empty':
            return 'Empty the board'


def name_of(drill: Drill) -> str:
    return f'Drill {drill.number} · {drill.grade}' if drill.number else 'From your game'


def status_of(opened: OpenDrill) -> str:
    """What sets this attempt apart from a rated one, if anything."""
    if not opened.counts:
        return 'Practice'
    is_repeat = opened.card.decided > (0 if opened.attempt.result == 'open' else 1)
    return 'Back again' if is_repeat else ''


def standing_of(progress: DrillProgress) -> str:
    return f'Your rating: {round(progress.rating.value)} · {progress.streak:,} in a row'


def tally_of(attempt: DrillTry) -> str:
    return f'{attempt.lines} of {counted(attempt.drill.lines, "line")}' if attempt.drill.goal == 'lines' else ''


def report_of(opened: OpenDrill, is_answer_shown: bool) -> OutcomeWords | None:
    attempt = opened.attempt
    if attempt.result == 'open':
        return None
    change = '' if opened.change is None else f'Rating {opened.change:+}.'.replace('-', '−')
    if attempt.result == 'solved':
        detail = change or ('It will not come back.' if opened.counts else 'Only a first attempt is rated.')
        return OutcomeWords('solved', 'Solved', 'Here is one way.' if is_answer_shown else detail, go_on=True)
    comes_back = 'It comes back on a later day.' if opened.counts else ''
    if is_answer_shown:
        return OutcomeWords('failed', 'One way to do it', f'{change} {comes_back}'.strip(), go_on=True)
    return OutcomeWords('failed', 'Not this time', f'{_why_failed(attempt)} {change} {comes_back}'.strip())


def _why_failed(attempt: DrillTry) -> str:
    game, drill = attempt.game, attempt.drill
    shapes = [piece.shape for piece in game.tray if piece]
    if shapes and game.over:
        return f'There is no place for {no_place_for(shapes)}.'
    match drill.goal:
        case 'place':
            return 'The other two pieces can no longer both go down.'
        case 'lines' if shapes:
            return f'No route from here places the rest and reaches {counted(drill.lines, "line")}.'
        case 'lines':
            return f'That cleared {tally_of(attempt)}.'
        case 'empty' if shapes:
            return 'The board can no longer be emptied.'
        case _:
            return f'That left {counted(game.board.bit_count(), "square")} filled.'
