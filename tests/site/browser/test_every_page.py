"""Every page, dialog and ending on the smallest phone, in the languages that are hardest to fit."""

from collections import defaultdict
from urllib.parse import quote

import pytest

from tests.support import scenes
from tests.support.hosts.server import Server
from tests.support.inspector import Inspector
from tests.support.player import PHONE
from tests.support.pseudo import PSEUDO_RTL
from tests.support.wording import untranslated
from ui.language.catalogues import LANGUAGES

SMALLEST_PHONE = PHONE | {'viewport': {'width': 320, 'height': 568}, 'reduced_motion': 'reduce'}
NEVER_MIRRORED = [
    *('[data-square]', '[data-slot]', '.piece', '.mini', '.scene'),
    *('.histogram', '.timeline', '.line-chart [role=img]'),
    *map(scenes.hook, ('party-code', 'party-link', 'link-code', 'link-address', 'code')),
]
ONLY_IN_REAL_WORDS = ('split', 'under')  # the pseudo-language's padding cannot wrap, and triples a word such as "1st"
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
            found = inspector.faults()
            if tag == PSEUDO_RTL:
                found = [fault for fault in found if not fault.startswith(ONLY_IN_REAL_WORDS)]
                found += inspector.stuck_lists()  # swipes are slow, and the longest words make the most lists scroll
                found += [f'not translated: {text}' for text in untranslated(player.page.content())]
            for fault in found:
                faults[fault].append(name)
            for selector, direction in player.page.evaluate(DIRECTIONS, ['html', *NEVER_MIRRORED]):
                directions[selector].add(direction)
            assert player.page.locator('html').get_attribute('lang') == tag, name
    assert not faults, '\n'.join(f'{fault} ({", ".join(names)})' for fault, names in faults.items())
    page_direction = 'rtl' if tag.startswith('ar') else 'ltr'
    assert directions == {'html': {page_direction}} | {selector: {'ltr'} for selector in NEVER_MIRRORED}


BOARD = '<div class="blocks"><div class="board"><p class="squares" data-square style="height: 40px"></p></div></div>'
LIST = '<ul class="list" style="height: 150px; overflow-y: auto; {}"><li style="height: 600px">Word</li></ul>'
COVER = '<p class="cover" style="position: relative; margin-top: -56px; height: 50px; background: red"></p>'


def pressed(script):
    return f'<script>document.querySelector("button").onclick = () => {{ {script} }}</script>'


def message(style):
    return f'<p id="answer" role="alert" style="{style}"></p>' + pressed('answer.textContent = "No."')


def findings(visit, markup, patience):
    """What is wrong with a small page, before or after its button is pressed."""
    player = visit('', SMALLEST_PHONE)
    inspector = Inspector(player, patience)
    head = '<!doctype html><meta name="viewport" content="width=device-width, minimum-scale=1">'
    player.page.goto('data:text/html,' + quote(f'{head}<div class="page"><button>Press</button>{markup}</div>'))
    before = inspector.faults()
    player.button('Press').tap()
    return {*before, *inspector.faults(), *inspector.stuck_lists()}


@pytest.mark.parametrize(
    ('markup', 'fault'),
    [
        ('<p style="width: 400px; height: 9px"></p>', 'px wide'),
        ('<p style="width: 20px; overflow: hidden; text-overflow: ellipsis">Donaudampfschiff</p>', 'cut off'),
        ('<p style="width: 60px; height: 20px; overflow: hidden">one two three four</p>', 'cut off'),
        ('<p class="button" style="width: 20px">Donaudampfschiff</p>', 'cut off'),
        ('<p style="position: fixed; left: -30px">Donaudampfschiff</p>', 'cut off'),
        ('<p style="width: 20px; overflow-wrap: anywhere">565</p>', 'split over lines in .page: 565'),
        ('<p style="width: 50px; overflow-wrap: anywhere">Vergleichen</p>', 'split over lines in .page: Vergleichen'),
        (message('margin-top: 900px'), 'outside the screen in .page: No.'),
        (f'<p>Hidden words</p>{COVER}', 'under .cover in .page: Hidden words'),
        (BOARD + COVER, 'under .cover: the board'),
        (BOARD + pressed('document.body.style.paddingTop = "13px"'), "the board's y changed by 13 px"),
        (LIST.format('touch-action: none'), 'a swipe cannot scroll'),
    ],
)
def test_each_check_can_fail(visit, markup, fault):
    found = findings(visit, markup, patience=1)
    assert found
    assert all(fault in one for one in found), found


def test_a_sound_page_passes_every_check(visit):
    markup = f'<p style="width: 60px">one 565 two three</p>{BOARD}{LIST.format("")}{message("")}'
    assert findings(visit, markup, patience=10_000) == set()
