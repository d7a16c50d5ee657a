"""One page of the player's runs."""

from engine.runs.days import day_name
from engine.service.history import RunLine, RunList
from ui import paths
from ui.blocks.titles import run_title
from ui.language import Translator, translator_of
from ui.shell.phrases import counted
from ui.shell.view import View
from ui.shell.widgets import box, link, named, text


class RunLines(View[RunList]):
    """Each run leads to its review, or back into the game if it is unfinished."""

    def draw(self, shown: RunList) -> None:
        with self.clear():
            if not shown.lines:
                text('Every run that you play is listed here, with its review.', 'quiet')
                return
            with box('me-runs', 'ul'):
                for line in shown.lines:
                    _line(translator_of(self.client), line)


def _line(t: Translator, line: RunLine) -> None:
    title = run_title(t, line.run)
    with box(tag='li'):
        text(title, tag='span')
        score = text(f'{line.score:,}', tag='b')
        facts = [day_name(line.day), counted(line.moves, 'move')]
        if line.medal:
            score.props(f'data-medal={line.medal.name}')
            facts.append(f'{line.medal.name} medal')
        text(', '.join(facts), 'quiet', 'small')
        if line.can_review or line.can_resume:
            action, target = (
                ('Review', paths.review(line.run.id)) if line.can_review else ('Resume', paths.resume(line.run))
            )
            named(link(action, target), f'{action}: {title}, {counted(line.score, "point")}')
        else:
            text('Review later', 'quiet', 'small')
