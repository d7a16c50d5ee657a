"""Every level, with its stars and difficulty."""

from collections.abc import Sequence

from engine.service.progress import SOLVED, next_level
from engine.words import Summary
from ui.shell.phrases import counted
from ui.shell.widgets import box, drawing, link, text
from ui.words.verdict import stars_markup

CHAPTER = 56


def picker(summaries: Sequence[Summary], stars: dict[int, int]) -> None:
    current, solved = next_level(stars), sum(earned >= SOLVED for earned in stars.values())
    with box('page wide'):
        with box('page-top'):
            with box():
                text('Word blocks', tag='h1')
                progress = f'{solved} of {len(summaries)} solved, {counted(sum(stars.values()), "star")}.'
                text(progress if stars else 'Fit the blocks back into a grid of words.', 'quiet')
            label = f'Continue: level {current}' if stars else 'Play level 1'
            link(label, f'/words/{current}', 'button primary').props('data-testid=continue')
        for start in range(0, len(summaries), CHAPTER):
            chapter = summaries[start : start + CHAPTER]
            text(f'Levels {chapter[0].number}–{chapter[-1].number}', tag='h2')
            drawing(''.join(_tile(level, stars.get(level.number, 0), current) for level in chapter), 'levels')


def _tile(level: Summary, stars: int, current: int) -> str:
    size = f'{level.rows}×{level.cols}'
    name = f'Level {level.number}, {size}, difficulty {level.difficulty} of 5, {counted(stars, "star")}'
    marks = f'data-stars="{stars}" data-colour="{(4, 3, 2, 1, 0)[level.difficulty - 1]}"'
    return (
        f'<a href="/words/{level.number}" aria-label="{name}" title="{name}" {marks}'
        f'{" aria-current=step" if level.number == current else ""}><b>{level.number}</b><span>{size}</span>'
        f'<span class="stars">{stars_markup(stars)}</span>'
        f'<span class="effort" style="--of:{level.difficulty}"></span></a>'
    )
