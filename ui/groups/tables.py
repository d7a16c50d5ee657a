"""A group's weekly leaderboards, one for each game, as HTML tables; and its past weeks."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from html import escape

from nicegui import html, ui

from engine.groups.rules import GameName
from engine.groups.tables import DayPoints, GroupTables, MemberLine, Name, PastWeek, RankedRun, Result, WordResult
from engine.words.puzzle import WON
from ui import paths
from ui.language import Translator, later
from ui.paths import Links
from ui.shell.names import shown_name

TITLES: dict[GameName, str] = {'blocks': later('Blocks'), 'words': later('Words')}


def table_markup(t: Translator, links: Links, game: GameName, tables: GroupTables) -> str:
    """Markup, because a hundred members would be a thousand elements."""
    # The places need no visible heading, and a phone has no width to spare for one.
    place = escape(t.within('in a ranking', 'Place'))
    headings = [f'<span class="unseen">{place}</span>']
    headings += map(escape, (t('Name'), t('Today') if tables.is_this_week else '', t('Points')))
    week = [tables.monday + timedelta(number) for number in range(7)]
    rows = []
    for line in tables.lines[game]:
        rows.append(_row(t, links, game, tables, line))
        if line.days:
            days = ''.join(_day(t, day, line.days.get(day)) for day in week)
            cell = f'<td colspan="{2 + tables.is_this_week}"><div>{days}</div></td>'
            rows.append(f'<tr class="group-days{" own" * line.is_own}"><td></td>{cell}</tr>')
    return _table(headings, rows)


def yesterday_markup(t: Translator, links: Links, game: GameName, tables: GroupTables) -> str:
    rows = []
    for line in tables.yesterday.get(game, ()):
        result = escape(t('Has left')) if line.has_left else _result(t, links, line.result, tables.own_run_of_yesterday)
        marks = ' class="own"' if line.is_own else ''
        rows.append(f'<tr{marks}>{_name(t, line.name)}<td>{result}</td><td>{line.points}</td></tr>')
    return _table(map(escape, (t('Name'), t('Yesterday'), t('Points'))), rows) if rows else ''


def show_past_weeks(t: Translator, tables: GroupTables) -> None:
    html.h2(t('Past weeks'))
    with html.ul().classes('people'):
        for week in tables.past:
            with html.li():
                ui.link(t('Week of {day}', day=week.monday), paths.group(tables.group.id, week.monday))
                html.small(' · '.join(_winners(t, week, game) for game in week.winners))


def _winners(t: Translator, week: PastWeek, game: GameName) -> str:
    title, names, count = t(TITLES[game]), week.winners[game], week.tied[game]
    if count > len(names):
        return t.plural('{game}: won by {count} player', '{game}: won by {count} players', count, game=title)
    return t('{game}: won by {names}', game=title, names=t.join(t.name(shown_name(t, *name)) for name in names))


def _row(t: Translator, links: Links, game: GameName, tables: GroupTables, line: MemberLine) -> str:
    marks = ' class="own"' if line.is_own else ''
    if game == 'blocks':
        marks += f' data-member="{escape(line.name.text)}" data-points="{line.points}"'
    if isinstance(line.today, RankedRun) and line.today.ended:
        marks += f' data-score="{line.today.score}"'
    # Translators: It stands in place of today's score for somebody who is no longer in the group.
    result = escape(t('Has left')) if line.has_left else _result(t, links, line.today, tables.own_run)
    today = f'<td>{result}</td>' if tables.is_this_week else ''
    place = line.place if line.points else '–'
    return f'<tr{marks}><td>{place}</td>{_name(t, line.name)}{today}<td>{line.points}</td></tr>'


def _table(headings: Iterable[str], rows: list[str]) -> str:
    head = ''.join(f'<th scope="col">{heading}</th>' for heading in headings if heading)
    return f'<table><thead><tr>{head}</tr></thead><tbody>{"".join(rows)}</tbody></table>'


def _name(t: Translator, name: Name) -> str:
    return f'<th scope="row"><bdi translate="no">{escape(shown_name(t, *name))}</bdi></th>'


@lru_cache(maxsize=4096)  # a full group's week has some 600 different ones
def _day(t: Translator, day: date, earned: DayPoints | None) -> str:
    initial = f'<small>{escape(t.weekday_initial(day))}</small>'
    if earned is None:
        return f'<span aria-hidden="true">{initial}</span>'
    points, weekday = earned.points, t.weekday(day)
    if earned.counts:
        words = t.plural('{weekday}: {count} point', '{weekday}: {count} points', points, weekday=weekday)
    else:
        words = t.plural(
            '{weekday}: {count} point, not one of the best five days',
            '{weekday}: {count} points, not one of the best five days',
            points,
            weekday=weekday,
        )
    marks = f'role="img" aria-label="{escape(words)}" data-counts="{str(earned.counts).lower()}"'
    return f'<span {marks}>{initial}<b>{points}</b></span>'


def _result(t: Translator, links: Links, result: Result | None, own_run: str | None) -> str:
    """Reviews are offered once the viewer has a finished run of the same day."""

    def link(label: str, path: str) -> str:
        return f'<a href="{escape(links.local(path))}">{escape(label)}</a>'

    match result:
        case None:
            return '–'
        case RankedRun(run_id, True, score) if own_run:
            compare = '' if run_id == own_run else link(t('Compare'), paths.comparison(own_run, run_id))
            return f'{link(t.number(score), paths.review(run_id))} {compare}'
        case RankedRun(_, True, score):
            return t.number(score)
        case WordResult(stars, moves) if stars >= WON:
            effort = t.plural('{count} move', '{count} moves', moves)
            return f'{"★" * stars} <small>{escape(effort)}</small>'
    # Translators: It stands in place of the score of somebody who is in the middle of today's game.
    return escape(t('Playing'))
