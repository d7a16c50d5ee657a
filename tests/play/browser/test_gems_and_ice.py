"""A level in the hand: the preview, the landing before its answer, and a refusal."""

import pytest
from playwright.sync_api import expect

from tests.support.games import MARKED, set_try
from tests.support.hosts.proxy import Proxy
from tests.support.player import PHONE

GOES = {(0, col) for col in (1, 2, 4, 5, 6, 7)}
ICE, CRACKED = '25% 50%', '50% 50%'  # where each is in the file of pictures
WATCH = """() => {
    window.heard = [], window.flown = [];
    addEventListener('sound', (event) => heard.push(event.detail), true);
    addEventListener('animationend', ({target}) => {
        if (!target.matches('.flying-gem')) return;
        const {x, y, width} = target.getBoundingClientRect();
        flown.push(document.elementFromPoint(x + width / 2, y + width / 2).closest('[data-goal]')?.dataset.goal);
    }, true);
}"""


def picture(player, row, col):
    return player.square(row, col).evaluate('one => getComputedStyle(one, "::before").backgroundPosition')


@pytest.mark.parametrize('how', ['finger', 'keys'])
def test_gems_fly_and_ice_cracks_before_the_answer(visit, server, how):
    with Proxy(server.port) as proxy:
        player = visit(proxy.url, **(PHONE if how == 'finger' else {}))
        player.open(set_try(server.services, player.id, MARKED))
        player.page.evaluate(WATCH)
        assert picture(player, 0, 3) == ICE
        if how == 'finger':
            player.hold(0, 0, 6)
            expect(player.page.locator('.float [data-gem]')).to_have_count(1)
        else:
            player.page.keyboard.press('1')
            expect(player.page.locator('[data-ghost]')).to_have_count(2)
            player.steer(0, 6)
        expect(player.square(0, 3)).to_have_attribute('data-cracks', '')
        previewed = [player.squares(f'[data-{mark}]') for mark in ('clears', 'collects', 'gem')]
        assert previewed == [GOES, {(0, 2), (0, 7)}, {(0, 7)}]
        proxy.hold()
        player.release() if how == 'finger' else player.page.keyboard.press('Enter')
        player.page.wait_for_function('flown.length === 2 && !document.querySelector(".flying-gem")')
        assert player.page.evaluate('[flown, heard]') == [['gems'] * 2, ['clear1', 'gem', 'crack', 'shatter']]
        assert (player.squares('[data-bursting]'), picture(player, 0, 3)) == (GOES, CRACKED)
        expect(player.square(0, 3)).to_have_attribute('data-holds', 'ice')
        proxy.restore()
        player.sees(MARKED.play((0, 0, 6)))
        assert player.squares(':is([data-cracking], [data-gem])') == set()


def test_a_refused_drop_puts_the_marks_back_and_no_gem_flies_under_reduced_motion(visit, own_server):
    mouse = visit(own_server.url)
    mouse.page.emulate_media(reduced_motion='reduce')
    mouse.open(set_try(own_server.services, mouse.id, MARKED))
    mouse.page.evaluate(WATCH)
    with own_server.services.database.write() as connection:
        connection.exec_driver_sql('ALTER TABLE moves RENAME TO away')
    mouse.drag(0, 0, 6)
    expect(mouse['notice']).not_to_be_empty()
    mouse.sees(MARKED)
    expect(mouse.page.locator('[data-square]:is([data-burst], [data-cracking], [data-gem])')).to_have_count(0)
    assert (picture(mouse, 0, 3), mouse.page.evaluate('flown')) == (ICE, [])
    expect(mouse.page.locator('.flying-gem')).to_have_count(0)
