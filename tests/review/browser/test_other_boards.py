"""A hint, a second chance and a review on the 9×9 and 10×10 boards, by touch on a narrow phone and by keyboard."""

import pytest
from playwright.sync_api import expect

from engine.blocks import RULE_SETS, Game
from engine.coach import plan
from tests.support import games
from tests.support.exercises import axe_findings, filled, marked, place
from tests.support.player import PHONE

pytestmark = pytest.mark.parametrize('rules', ['boxes', 'ten'])


def open_loss(player, server, rules):
    """Returns the position at which the last pieces were dealt."""
    seed = games.seed_of_loss(rules, avoidable=True)
    run = games.finish(server.services, server.services.runs.free(player.id, rules, seed))
    player.open(f'/free?seed={seed}&rules={rules}')
    expect(player['verdict']).to_have_attribute('data-avoidable', 'true')
    return server.services.replays.open(player.id, run.id).last_tray


def test_a_second_chance_and_the_review_by_touch(visit, server, rules):
    player, size = visit(server.url, PHONE, viewport={'width': 320, 'height': 568}), RULE_SETS[rules].size
    start = open_loss(player, server, rules)
    expect(player['second-chance']).to_be_in_viewport(ratio=1)
    player['second-chance'].tap()
    player.button('Show me').tap()
    picture = player.page.locator('.steps .mini').first
    expect(picture).to_be_visible()
    boxes = picture.locator('i').evaluate_all('all => all.map(one => [one.offsetLeft, one.offsetTop])')
    assert [len(set(axis)) for axis in zip(*boxes, strict=True)] == [size, size]
    has_lines = picture.evaluate('one => getComputedStyle(one, "::after").backgroundImage') != 'none'
    shades = picture.locator('i:not([data-lit])').evaluate_all('all => all.map(i => getComputedStyle(i).background)')
    assert (has_lines, len(set(shades))) == ((True, 2) if RULE_SETS[rules].box_side else (False, 1))

    player['try-again'].tap()
    expect(player['shown']).to_have_count(0)
    going_on = place(player, start, plan(start).moves)
    expect(player['caption']).to_contain_text('Practice')
    assert player.squares('[data-filled]') == filled(going_on)

    player['first-game'].tap()
    player.page.get_by_role('link', name='Review').tap()
    player['flag'].first.tap()
    player.button('Why?').tap()
    expect(player['reasons']).to_be_in_viewport()
    assert marked(player)
    assert axe_findings(player) == []


def test_a_second_chance_and_a_hint_by_keyboard(mouse, server, rules):
    game = open_loss(mouse, server, rules)
    mouse['second-chance'].press('Enter')
    expect(mouse.page.get_by_role('grid')).to_be_focused()
    for move in plan(game).moves:
        mouse.page.keyboard.press(str(move.slot + 1))
        expect(mouse.page.locator('[data-ghost]').first).to_be_visible()
        mouse.steer(move.row, move.col)
        mouse.page.keyboard.press('Enter')
        game = game.play(move)
        expect(mouse['score']).to_have_text(str(game.score))
    expect(mouse['caption']).to_contain_text('Practice')
    mouse.sees(game)
    expect(mouse.page.get_by_role('grid')).to_be_focused()

    mouse.open(f'/free?seed=hint&rules={rules}')
    game = Game.new(rules, 'hint')
    for _ in range(4):  # into the second tray
        mouse.button('Hint').press('Enter')
        expect(mouse.page.locator('[data-ghost]').first).to_be_visible()
        expect(mouse.page.get_by_role('grid')).to_be_focused()
        mouse.page.keyboard.press('Enter')
        game = game.play(plan(game).moves[0])
        mouse.sees(game)
