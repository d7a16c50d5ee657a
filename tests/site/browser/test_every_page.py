"""Every page, dialog and ending on the smallest phone, in the languages that are hardest to fit."""

from collections import defaultdict

import pytest

from tests.support import scenes
from tests.support.hosts.server import Server
from tests.support.inspector import Inspector
from tests.support.player import PHONE
from tests.support.pseudo import PSEUDO_RTL
from tests.support.scenes import LAYOUT_FAULTS
from tests.support.wording import untranslated
from ui.language.catalogues import LANGUAGES

SMALLEST_PHONE = PHONE | {'viewport': {'width': 320, 'height': 568}, 'reduced_motion': 'reduce'}
NEVER_MIRRORED = [
    *('[data-square]', '[data-slot]', '.piece', '.mini', '.scene'),
    *('.histogram', '.timeline', '.line-chart [role=img]'),
    *map(scenes.hook, ('party-code', 'party-link', 'link-code', 'link-address', 'code')),
]
DIRECTIONS = """selectors => selectors.flatMap(selector =>
    [...document.querySelectorAll(selector)].map(one => [selector, getComputedStyle(one).direction]))"""


@pytest.mark.parametrize('tag', [PSEUDO_RTL, *(tag for tag in LANGUAGES.tags if tag in {'de', 'ru', 'ar'})])
def test_every_page_is_translated_and_fits_and_no_board_is_mirrored(visit, tmp_path, tag):
    """One walk serves all the checks, since loading the pages is most of its cost."""
    faults, directions = defaultdict(list), defaultdict(set)
    with Server(tmp_path, PSEUDO_LANGUAGES='1') as server:
        player = visit(server.url, SMALLEST_PHONE, locale=tag, extra_http_headers={'accept-language': tag})
        inspector = Inspector(player)
        for name in scenes.walk(player, server):
            found = inspector.faults() + inspector.stuck_lists()
            if tag == PSEUDO_RTL:
                found += [f'not translated: {text}' for text in untranslated(player.page.content())]
            for fault in found:
                faults[fault].append(name)
            for selector, direction in player.page.evaluate(DIRECTIONS, ['html', *NEVER_MIRRORED]):
                directions[selector].add(direction)
            assert player.page.locator('html').get_attribute('lang') == tag, name
    assert not faults, '\n'.join(f'{fault} ({", ".join(names)})' for fault, names in faults.items())
    page_direction = 'rtl' if tag.startswith('ar') else 'ltr'
    assert directions == {'html': {page_direction}} | {selector: {'ltr'} for selector in NEVER_MIRRORED}


@pytest.mark.parametrize(
    ('markup', 'fault'),
    [
        ('<p style="width: 400px; height: 9px"></p>', 'px wide'),
        ('<p style="width: 20px; overflow: hidden; text-overflow: ellipsis">Donaudampfschiff</p>', 'cut off'),
        ('<p style="width: 60px; height: 20px; overflow: hidden">one two three four</p>', 'cut off'),
        ('<p class="button" style="width: 20px">Donaudampfschiff</p>', 'cut off'),
        ('<p style="position: fixed; left: -30px">Donaudampfschiff</p>', 'cut off'),
    ],
)
def test_the_check_of_the_layout_can_fail(browser, markup, fault):
    with browser.new_page(viewport=SMALLEST_PHONE['viewport']) as page:
        page.set_content(f'<!doctype html><div class="page"><p>This fits.</p>{markup}</div>')
        assert [fault in found for found in page.evaluate(LAYOUT_FAULTS)] == [True]
