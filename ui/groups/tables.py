"""A group's two tables, and its past weeks."""

from html import escape

from nicegui import html, ui

from engine.groups.points import GameName
from engine.service.group_tables import GroupTables, MemberLine, PastWeek, RankedRun, WordResult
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
    head = ''.join(f'<th scope="col">{heading}</th>' for heading in headings if heading)
    rows = ''.join(_row(t, links, game, tables, line) for line in tables.lines[game])
    return f'<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'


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
    today = f'<td>{_today(t, links, tables, line)}</td>' if tables.is_this_week else ''
    name = f'<th scope="row"><bdi translate="no">{escape(shown_name(t, *line.name))}</bdi></th>'
    return f'<tr{marks}><td>{line.place if line.points else "–"}</td>{name}{today}<td>{line.points}</td></tr>'


def _today(t: Translator, links: Links, tables: GroupTables, line: MemberLine) -> str:
    def link(label: str, path: str) -> str:
        return f'<a href="{escape(links.local(path))}">{escape(label)}</a>'

    match line.today:
        case None:
            return '–'
        case RankedRun(run_id, True, score) if tables.own_run:
            compare = '' if line.is_own else link(t('Compare'), paths.comparison(tables.own_run, run_id))
            return f'{link(t.number(score), paths.review(run_id))} {compare}'
        case RankedRun(_, True, score):
            return t.number(score)
        case WordResult(stars, moves) if stars >= WON:
            effort = t.plural('{count} move', '{count} moves', moves)
            return f'{"★" * stars} <small>{escape(effort)}</small>'
    # Translators: It stands in place of the score of somebody who is in the middle of today's game.
    return escape(t('Playing'))
