"""The dailies as texts to share. Each has five lines at most, and gives away no piece, letter or move."""

from collections.abc import Sequence

from engine.daily.mode import medal_for
from engine.runs.run import Run
from engine.today.service import DRILLS_PER_DAY, DayRound
from engine.word_play.game import WordGame
from engine.words.puzzle import MOST_STARS
from ui import paths
from ui.language import Translator
from ui.paths import Links

MOODS = {'open': '🟩', 'half full': '🟨', 'crowded': '🟥', 'combo': '⭐'}
SQUARES = 8
MOST_BULBS = 3


def blocks_story(t: Translator, links: Links, run: Run, course: Sequence[str], streak: int, rank: str) -> str:
    assert run.day is not None
    address = links.public(paths.series(run))
    if not run.ranked:
        return _lines(t('Eightfold daily game, {day} (practice)', day=run.day), _score(t, run), address)
    standing = ' · '.join(filter(None, [_streak(t, streak), rank]))
    return _lines(t('Eightfold daily game, {day}', day=run.day), _score(t, run), _strip(course), standing, address)


def words_story(t: Translator, links: Links, game: WordGame) -> str:
    assert game.day is not None
    if game.is_practice:
        title = t('Eightfold daily word puzzle, {day} (practice)', day=game.day)
    else:
        title = t('Eightfold daily word puzzle, {day}', day=game.day)
    result, address = f'{_stars(game)} {moves_and_hints(t, game)}', links.public(paths.words_daily(game.day))
    return _lines(title, result, _effort(game), _streak(t, game.streak_that_day), address)


def day_story(t: Translator, links: Links, today: DayRound) -> str:
    blocks = f'{_score(t, today.blocks)} {_strip(today.course)}' if today.blocks else ''
    words = f'{_stars(today.words)} {_effort(today.words)}' if today.words else ''
    drills = '🎯 ' + t('Drills: {done} of {total}', done=today.drills, total=DRILLS_PER_DAY) if today.drills else ''
    last = ' · '.join(filter(None, [drills, _streak(t, today.streak)]))
    return _lines(
        t('My day in Eightfold, {day}', day=today.day), blocks, words, last, links.public(paths.daily(today.day))
    )


def moves_and_hints(t: Translator, game: WordGame) -> str:
    moves = t.plural('{count} move', '{count} moves', game.moves)
    hints = t.plural('{count} hint', '{count} hints', game.puzzle.hints)
    return f'{moves} · {hints}'


def _score(t: Translator, run: Run) -> str:
    points, medal = t.plural('{count} point', '{count} points', run.game.score), medal_for(run.game.score)
    return f'{medal.emoji} {points}' if medal and run.ranked else points


def _strip(course: Sequence[str]) -> str:
    return ''.join(MOODS[mood] for mood in course)


def _stars(game: WordGame) -> str:
    return '★' * game.stars + '☆' * (MOST_STARS - game.stars)


def _effort(game: WordGame) -> str:
    """Blue for the share of the moves that any solution needs, white for the rest, and a bulb for each hint."""
    needed = min(SQUARES, max(1, SQUARES * len(game.puzzle.places) // max(game.moves, 1)))
    return '🟦' * needed + '⬜' * (SQUARES - needed) + '💡' * min(game.puzzle.hints, MOST_BULBS)


def _streak(t: Translator, days: int) -> str:
    return '🔥 ' + t.plural('{count}-day streak', '{count}-day streak', days) if days else ''


def _lines(*lines: str) -> str:
    return '\n'.join(filter(None, lines))
