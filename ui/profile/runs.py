"""One page of the player's runs."""

from nicegui import html, ui

from engine.runs.days import day_name
from engine.service.history import RunLine, RunList
from ui import paths
from ui.blocks.titles import run_title
from ui.language import Translator, translator_of
from ui.shell.phrases import counted
from ui.shell.state import Text, View
from ui.shell.widgets import named


class RunLines(View[RunList]):
    """Each run leads to its review, or back into the game if it is unfinished."""

    def draw(self, shown: RunList) -> None:
        with self.clear():
            if not shown.lines:
                ui.label('Every run that you play is listed here, with its review.').classes('quiet')
                return
            with html.ul().classes('me-runs'):
                for line in shown.lines:
                    _line(translator_of(self.client), line)


def _line(t: Translator, line: RunLine) -> None:
    title = run_title(t, line.run)
    with html.li():
        html.span(title)
        score = Text(f'{line.score:,}', 'b')
        facts = [day_name(line.day), counted(line.moves, 'move')]
        if line.medal:
            score.props(f'data-medal={line.medal.name}')
            facts.append(f'{line.medal.name} medal')
        html.small(', '.join(facts)).classes('quiet')
        if line.can_review or line.can_resume:
            action, target = (
                ('Review', paths.review(line.run.id)) if line.can_review else ('Resume', paths.resume(line.run))
            )
            named(ui.link(action, target), f'{action}: {title}, {counted(line.score, "point")}')
        else:
            html.small('Review later').classes('quiet')
