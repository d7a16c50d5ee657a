"""One page of the player's runs. Each leads back into the game if it is unfinished, and otherwise to its review."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.journey.mode import JourneyMode
from engine.players.history import RunLine
from ui import paths
from ui.blocks.titles import medal_name, run_title
from ui.language import Translator
from ui.players.overview import Profile
from ui.players.parts import Pager, PagerPosition, card
from ui.shell.state import Section, State, bind_visibility
from ui.shell.widgets import named


def runs_card(t: Translator, state: State[Profile], turn_page: Callable[[int], object]) -> None:
    with card(t('Your games'), 'runs'):
        # Translators: Buttons that go through a list of games, page by page.
        pager = Pager(t('Newer'), t('Older'), turn_page).bind_from(state, partial(_position, t))
        bind_visibility(pager, state, lambda profile: profile.stored.runs.page > 1 or profile.stored.runs.has_older)
        lines = Section[list[RunLine]](partial(_lines, t), 'ul').classes('me-runs')
        lines.bind_from(state, lambda profile: profile.stored.runs.lines)
        invitation = ui.label(t('The games that you play will be listed here.')).classes('quiet')
        bind_visibility(invitation, state, lambda profile: not profile.stored.runs.lines)


def _position(t: Translator, profile: Profile) -> PagerPosition:
    runs = profile.stored.runs
    return PagerPosition(t('Page {number}', number=runs.page), has_previous=runs.page > 1, has_next=runs.has_older)


def _lines(t: Translator, lines: list[RunLine]) -> None:
    for line in lines:
        _line(t, line)


def _line(t: Translator, line: RunLine) -> None:
    title, points = run_title(t, line.run), t.plural('{count} point', '{count} points', line.score)
    facts = [t.day(line.day), t.plural('{count} move', '{count} moves', line.moves)]
    if isinstance(line.run.mode, JourneyMode):
        facts.append(t('Your latest try'))
    with html.li():
        html.span(title)
        score = html.b(t.number(line.score))
        if line.medal:
            score.classes('medal-dot').props['data-medal'] = line.medal.name
            facts.append(medal_name(t, line.medal))
        html.small(' · '.join(facts)).classes('quiet')
        if line.can_resume or line.can_review:
            label = t('Continue') if line.can_resume else t('Review')
            target = paths.resume(line.run) if line.can_resume else paths.review(line.run.id)
            named(ui.link(label, target), ' · '.join([label, title, points]))
        else:
            html.small(t('Review opens later')).classes('quiet')
