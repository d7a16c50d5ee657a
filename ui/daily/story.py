"""A daily as a few lines to share. They give away none of the day's pieces."""

from engine.blocks.game import EMPTY, PAINTS
from engine.runs import Run
from engine.runs.daily import medal_for
from ui import paths
from ui.blocks.ending import summary
from ui.leaderboard.panel import DayView
from ui.paths import Links

EMOJI = str.maketrans(EMPTY + PAINTS, '⬛🟥🟧🟨🟩🟦🟪🟫')


def daily_story(run: Run, view: DayView, links: Links) -> str:
    address = links.public(paths.series(run))
    if not run.ranked:
        return f'Eightfold daily, {run.day} (practice)\n{summary(run)}\n{address}'
    medal = medal_for(run.game.score)
    lines = [f'Eightfold daily, {run.day}', f'{medal.emoji} {summary(run)}' if medal else summary(run)]
    if view.own and view.own.streak_that_day:
        lines.append(f'🔥 {view.own.streak_that_day:,}-day streak')
    if view.place and view.place.entries > 1:
        lines.append(str(view.place))
    last_board = [row.translate(EMOJI) for row in run.game.rows]
    return '\n'.join([*lines, *last_board, address])
