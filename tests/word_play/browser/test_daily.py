"""The daily of Word blocks, and the picker."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from engine.words import daily_number, load_daily, load_level
from tests.support.axe import axe_violations
from tests.support.player import PHONE
from tests.support.words import fill_in

FRIDAY = load_daily(daily_number(date(2026, 12, 25)))


def test_the_daily_is_solved_and_shared_and_tomorrows_stays_shut(finger):
    finger.open('/words')
    finger['daily'].tap()
    expect(finger['effort']).to_have_text('0 moves · 0 hints')
    finger.connected()
    for block, home in enumerate(FRIDAY.homes):
        finger.drag_block(FRIDAY, block, *home)
    for _ in range(2):
        expect(finger['verdict']).to_contain_text(f'{len(FRIDAY.blocks)} moves · 0 hints · Words streak: 1 day')
        finger.reload()
    finger.button('Share').tap()
    story = (
        f'Eightfold daily word puzzle, 25 Dec 2026 ★★★ {len(FRIDAY.blocks)} moves · 0 hints {"🟦" * 8} 🔥 1-day streak '
    )
    expect(finger['share-text']).to_have_text(
        re.compile(r'\s'.join(story.split(' ')) + r'http\S+/words/daily\?day=2026-12-25$')
    )
    assert finger.open('/words/daily?day=2026-12-26').status == 404
    expect(finger['problem']).to_contain_text('puzzle opens on')
    assert finger.open('/words/daily?day=soon').status == 400


def test_the_picker_opens_the_players_chapter_and_filters(finger, server):
    services = server.services
    fill_in(services, services.progress.open(finger.id, 300), but=2)
    fill_in(services, services.progress.open(finger.id, 1))
    fill_in(services, services.progress.hint(services.progress.open(finger.id, 2))[0])
    finger.open('/words')
    tiles = finger.page.locator('.levels a:visible')
    expect(finger.page.locator('.levels [data-begun]')).to_be_visible()
    expect(finger['continue']).to_have_text('Continue: level 300')
    expect(finger['continue']).to_be_in_viewport()
    expect(tiles).to_have_count(28)
    expect(finger.page.locator('.chapter summary').first).to_contain_text('5 / 84')
    finger.button('Under 3 stars').tap()
    expect(tiles.first).to_have_attribute('href', '/words/2')
    finger.button('Unfinished').tap()
    expect(tiles).to_have_count(1)
    expect(tiles).to_have_attribute('href', '/words/300')


def test_the_picker_is_true_after_back_and_keeps_open_chapters_open(mouse, server):
    level = load_level(1)
    mouse.open('/words')
    mouse['continue'].click()
    expect(mouse['lesson']).to_be_visible()
    mouse.connected()
    mouse.drag_block(level, 0, *level.homes[0])
    mouse.page.go_back()
    expect(mouse.page.locator('.levels [data-begun]')).to_have_attribute('href', '/words/1')
    mouse.connected()
    mouse.page.get_by_role('heading', name='Small Talk').click()
    fill_in(server.services, server.services.progress.open(mouse.id, 30))
    expect(mouse.page.locator('.levels [data-stars="3"]')).to_be_visible()


def test_a_newcomer_to_the_daily_is_told_the_goal_and_sees_their_counts_at_320_px(visit, server):
    finger = visit(server.url, PHONE, viewport={'width': 320, 'height': 568})
    finger.open('/words/daily')
    expect(finger.page.get_by_text('make words across and down')).to_be_in_viewport(ratio=1)
    finger.page.evaluate('document.fonts.ready')
    assert finger['effort'].evaluate('line => line.scrollWidth <= line.clientWidth')


@pytest.mark.parametrize('theme', ['light', 'dark'])
def test_axe_finds_nothing_in_the_daily(visit, server, theme):
    player, services = visit(server.url, PHONE, color_scheme=theme, reduced_motion='reduce'), server.services

    def violations():
        found = axe_violations(player.page)
        wcag = [each for each in found if any(tag.startswith('wcag') for tag in each['tags'])]
        return [(each['id'], each['nodes'][0]['html']) for each in wcag]

    game, _ = services.progress.hint(fill_in(services, services.progress.daily(player.id), but=2))
    player.open('/words/daily')
    expect(player['clue']).to_be_visible()
    assert violations() == []
    fill_in(services, game)
    player.reload()
    player['words'].get_by_role('button').first.tap()
    expect(player['definition']).to_be_visible()
    assert violations() == []
