"""A daily as a few lines to share. They give away none of the day's pieces."""

from engine.blocks.game import EMPTY, PAINTS
from engine.runs import Run
from engine.runs.daily import medal_for
from ui import paths
from ui.language import Translator
from ui.leaderboard.standings import rank_words
from ui.leaderboard.view import DayView
from ui.paths import Links

EMOJI = str.maketrans(EMPTY + PAINTS, '⬛🟥🟧🟨🟩🟦🟪🟫')


def daily_story(t: Translator, run: Run, view: DayView, links: Links) -> str:
    assert run.day is not None
    address = links.public(paths.series(run))
    points = t.plural('{count} point', '{count} points', run.game.score)
    if not run.ranked:
        return '\n'.join([t('Eightfold daily game, {day} (practice)', day=run.day), points, address])
    medal = medal_for(run.game.score)
    lines = [t('Eightfold daily game, {day}', day=run.day), f'{medal.emoji} {points}' if medal else points]
    if view.own and view.own.streak_that_day:
        lines.append('🔥 ' + t.plural('{count}-day streak', '{count}-day streak', view.own.streak_that_day))
    if view.place and view.place.entries > 1:
        lines.append(rank_words(t, view.place))
    last_board = [row.translate(EMOJI) for row in run.game.rows]
    return '\n'.join([*lines, *last_board, address])
