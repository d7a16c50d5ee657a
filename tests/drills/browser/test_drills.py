import re

import pytest
from playwright.sync_api import expect

from engine.drills import load_drill, shipped
from tests.support.exercises import SMALL_PHONE, axe_findings, filled, place


def first_of(goal):
    return next(drill for drill in shipped() if drill.goal == goal and drill.rating >= 1400)


def on_show(player):
    return load_drill(int(player.page.url.rpartition('/')[2]))


def test_drill_after_drill_by_touch(visit, server):
    finger, seen = visit(server.url, SMALL_PHONE), []
    finger.open('/drills')
    expect(finger['rating']).to_have_text('Your rating: 1,000 · 0 in a row')
    for streak in (1, 2):
        seen.append(drill := on_show(finger))
        for move in drill.answer:
            finger.drag(*move)
            finger.at_rest()
        expect(finger['solved']).to_contain_text('Rating +')
        rating = round(server.services.drills.progress(finger.id).rating.value)
        expect(finger['rating']).to_have_text(f'Your rating: {rating:,} · {streak} in a row')
        expect(finger['next']).to_be_in_viewport(ratio=1)
        finger['next'].tap()
        expect(finger['solved']).to_have_count(0)
        expect(finger.page).not_to_have_url(re.compile(f'/{drill.number}$'))
    assert len({*seen, on_show(finger)}) == 3


def test_a_drill_by_keyboard(mouse):
    drill = first_of('empty')
    mouse.open(f'/drills/{drill.number}')
    expect(mouse['goal']).to_have_text('Empty the board')
    for slot, row, col in drill.answer:
        mouse.page.keyboard.press(str(slot + 1))
        expect(mouse.page.locator('[data-ghost]').first).to_be_visible()
        mouse.steer(row, col)
        mouse.page.keyboard.press('Enter')
        expect(mouse.page.locator(f'[data-slot="{slot}"][data-shape]')).to_have_count(0)
    expect(mouse['solved']).to_be_visible()
    expect(mouse.page.get_by_role('region', name='Result')).to_be_focused()
    mouse.page.keyboard.press('Tab')
    mouse.page.keyboard.press('Enter')
    expect(mouse['caption']).to_contain_text('Practice')
    expect(mouse.page.get_by_role('grid')).to_be_focused()
    assert mouse.squares('[data-filled]') == filled(drill.start)


def test_the_answer_is_sent_only_when_asked_for_and_asking_is_a_failure(mouse, server):
    drill, heard = first_of('empty'), []
    mouse.page.on('websocket', lambda socket: socket.on('framereceived', lambda frame: heard.append(str(frame))))
    heard.append(mouse.open(f'/drills/{drill.number}').text())
    sent = re.sub(r'\s', '', ''.join(heard))
    assert not any(f'[{slot},{row},{col}]' in sent for slot, row, col in drill.answer)
    assert 'data-mark' not in sent
    mouse.button('Show me').click()
    mouse['confirm'].click()
    expect(mouse['failed']).to_contain_text('Rating −')
    expect(mouse.page.locator('[data-square][data-filled]')).to_have_count(0)
    assert 'data-mark' in ''.join(heard)
    assert server.services.drills.progress(mouse.id).solved == 0


def test_show_me_warns_first_then_counts_its_lines_and_a_reload_still_leads_on(visit, server):
    drill, finger = load_drill(1662), visit(server.url, SMALL_PHONE)
    finger.open('/drills/1662')
    finger.button('Show me').tap()
    expect(finger.page.get_by_role('dialog')).to_contain_text('rating will go down')
    assert server.services.drills.progress(finger.id).attempts == 0
    finger['confirm'].tap()
    expect(finger.page.locator('.steps .mini')).to_have_count(len(drill.answer))
    expect(finger['next']).to_be_in_viewport(ratio=1)
    expect(finger['tally']).to_have_text('Lines: 3 of 3')
    finger.reload()
    finger['skip'].tap()
    expect(finger['caption']).not_to_contain_text('1662')


@pytest.mark.parametrize('theme', ['light', 'dark'])
def test_axe_finds_nothing_in_a_drill(visit, server, theme):
    drill, finger = first_of('lines'), visit(server.url, SMALL_PHONE, color_scheme=theme, reduced_motion='reduce')
    finger.open(f'/drills/{drill.number}')
    assert finger.page.evaluate('document.documentElement.scrollHeight <= innerHeight')
    assert axe_findings(finger) == []
    place(finger, drill.start, drill.answer)
    expect(finger['solved']).to_be_visible()
    assert axe_findings(finger) == []
