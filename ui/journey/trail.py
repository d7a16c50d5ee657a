"""One chapter of the map as markup: its picture, its road, and the twenty levels on the road.

The markup has the same elements whatever the player has won. Attributes tell the styles what to draw.
"""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from engine.journey.level import CHAPTER_LENGTH, MOST_STARS
from ui import paths
from ui.journey.chapters import CHAPTERS, chapter_name, levels_of
from ui.language import Translator
from ui.paths import Links
from ui.server.http import assets
from ui.word_play.result import stars_words

Point = tuple[int, int]

WIDTH, HEIGHT = 360, 950
STOPS = (
    *((176, 66), (256, 96), (304, 166), (248, 228), (164, 232), (80, 256), (54, 338), (116, 396), (200, 392)),
    *((284, 416), (306, 498), (240, 552), (156, 548), (74, 574), (56, 656), (120, 712), (204, 708), (286, 740)),
    *((272, 824), (184, 866)),
)
"""Where the levels stand. Every second chapter is mirrored."""
SCENERY = (
    *(('large', 62, 120, 1.4), ('small', 118, 172, 0.9), ('middle', 204, 178, 1), ('large', 304, 352, 1.3)),
    *(('small', 226, 328, 1), ('middle', 150, 338, 0.9), ('middle', 52, 498, 1.3), ('small', 132, 492, 0.8)),
    *(('large', 212, 500, 0.9), ('large', 308, 672, 1.3), ('small', 226, 648, 1), ('middle', 150, 656, 0.9)),
    *(('large', 62, 850, 1.5), ('small', 170, 804, 0.9), ('middle', 304, 922, 1)),
    # A phone has no space for these.
    *(('middle', 430, 110, 1.3), ('large', 450, 290, 1.7), ('small', 410, 450, 1.2), ('large', 440, 620, 1.4)),
    *(('middle', 430, 820, 1.4), ('small', -50, 210, 1.2), ('large', -56, 440, 1.4), ('small', -50, 760, 1.2)),
)
"""A figure in the chapter's picture file, its place and its size."""
UNCOVERED_BY = (14, 3, 9, 5, 12, 7, 16, 19, 11, 1, 2, 10, 18, 17, 8, 13, 0, 15, 4, 6)
"""For each piece of the picture, in rows of five, which of the chapter's levels uncovers it. The middle comes last."""


def anchor(chapter: int) -> str:
    return f'chapter-{chapter}'


def star_count(t: Translator, stars: int, levels: int) -> str:
    most = MOST_STARS * levels
    name = escape(t('Stars: {stars} of {most}', stars=stars, most=most))
    return f'<span class=star-count role=img aria-label="{name}">{t.number(stars)} / {t.number(most)}</span>'


def chapter_markup(t: Translator, links: Links, chapter: int, stars: Mapping[int, int], next_level: int | None) -> str:
    levels, picture = levels_of(chapter), escape(links.local(assets.url(f'chapter-{chapter}.svg')))
    earned = [stars.get(number, 0) for number in levels]
    stops = ''.join(
        f'<li style={place}><a href="{escape(links.local(paths.journey_level(number)))}" data-stars={count} '
        f'aria-label="{_level_name(t, number, count)}"{" aria-current=step" * (number == next_level)}>{number}</a></li>'
        for number, count, place in zip(levels, earned, _places(chapter), strict=True)
    )
    walked = ''.join(bend for bend, count in zip(_bends(chapter), [earned[0], *earned], strict=True) if count)
    road = ''.join(_bends(chapter))
    return (
        f'<div class=chapter-card>{_heading(t, chapter, earned)}{_picture(t, chapter, picture, earned)}</div>'
        f'<div class=trail><svg viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden=true><path class=verge d="{road}"/>'
        f'<path class=road d="{road}"/><path class=walked d="{walked}"/>{_scenery(chapter, picture)}</svg>'
        f'<ol>{stops}</ol></div>'
    )


def _heading(t: Translator, chapter: int, earned: list[int]) -> str:
    if chapter == CHAPTERS[-1]:
        target, words = 'chapters', t('Back to the list of chapters')
    else:
        target, words = anchor(chapter + 1), t('Skip to the next chapter')
    numbered = t('Chapter {number}', number=chapter)
    return (
        f'<h2><small>{escape(numbered)}</small> {escape(chapter_name(t, chapter))}</h2>'
        f'{star_count(t, sum(earned), CHAPTER_LENGTH)}<a class="button skip" href=#{target}>{escape(words)}</a>'
    )


def _picture(t: Translator, chapter: int, address: str, earned: list[int]) -> str:
    first, won = levels_of(chapter)[0], sum(map(bool, earned))
    covers = ''.join(f'<i data-level={first + at}{" data-won" * bool(earned[at])}></i>' for at in UNCOVERED_BY)
    if won == CHAPTER_LENGTH:
        words = t('You have uncovered the whole picture!')
    elif won:
        words = t('Pieces of the picture: {count} of {total}', count=won, total=CHAPTER_LENGTH)
    else:
        words = t('Each level that you win uncovers a piece.')
    return (
        f'<div class=chapter-picture aria-hidden=true{" data-whole" * (won == CHAPTER_LENGTH)} '
        f'style="background-image:url({address})">{covers}</div><p>{escape(words)}</p>'
    )


@lru_cache(maxsize=8192)  # every level, with each count of stars, in nine languages
def _level_name(t: Translator, number: int, stars: int) -> str:
    name = t('Level {number}', number=number)
    return escape(f'{name}, {stars_words(t, stars)}')


def _across(chapter: int, x: int) -> int:
    return x if chapter % 2 else WIDTH - x


@lru_cache
def _places(chapter: int) -> list[str]:
    return [f'left:{_across(chapter, x) / WIDTH:.1%};top:{y / HEIGHT:.1%}' for x, y in STOPS]


@lru_cache
def _bends(chapter: int) -> list[str]:
    """The stretch of road that leads to each level, and then the one that leaves. They form a Catmull-Rom spline."""
    middle = WIDTH // 2
    points = [(middle, -60), (middle, 0), *STOPS, (middle, HEIGHT), (middle, HEIGHT + 60)]
    points = [(_across(chapter, x), y) for x, y in points]
    return [_bend(*points[at : at + 4]) for at in range(len(points) - 3)]


def _bend(before: Point, start: Point, end: Point, after: Point) -> str:
    leaving = (start[axis] + (end[axis] - before[axis]) // 6 for axis in (0, 1))
    arriving = (end[axis] - (after[axis] - start[axis]) // 6 for axis in (0, 1))
    return 'M{} {}C{} {} {} {} {} {}'.format(*start, *leaving, *arriving, *end)


def _scenery(chapter: int, address: str) -> str:
    return ''.join(
        f'<use href="{address}#{figure}" transform="translate({_across(chapter, x)} {y})scale({size})"/>'
        for figure, x, y, size in SCENERY
    )
