"""A drill's goal and result, in words."""

from engine.drills import Drill, DrillTry
from engine.drills.service import DrillProgress, OpenDrill
from engine.today.service import DRILLS_PER_DAY
from ui.blocks.exercise import Display
from ui.blocks.outcome import OutcomeWords
from ui.language import Translator, later

GRADES = {
    # Translators: How hard a drill is.
    'obvious': later('Very easy'),
    'easy': later('Easy'),
    'medium': later('Medium'),
    'hard': later('Hard'),
    'fiendish': later('Very hard'),
}


def goal_of(t: Translator, drill: Drill) -> str:
    match drill.goal:
        case 'place':
            return t('Place every piece')
        case 'lines':
            return t.plural(
                'Place every piece and clear {count} line', 'Place every piece and clear {count} lines', drill.lines
            )
        case 'empty':
            return t('Empty the board')


def name_of(t: Translator, drill: Drill) -> str:
    if not drill.number:
        # Translators: Where a drill comes from: a game that this player lost.
        return t('From your game')
    return t('Drill {number} · {difficulty}', number=str(drill.number), difficulty=t(GRADES[drill.grade]))


def status_of(t: Translator, opened: OpenDrill) -> str:
    """The label of a try that is practice or a repeat. A first, rated try has none."""
    if not opened.counts:
        return t('Practice')
    is_repeat = opened.card.decided > (0 if opened.attempt.result == 'open' else 1)
    # Translators: Marks a drill that the player got wrong on an earlier day.
    return t('Another chance') if is_repeat else ''


def standing_of(t: Translator, progress: DrillProgress) -> str:
    # Translators: The player's skill number, and how many drills they have solved one after another.
    return t('Your rating: {rating} · {streak} in a row', rating=round(progress.rating.value), streak=progress.streak)


def tally_of(t: Translator, display: Display[OpenDrill]) -> str:
    """The lines cleared on the board as it stands, by the player or by the answer."""
    drill = display.saved.attempt.drill
    cleared = display.lines_shown if display.on_show else display.saved.attempt.lines
    return t('Lines: {cleared} of {total}', cleared=cleared, total=drill.lines) if drill.goal == 'lines' else ''


def report_of(t: Translator, display: Display[OpenDrill]) -> OutcomeWords | None:
    opened = display.saved
    drill, result = opened.attempt.drill, opened.attempt.result
    if result == 'open':
        return None
    change = (
        '' if opened.change is None else t('Rating {change}.', change=t.name(f'{opened.change:+}'.replace('-', '−')))
    )
    answer = (drill.start, drill.answer) if display.on_show else None
    count = _days_count(t, opened.done_today) if opened.counts else ''
    if result == 'solved':
        detail = change if opened.counts else t('Only your first try changes your rating.')
        return OutcomeWords('solved', t('Solved!'), t.sentences(detail, count), go_on=True, answer=answer)
    note = t.sentences(count, change, t('You will get this drill again on another day.') if opened.counts else '')
    if answer:
        return OutcomeWords('failed', t('Here is one way'), go_on=True, answer=answer, note=note)
    return OutcomeWords('failed', t('Not this time'), _why_failed(t, opened.attempt), note=note)


def _days_count(t: Translator, done: int) -> str:
    if done >= DRILLS_PER_DAY:
        return t('Today’s drills are done!')
    return t('Drills today: {done} of {total}.', done=done, total=DRILLS_PER_DAY)


def _why_failed(t: Translator, attempt: DrillTry) -> str:
    has_pieces = any(attempt.game.tray)
    if has_pieces and attempt.game.over:
        return t('No piece fits now.')
    match attempt.drill.goal:
        case 'place':
            return t('Now there is no way to place both of the other pieces.')
        case 'lines' if has_pieces:
            return t('Now there is no way to place every piece and clear enough lines.')
        case 'lines':
            return t('That did not clear enough lines.')
        case 'empty' if has_pieces:
            return t('Now there is no way to empty the board.')
        case _:
            return t('The board is not empty.')
