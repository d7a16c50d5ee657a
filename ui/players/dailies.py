"""The player's daily games: their streaks, their medals and a calendar."""

from calendar import Calendar
from dataclasses import replace
from datetime import date
from functools import partial
from html import escape

from babel.numbers import format_compact_decimal
from nicegui import html, ui

from engine.calendar import DAY
from engine.daily.mode import Medal, medal_for
from engine.players.history import Dailies
from ui import paths
from ui.blocks.titles import medal_name
from ui.language import Translator
from ui.language.territory import first_weekday, territory_of
from ui.paths import Links
from ui.players.overview import Profile
from ui.players.parts import Pager, PagerPosition, card, figures
from ui.shell.frame import PageFrame
from ui.shell.state import Section, State
from ui.shell.widgets import named


def dailies_card(frame: PageFrame, state: State[Profile]) -> None:
    def turn_month(direction: int) -> None:
        month = (_month(state.value) + (31 * DAY if direction > 0 else -DAY)).replace(day=1)
        is_this_month = month == _dailies(state.value).today.replace(day=1)
        state.value = replace(state.value, month=None if is_this_month else month)

    t = frame.t
    territory = territory_of(frame.client.request.headers.get('accept-language', ''), t.tag)
    with card(t('Daily games'), 'dailies'):
        figures().bind_from(state, lambda profile: _figures(t, _dailies(profile)))
        with html.div().classes('me-calendar').props('data-testid=calendar'):
            medals = Section(partial(_medals, t), 'ul').classes('medal-counts').props('data-testid=medals')
            medals.bind_from(state, lambda profile: _dailies(profile).medals)
            # Translators: Buttons that go to the month before, and to the month after.
            Pager(t('Earlier'), t('Later'), turn_month).bind_from(state, partial(_position, t))
            calendar = Section[tuple[date, Dailies]](lambda shown: _calendar(t, frame.links, territory, *shown))
            calendar.bind_from(state, lambda profile: (_month(profile), _dailies(profile)))
        ui.label(t('Choose a day that you missed to play its game.')).classes('quiet')


def streak_figures(t: Translator, streak: int, longest: int) -> dict[str, str]:
    return {
        t('Streak'): t.plural('{count} day', '{count} days', streak),
        t('Longest streak'): t.plural('{count} day', '{count} days', longest),
    }


def _dailies(profile: Profile) -> Dailies:
    return profile.stored.blocks.dailies


def _month(profile: Profile) -> date:
    return profile.month or _dailies(profile).today.replace(day=1)


def _figures(t: Translator, dailies: Dailies) -> dict[str, str]:
    return streak_figures(t, dailies.streak, dailies.longest_streak) | {t('Best score'): t.number(dailies.best)}


def _medals(t: Translator, counts: dict[Medal, int]) -> None:
    for medal, count in counts.items():
        with html.li().classes('medal-dot').props(f'data-medal={medal.name}'):
            html.span(medal_name(t, medal))
            html.b(t.number(count))


def _position(t: Translator, profile: Profile) -> PagerPosition:
    month = _month(profile)
    return PagerPosition(t.month(month), has_previous=month > date.min, has_next=profile.month is not None)


def _calendar(t: Translator, links: Links, territory: str, month: date, dailies: Dailies) -> None:
    weeks = Calendar(first_weekday(territory)).monthdatescalendar(month.year, month.month)
    with named(html.table(), t.month(month)):
        with html.thead(), html.tr():
            for day in weeks[0]:
                html.th(t.weekday_initial(day), scope='col', abbr=t.weekday(day))
        # As markup, since a month would be a third of the page's elements. The sanitizer drops rows outside a table.
        rows = (''.join(_cell(t, links, day, month, dailies) for day in week) for week in weeks)
        ui.html(''.join(f'<tr>{row}</tr>' for row in rows), tag='tbody', sanitize=False)


def _cell(t: Translator, links: Links, day: date, month: date, dailies: Dailies) -> str:
    current = ' aria-current="date"' if day == dailies.today else ''
    content = _day(t, links, day, dailies.scores.get(day), dailies.today) if day.month == month.month else ''
    return f'<td{current}>{content}</td>'


def _day(t: Translator, links: Links, day: date, score: int | None, today: date) -> str:
    def link(path: str, name: str, mark: str, content: str) -> str:
        name = escape(name)
        return f'<a href="{escape(links.local(path))}" aria-label="{name}" title="{name}"{mark}>{content}</a>'

    number = f'<span>{escape(t.number(day.day))}</span>'
    if day > today:
        return number
    if score is None:
        return link(paths.daily(day), t('Daily game, {day}', day=day), ' class="unplayed"', number)
    medal, thousands = medal_for(score), score // 1000 * 1000
    facts = [t.day(day), t.plural('{count} point', '{count} points', score), *([medal_name(t, medal)] if medal else [])]
    short = t.number(score) if score < 10_000 else format_compact_decimal(thousands, locale=t.locale)
    mark = f' data-medal="{medal.name}"' if medal else ''
    return link(paths.leaderboard(day), ' · '.join(facts), mark, f'{number}<small>{escape(short)}</small>')
