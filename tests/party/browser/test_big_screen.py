"""The big screen in windows of the usual shapes."""

import pytest
from playwright.sync_api import expect

from engine.coach.players import careless
from engine.party.store import PartyStore
from tests.support import party
from tests.support.party import ANIMALS, BIG_SCREEN

LONG_NAMES = ['Mohammed Al-Rashid', 'عبد الرحمن الهاشمي', 'Александра Иванова', 'Maximiliane', 'さくら' * 4]
# The least sizes in px, with 32 players, of a short name and of any name.
LEAST = {(1024, 768): (22, 12), (1280, 800): (23, 14), (1920, 1080): (31, 19), (1920, 920): (30, 17)}
MEASURE = """() => {
    const box = (one) => one.getBoundingClientRect();
    const names = [...document.querySelectorAll('.entrant-name')], tiles = names.map(name => box(name.parentElement));
    const size = (name) => parseFloat(getComputedStyle(name).fontSize);
    const spills = (name, at) => name.scrollWidth > name.clientWidth + 1 || box(name).height > 2.3 * size(name)
        || box(name).height > tiles[at].height + 1 || tiles[at].bottom > innerHeight || tiles[at].right > innerWidth;
    return {
        short: size(names.find(name => name.textContent === 'Otter')),
        least: Math.min(...names.map(size)),
        spilt: names.filter(spills).map(name => name.textContent),
        height: (Math.max(...tiles.map(tile => tile.bottom)) - Math.min(...tiles.map(tile => tile.top))) / innerHeight,
        page: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
    };
}"""


def through_a_round(server, screen, count):
    """Yields in the lobby, the round and the results."""
    parties = server.services.parties
    code, guests = parties.open('Otter', 'Otter').code, [*LONG_NAMES, *ANIMALS[1:]][: count - 1]
    party.invite(server, code, guests)
    seated, later = parties.read(code).party, server.services.calendar.now() + 200  # so that nobody is away by then
    PartyStore(server.services.database).see(seated, [seat.number for seat in seated.seats], later)
    screen.open(f'/party/{code}/screen')
    for phase in ('lobby', 'playing', 'results'):
        if phase == 'playing':
            parties.hosting.start_round('Otter', code)
            party.pass_time(server, 3)
            for number, player in enumerate(['Otter', *guests]):
                party.play(server, code, player, max(1, 4 - number), careless)
        elif phase == 'results':
            party.pass_time(server, 180)
        expect(screen.page.locator(f'[data-phase={phase}] [data-entrant]:not([data-away])')).to_have_count(count)
        yield phase


def test_a_class_fills_a_window_of_any_shape_with_names_that_can_be_read(visit, own_server):
    screen = visit(own_server.url, BIG_SCREEN, reduced_motion='reduce')
    for phase in through_a_round(own_server, screen, 32):
        for (width, height), (short, least) in LEAST.items():
            screen.page.set_viewport_size({'width': width, 'height': height})
            seen = screen.page.evaluate(MEASURE)
            assert (seen['spilt'], seen['page']) == ([], [width, height]), (phase, width, seen)
            assert seen['short'] >= short and seen['least'] >= least and seen['height'] > 0.7, (phase, width, seen)


def test_a_tile_slides_from_where_it_stood_in_this_windows_grid(visit, own_server):
    screen, parties = visit(own_server.url, {'viewport': {'width': 1024, 'height': 768}}), own_server.services.parties
    code = parties.open('Otter', 'Otter').code
    party.invite(own_server, code, ANIMALS[1:12])
    parties.hosting.start_round('Otter', code)
    party.pass_time(own_server, 3)
    screen.open(f'/party/{code}/screen')
    tiles = screen.page.locator('[data-entrant]')
    screen.page.add_style_tag(content='.entrant { animation-play-state: paused !important }')
    name, before = tiles.last.get_attribute('data-entrant'), tiles.last.bounding_box()
    party.play(own_server, code, name, 1, careless)
    expect(tiles.first).to_have_attribute('data-entrant', name)
    assert tiles.first.bounding_box() == pytest.approx(before, abs=1)
