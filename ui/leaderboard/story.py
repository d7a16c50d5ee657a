"""A daily's text to share, with what the leaderboard knows of it."""

from engine.runs import Run
from ui.language import Translator
from ui.leaderboard.standings import rank_words
from ui.leaderboard.view import DayView
from ui.paths import Links
from ui.today.stories import blocks_story


def daily_story(t: Translator, run: Run, view: DayView, links: Links) -> str:
    """After linking, the run on show, the one that counts and the one that was posted may all differ."""
    own, place = view.own, view.place
    course = own.course if own and own.ranked and own.ranked.id == run.id else ()
    is_its_place = view.listed and view.listed.score == run.game.score
    rank = rank_words(t, place) if place and is_its_place and place.entries > 1 else ''
    streak = own.streak_that_day if own else 0
    return blocks_story(t, links, run, course, streak, rank)
