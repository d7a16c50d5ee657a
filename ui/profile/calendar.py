"""A month of dailies, each with its score and medal."""

from calendar import Calendar
from datetime import date

from nicegui import html, ui

from engine.runs.daily import medal_for
from engine.runs.days import DAY, day_name
from engine.service.history import Dailies
from ui import paths
from ui.profile.parts import Pager, PagerPosition
from ui.shell.state import Text, View
from ui.shell.widgets import named

WEEKDAYS = ('Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday')


class DailyCalendar(View[Dailies]):
    """It opens on this month, and goes back as far as the player's first daily."""

    def __init__(self) -> None:
        super().__init__()
        self._month: date | None = None  # None follows today, across midnight too
        with self.classes('me-calendar').props('data-testid=calendar'):
            self._medals = html.ul().classes('medal-counts').props('data-testid=medals')
            self._stepper = Pager('Earlier', 'Later', self._turn)
            self._days = ui.html('', tag='table', sanitize=False).props('translate=no')

    def draw(self, shown: Dailies) -> None:
        with self._medals.clear():
            for medal, count in shown.medals.items():
                label = Text(f'{count:,} {medal.name}', 'li').props(f'data-medal={medal.name}')
                label.props['title'] = f'A ranked run of {medal.score:,} or more'
        self._draw_month(shown)

    def _turn(self, direction: int) -> None:
        this_month = self.shown.today.replace(day=1)
        month = ((self._month or this_month) + (31 * DAY if direction > 0 else -DAY)).replace(day=1)
        self._month = None if month == this_month else month
        self._draw_month(self.shown)

    def _draw_month(self, dailies: Dailies) -> None:
        month = self._month or dailies.today.replace(day=1)
        first = next(iter(dailies.scores), dailies.today)
        self._stepper.shown = PagerPosition(
            f'{month:%B %Y}', has_previous=first < month, has_next=self._month is not None
        )
        named(self._days, f'Dailies of {month:%B %Y}').props['innerHTML'] = _month_markup(month, dailies)


def _month_markup(month: date, dailies: Dailies) -> str:
    head = ''.join(f'<th scope="col" abbr="{name}">{name[:2]}</th>' for name in WEEKDAYS)
    weeks = ''.join(
        f'<tr>{"".join(_cell(day, dailies) if day.month == month.month else "<td></td>" for day in week)}</tr>'
        for week in Calendar().monthdatescalendar(month.year, month.month)
    )
    return f'<thead><tr>{head}</tr></thead><tbody>{weeks}</tbody>'


def _cell(day: date, dailies: Dailies) -> str:
    cell = '<td aria-current="date">' if day == dailies.today else '<td>'
    if day not in dailies.scores:
        return f'{cell}<span>{day.day}</span></td>'
    score = dailies.scores[day]
    medal = medal_for(score)
    label = f'{day_name(day)}: {score:,}, {medal.name if medal else "no"} medal'
    mark = f' data-medal="{medal.name}"' if medal else ''
    short = str(score) if score < 10_000 else f'{score // 1000}k'
    inside = f'<span>{day.day}</span><small>{short}</small>'
    return f'{cell}<a href="{paths.leaderboard(day)}" aria-label="{label}" title="{label}"{mark}>{inside}</a></td>'
