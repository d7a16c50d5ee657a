"""What the map shows and offers, and that only the map pays for it."""

from xml.etree import ElementTree

import pytest
from nicegui import ui

from engine.journey.level import CHAPTER_LENGTH
from tests.support.journey_map import EVERY_LEVEL, award_stars, shown_on
from ui import paths
from ui.journey import trail
from ui.journey.chapters import CHAPTERS
from ui.server.http import assets

PERFECT = dict.fromkeys(EVERY_LEVEL, 3)


@pytest.mark.parametrize(
    ('stars', 'offered', 'words', 'counts'),
    [
        ({}, [1], 'Play level 1', ['0 / 600', '0 / 60', '0 / 60']),
        ({1: 3, 2: 1, 27: 2}, [28], 'Play level 28', ['6 / 600', '4 / 60', '2 / 60']),
        (PERFECT | {9: 2, 30: 1}, [9], 'Win more stars: level 9', ['597 / 600', '59 / 60', '58 / 60']),
        (PERFECT, [], 'You have won every star of the Journey!', ['600 / 600', '60 / 60', '60 / 60']),
    ],
)
def test_the_map_links_to_every_level_shows_its_stars_and_offers_one(simulate, services, stars, offered, words, counts):
    async def scenario(user):
        shown = shown_on(page := await user.open(paths.JOURNEY))
        assert shown.stars == dict.fromkeys(EVERY_LEVEL, 0) | stars
        assert (shown.uncovered, shown.current, shown.counts[:3]) == (set(stars), offered, counts)
        main = [one for one in page.elements.values() if isinstance(one, ui.link) and 'primary' in one.classes]
        assert [link.props['href'] for link in main] == list(map(paths.journey_level, offered))
        assert words in [getattr(one, 'text', None) for one in page.elements.values()]

    award_stars(services.database, 'ada', stars)
    simulate(scenario)


def test_200_results_add_no_element(simulate, services):
    async def scenario(user):
        empty = await user.open(paths.JOURNEY)
        before = len(empty.elements), shown_on(empty).tags
        award_stars(services.database, 'ada', dict.fromkeys(EVERY_LEVEL, 2))
        full = await user.open(paths.JOURNEY)
        assert (len(full.elements), shown_on(full).tags) == before
        assert len(full.elements) < 45

    simulate(scenario)


def test_each_level_has_one_piece_of_the_picture_and_one_place():
    assert sorted(trail.UNCOVERED_BY) == list(range(CHAPTER_LENGTH))
    assert len(set(trail.STOPS)) == CHAPTER_LENGTH


@pytest.mark.parametrize('chapter', CHAPTERS)
def test_a_chapters_picture_has_the_figures_that_stand_by_its_road(chapter):
    picture = ElementTree.parse(assets.FOLDER / f'chapter-{chapter}.svg')
    assert {figure for figure, *_ in trail.SCENERY} <= {part.get('id') for part in picture.iter()}


def test_other_pages_do_not_load_the_maps_styles():
    assert b'.journey-map' not in assets.styles()
    assert b'.journey-map' in assets.styles('map.css')
