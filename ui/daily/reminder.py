"""A link to a ranked run that is waiting to be finished or posted, while another is on the board."""

from nicegui import ui

from engine.runs import Run
from engine.service.daily import Daily
from ui import paths
from ui.server.threads import in_thread


class Reminder:
    """Hidden while nothing waits."""

    def __init__(self, daily: Daily) -> None:
        self._daily = daily
        self._link = ui.link(target='').classes('left-over').props('data-testid=left-over')
        self._link.visible = False

    async def update(self, on_board: Run) -> None:
        label, target = await in_thread(self._find, on_board)
        self._link.text, self._link.props['href'], self._link.visible = label, target, bool(label)

    def _find(self, on_board: Run) -> tuple[str, str]:
        day = on_board.day
        assert day is not None
        left_over = self._daily.left_over(on_board.player)
        if left_over and left_over.stored and left_over.day != day:
            if left_over.ended and left_over.day:
                return 'Post yesterday’s', paths.leaderboard(left_over.day)
            return 'Finish yesterday’s', paths.series(left_over)
        if not on_board.ranked and not on_board.ended and self._daily.player_day(on_board.player, day).can_post:
            return 'Post your score', paths.leaderboard(day)  # an ending has the form itself
        if left_over and left_over.day != day:
            return 'Play yesterday’s', paths.series(left_over)
        return '', ''
