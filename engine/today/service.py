"""A day's round: the 8×8 daily, the word daily and three drills."""

from datetime import date
from typing import NamedTuple

from engine.calendar import Calendar
from engine.daily.service import Daily
from engine.drills.service import Drills
from engine.groups.tables import GroupPlace, GroupTableReader
from engine.runs.run import Run
from engine.word_play.game import WordGame
from engine.word_play.service import WordProgress
from engine.words.puzzle import WON

DRILLS_PER_DAY = 3


class DayRound(NamedTuple):
    """What a player has done today, and what is left."""

    day: date
    blocks: Run | None
    """The ranked run, once it has ended."""
    course: tuple[str, ...]
    words: WordGame | None
    """The word daily, once it is solved."""
    drills: int
    """Up to `DRILLS_PER_DAY`."""
    streak: int
    streak_if_mended: int
    groups: list[GroupPlace]
    is_new_to_words: bool
    """Whether the player has neither won a level nor begun a word daily."""

    @property
    def is_done(self) -> bool:
        return bool(self.blocks and self.words) and self.drills == DRILLS_PER_DAY


class Today:
    """Reads a player's round from the services that it spans."""

    def __init__(
        self, calendar: Calendar, daily: Daily, words: WordProgress, drills: Drills, groups: GroupTableReader
    ) -> None:
        self._groups = groups
        self._calendar = calendar
        self._daily = daily
        self._words = words
        self._drills = drills

    def round(self, player: str) -> DayRound:
        day, streaks = self._calendar.today(), self._daily.streaks(player)
        ranked = self._daily.ranked_run(player, day)
        finished = ranked if ranked and ranked.ended else None
        return DayRound(
            day=day,
            blocks=finished,
            course=self._daily.course(finished),
            words=self._words.solved_daily(player, day),
            drills=min(self._drills.done_on(player, day), DRILLS_PER_DAY),
            streak=streaks.current,
            streak_if_mended=streaks.if_mended,
            groups=self._groups.places_today(player),
            is_new_to_words=self._is_new_to_words(player),
        )

    def _is_new_to_words(self, player: str) -> bool:
        if any(stars >= WON for stars in self._words.stars(player).values()):  # spares an overview of many levels
            return False
        return self._words.overview(player).is_new
