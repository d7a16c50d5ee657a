"""A daily's text to share, with what the leaderboard knows of it."""

from engine.runs import Run
from ui.language import Translator
from ui.leaderboard.standings import rank_words
from ui.leaderboard.view import DayView
from ui.paths import Links
from ui.today.stories import blocks_story


def daily_story(t: Translator, run: Run, view: DayView, links: Links) -> str:
    course, streak = (view.own.course, view.own.streak_that_day) if view.own else ((), 0)
    rank = rank_words(t, view.place) if view.place and view.place.entries > 1 else ''
    return blocks_story(t, links, run, course, streak, rank)
