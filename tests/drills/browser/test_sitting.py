"""Moving on within a sitting, behind nginx at a path: no load, and Back, Forward and a reload stay right."""

import pytest
from playwright.sync_api import expect

from engine.drills import load_drill
from tests.support.exercises import SMALL_PHONE, filled, place
from tests.support.hosts.nginx import Nginx


@pytest.mark.nginx
def test_next_by_a_double_tap_and_by_keys_then_back_forward_and_a_reload(visit, own_server, tmp_path):
    def solve(drill):
        place(finger, drill.start, drill.answer)
        expect(finger.page.get_by_role('region', name='Result')).to_be_focused()
        return load_drill(int(own_server.services.drills.next_for(finger.id)))

    def shows(drill):
        expect(finger['caption']).to_contain_text(f'Drill {drill.number} ')
        expect(finger.page).to_have_url(f'{nginx.url}/drills/{drill.number}')
        expect(finger.page).to_have_title('Drills · Eightfold')
        finger.connected()
        assert finger.squares('[data-filled]') == filled(drill.start)

    with Nginx(tmp_path / 'nginx', own_server) as nginx:
        finger, first, loads = visit(nginx.url, SMALL_PHONE), load_drill(900), []
        finger.open('/drills/900')
        finger.page.on('domcontentloaded', lambda page: loads.append(page.url))
        second = solve(first)
        finger['next'].dblclick()
        shows(second)
        expect(finger['goal']).to_be_focused()
        expect(finger.page.locator('[data-slot][aria-pressed=true]')).to_have_count(0)
        finger.page.keyboard.press('1')
        expect(finger.slot(0)).to_have_attribute('aria-pressed', 'true')
        finger.page.keyboard.press('Escape')
        expect(finger.slot(0)).to_have_attribute('aria-pressed', 'false')
        finger['goal'].tap()  # after a tap elsewhere, one on Next's spot is no second tap
        third = solve(second)
        for key in ('Tab', 'Tab', 'Tab', 'Enter'):
            finger.page.keyboard.press(key)
        shows(third)
        expect(finger['goal']).to_be_focused()
        assert loads == []

        for step, drill in (('back()', second), ('back()', first), ('forward()', second), ('forward()', third)):
            finger.page.evaluate(f'history.{step}')
            shows(drill)
        finger.reload()
        shows(third)
        assert (nginx.strays, finger.errors) == ([], [])
