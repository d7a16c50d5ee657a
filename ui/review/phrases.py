"""What a review says."""

from engine.review.lessons import Lesson
from engine.review.summary import Verdict
from ui.shell.phrases import counted

ROOM = 'Room is the share of its places that the next piece can expect to find free. An empty board has 100%.'


def verdict_words(verdict: Verdict) -> tuple[str, str]:
    """A heading and a sentence. Neither gives the answer away."""
    pieces = counted(verdict.pieces, 'piece')
    match verdict.ending:
        case 'completed':
            return 'Every piece was placed', 'This run had one tray, and no more to come.'
        case 'given up':
            return 'This run ended with moves to play', 'It was given up, or its time ran out.'
        case 'avoidable':
            return 'The last tray could have been placed', f'At move {verdict.move:,} there was a way on.'
        case 'unavoidable':
            fits = f'In any order and place, at most {verdict.placeable} of its {pieces} could go down.'
            if not verdict.placeable:
                fits = f'None of its {pieces} fit anywhere.'
            return 'The last tray could not be placed', f'{fits} Look at the trays before it.' if verdict.move else fits


def cost_words(lesson: Lesson) -> str:
    if lesson.ended_the_run:
        return 'The run ended on this tray, but it could be placed.'
    return f'The run left {lesson.tray.room_after_player:.0%} room, and the coach {lesson.tray.room_after_coach:.0%}.'
