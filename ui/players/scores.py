"""The player's best scores, and their scores over time."""

from dataclasses import replace
from functools import partial

from nicegui import ui

from engine.blocks import RULE_SETS
from engine.blocks.board import STANDARD_SIZE
from engine.daily.mode import MEDALS
from ui.blocks.titles import rules_name
from ui.language import Translator
from ui.players.notices import read_bests
from ui.players.overview import Profile
from ui.players.parts import card, figures
from ui.shell.chart import Chart, history_chart
from ui.shell.frame import PageFrame
from ui.shell.state import Section, State, bind_visibility
from ui.shell.widgets import Switch


def scores_card(frame: PageFrame, state: State[Profile]) -> None:
    def choose(title: str) -> None:
        state.value = replace(state.value, chart=title)

    def switch(titles: list[str]) -> None:
        if len(titles) > 1:
            Switch(t('Chart'), {title: title for title in titles}, choose).bind_from(state, chosen_title)

    def chosen(profile: Profile) -> Chart | None:
        charts = _charts(t, profile)
        return charts.get(profile.chart or '') or next(iter(charts.values()), None)

    def chosen_title(profile: Profile) -> str:
        return chart.title if (chart := chosen(profile)) else ''

    async def read_browser() -> None:
        bests = await read_bests(frame.client)
        state.value = replace(state.value, browser_bests=bests)

    t = frame.t
    with card(t('Best scores'), 'scores'):
        figures().props('data-testid=bests').bind_from(state, partial(_bests, t))
        Section(switch).classes('chart-choice').bind_from(state, lambda profile: list(_charts(t, profile)))
        history_chart(t).props('data-testid=score-chart').bind_from(state, chosen)
        invitation = ui.label(t('Finish a game to see a chart of your scores.')).classes('quiet')
        bind_visibility(invitation, state, lambda profile: chosen(profile) is None)
    frame.client.on_connect(lambda: frame.actions.run(read_browser))


def _bests(t: Translator, profile: Profile) -> dict[str, str]:
    """Each is the greater of the store's and the browser's, as in a game's header. Larger boards show once played."""
    stored = profile.stored.blocks.bests
    bests = {rules: max(best, profile.browser_bests.get(rules, 0)) for rules, best in stored.items()}
    return {
        rules_name(t, rules): t.number(best)
        for rules, best in bests.items()
        if best or RULE_SETS[rules].size == STANDARD_SIZE
    }


def _charts(t: Translator, profile: Profile) -> dict[str, Chart]:
    career = profile.stored.blocks
    charts = [Chart(t('Daily games'), career.dailies.latest, medals=MEDALS)]
    charts += [Chart(rules_name(t, rules), points) for rules, points in career.recent.items()]
    return {chart.title: chart for chart in charts if chart.points}
