"""What a review says."""

from nicegui import html, ui

from engine.review.lessons import Lesson
from engine.review.summary import Verdict
from ui.language import Translator


def explain_method(t: Translator) -> ui.element:
    method: ui.element = html.details().classes('quiet method')
    with method:
        html.summary(t('How is this worked out?'))
        html.p(t('Space shows how many places are free for the next piece. An empty board has 100% space.'))
        html.p(t('After every three pieces, the coach compares the space with its own. Accuracy is the average.'))
    return method


def verdict_words(t: Translator, verdict: Verdict, *, is_own: bool) -> tuple[str, str]:
    """A heading and a sentence. Neither gives the answer away."""
    match verdict.ending:
        case 'completed':
            heading = t('You placed every piece') if is_own else t('Every piece was placed')
            return heading, t('This game had no more pieces to give.')
        case 'given up':
            return t('There were still moves to play'), t('The game was stopped, or the time ran out.')
        case 'avoidable':
            if is_own:
                way = t('You could have survived at move {move}.', move=verdict.move)
            else:
                way = t('There was a way to survive at move {move}.', move=verdict.move)
            return t('The last pieces could have fit'), way
        case 'unavoidable':
            fits = t('None of them fit anywhere.')
            if verdict.placeable:
                fits = t(
                    'At best, only {fitting} of the {total} could fit.', fitting=verdict.placeable, total=verdict.pieces
                )
            look = t('Look at your earlier moves.') if is_own else t('Look at the earlier moves.')
            earlier = look if verdict.move else ''
            return t('There was no way to place the last pieces'), t.sentences(fits, earlier)


def cost_words(t: Translator, lesson: Lesson) -> str:
    """It never says "you": the game may be somebody else's, and in a lesson "you" is the one who tries."""
    if lesson.ended_the_run:
        return t('The game ended here, but all of these pieces could have fit.')
    played, coach = t.percent(lesson.tray.room_after_player), t.percent(lesson.tray.room_after_coach)
    return t('In the game, {played} space was left. The coach leaves {coach}.', played=played, coach=coach)


def space_words(t: Translator, room: float, lesson: Lesson) -> str:
    # Translators: "Space" is how open the board is, as a percentage.
    return t(
        'You left {yours} space. The coach leaves {coach}.',
        yours=t.percent(room),
        coach=t.percent(lesson.tray.room_after_coach),
    )
