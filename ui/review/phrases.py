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
        html.p(t('After every three pieces, the coach compares your space with its own. Your accuracy is the average.'))
    return method


def verdict_words(t: Translator, verdict: Verdict) -> tuple[str, str]:
    """A heading and a sentence. Neither gives the answer away."""
    match verdict.ending:
        case 'completed':
            return t('You placed every piece'), t('This game had no more pieces to give.')
        case 'given up':
            return t('There were still moves to play'), t('The game was stopped, or the time ran out.')
        case 'avoidable':
            return t('The last pieces could have fit'), t('You could have survived at move {move}.', move=verdict.move)
        case 'unavoidable':
            fits = t('None of them fit anywhere.')
            if verdict.placeable:
                fits = t(
                    'At best, only {fitting} of the {total} could fit.', fitting=verdict.placeable, total=verdict.pieces
                )
            earlier = t('Look at your earlier moves.') if verdict.move else ''
            return t('There was no way to place the last pieces'), t.sentences(fits, earlier)


def cost_words(t: Translator, lesson: Lesson) -> str:
    if lesson.ended_the_run:
        return t('The game ended here, but all of these pieces could have fit.')
    return space_words(t, lesson.tray.room_after_player, lesson)


def space_words(t: Translator, room: float, lesson: Lesson) -> str:
    # Translators: "Space" is how open the board is, as a percentage.
    return t(
        'You left {yours} space. The coach leaves {coach}.',
        yours=t.percent(room),
        coach=t.percent(lesson.tray.room_after_coach),
    )
