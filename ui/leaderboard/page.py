"""The leaderboard's own page: a day's entries, and the player's history."""

from datetime import date

from engine.runs.days import DAY, day_name
from engine.service.daily import PlayerDay, Result
from engine.service.services import Services
from ui.leaderboard.panel import LeaderboardPanel, streak_words
from ui.leaderboard.watch import LeaderboardWatch
from ui.shell.frame import Frame
from ui.shell.widgets import box, link, text

HISTORY_DAYS = 60


def leaderboard_page(frame: Frame, services: Services, watch: LeaderboardWatch, day: date, own: PlayerDay) -> None:
    with box('page narrow'):
        with box('page-top'):
            text('Daily table', tag='h1')
            with box('actions'):
                link('Earlier', f'/table?day={day - DAY}', 'button')
                if day < services.calendar.today():
                    link('Later', f'/table?day={day + DAY}', 'button')
                elif not (own.ranked and own.ranked.ended):
                    link('Play today’s', '/', 'button primary')
        panel = LeaderboardPanel(frame, services, watch, day, link_to_all=False)
        with panel:
            panel.entry_box().move(panel, 0)
        with panel.facts:
            text('', tag='span').props('data-testid=streak').bind_text_from(panel.state, 'view', streak_words)
        _history(own.history)


def _history(results: list[Result]) -> None:
    with box('card').props('data-testid=history'):
        text('Your dailies', tag='h2')
        if not results:
            text('Each ranked run that you finish is listed here.', 'quiet')
            return
        text(f'{len(results):,} finished. Your best is {max(result.score for result in results):,}.', 'quiet')
        with box('history', 'ul'):
            for result in results[:HISTORY_DAYS]:
                with box(tag='li'):
                    link(day_name(result.day), f'/table?day={result.day}')
                    text(f'{result.score:,}', tag='b')
                    link('Review', f'/replay/{result.run}')
