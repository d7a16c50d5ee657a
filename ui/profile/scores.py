"""The player's bests, and their scores over time."""

from nicegui import html, ui

from engine.runs.daily import MEDALS
from engine.service.history import CHART_POINTS, Career
from ui.profile.bests import read_bests
from ui.profile.chart import HistoryChart, Plot
from ui.profile.parts import Headlines
from ui.shell.actions import Actions
from ui.shell.state import State, View, whole
from ui.shell.widgets import Switch


class ScoreHistory(View[Career]):
    """A best is the greater of the store's and the browser's, as in a game's header."""

    def __init__(self) -> None:
        super().__init__()
        self._in_browser: dict[str, int] = {}
        self._series: dict[str, Plot] = {}
        self._chosen = State('')
        with self.classes('me-stack'):
            self._bests = Headlines().props('data-testid=bests')
            self._choice = html.div().classes('chart-choice')
            self._chart = HistoryChart().props('data-testid=score-chart')
        self.client.on_connect(lambda: Actions.of(self.client).run(self._read_browser))

    def draw(self, shown: Career) -> None:
        self._draw_bests(shown)
        series = {rules.title(): Plot(f'{rules.title()} runs', points) for rules, points in shown.recent.items()}
        if dailies := list(shown.dailies.scores.items())[-CHART_POINTS:]:
            series = {'Dailies': Plot('Ranked dailies', dailies, medals=MEDALS)} | series
        has_same_choices = bool(series) and list(series) == list(self._series)
        self._series = series
        self._choose(self._chosen.value if self._chosen.value in series else next(iter(series), ''))
        if not has_same_choices:
            with self._choice.clear():
                if not series:
                    ui.label('Finish a run, and your scores are charted here.').classes('quiet')
                elif len(series) > 1:
                    Switch('Chart', {name: name for name in series}, self._choose).bind_from(self._chosen, whole)

    def _draw_bests(self, shown: Career) -> None:
        self._bests.shown = {
            f'Best, {rules}': f'{max(best, self._in_browser.get(rules, 0)):,}' for rules, best in shown.bests.items()
        }

    def _choose(self, name: str) -> None:
        self._chosen.value = name
        self._chart.shown = self._series.get(name)

    async def _read_browser(self) -> None:
        self._in_browser = await read_bests(self.client)
        self._draw_bests(self.shown)
