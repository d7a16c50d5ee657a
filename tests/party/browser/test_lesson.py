"""A party run from the big screen alone, a guest between rounds, and a race against the computer."""

import re

from playwright.sync_api import expect

from tests.support import party
from tests.support.hosts.server import wait_for
from tests.support.party import BIG_SCREEN
from tests.support.player import PHONE


def lesson(visit, server):
    teacher, pupil, parties = visit(server.url, BIG_SCREEN), visit(server.url, PHONE), server.services.parties
    code = parties.open(teacher.id, 'Otter').code
    parties.join(pupil.id, code, 'Heron')
    teacher.open(f'/party/{code}/screen')
    pupil.open(f'/party/{code}')
    return teacher, pupil, code


def test_a_teacher_runs_it_all_from_the_big_screen(visit, own_server):
    teacher, pupil, code = lesson(visit, own_server)
    pupil['practice'].tap()
    pupil.page.wait_for_url('**/practice')
    pupil.connected()
    pupil.drag(0, 0, 0)
    expect(pupil.page.locator('[data-filled]').first).to_be_visible()
    teacher['host-controls'].click()
    teacher.page.get_by_role('group', name='Rounds', exact=True).get_by_text('1', exact=True).click()
    teacher.button('Rename Heron').click()
    teacher['name'].fill('=1+1')
    teacher['rename'].click()
    expect(teacher.page.locator('[data-entrant="=1+1"]')).to_be_visible()
    teacher.button('Remove =1+1').click()
    teacher.button('Cancel').click()
    expect(teacher.button('Rename =1+1')).to_be_visible()
    teacher.page.keyboard.press('Escape')
    teacher['start'].click()
    pupil.page.wait_for_url(f'**/party/{code}')
    party.pass_time(own_server, 3)
    score = party.play(own_server, code, pupil.id, 2).score
    expect(pupil['score']).to_have_text(str(score))
    expect(pupil.page.locator('.tabs')).to_be_hidden()

    teacher['end-round'].click()
    teacher['confirm'].click()
    expect(teacher.page.locator('[data-testid=podium][data-final]')).to_have_text(f'=1+11st{score}')
    expect(pupil['own-result']).to_contain_text('You got 1st place out of 1')
    expect(teacher.page.locator('.big-screen')).to_be_focused()
    with teacher.page.expect_download() as download:
        teacher['results'].click()
    assert download.value.suggested_filename == f'eightfold-{code}.xlsx'
    assert (
        teacher.page.request.get(f'{own_server.url}/party/{code}/results.csv').text().splitlines()[1]
        == f"1,'=1+1,{score},{score}"
    )
    assert pupil.page.request.get(f'{own_server.url}/party/{code}/results.csv').status == 404

    pupil['review'].tap()
    expect(pupil['way-back']).to_have_text(f'Back to party {code}')
    pupil.connected()
    for control in (teacher['start'], teacher['confirm']):
        control.click()
    expect(teacher['start']).to_have_text('Start')
    teacher['start'].click()
    expect(pupil['way-back']).to_have_text('A round has started. Go and play!')


def test_a_takeover_is_told_and_undone_and_a_guest_who_goes_is_away(visit, own_server):
    teacher, pupil, code = lesson(visit, own_server)
    own_server.services.parties.hosting.hand_over(
        teacher.id, code, own_server.services.parties.read(code).party.seats[1].number
    )
    expect(teacher.page.get_by_text('Heron is the host now.')).to_be_visible()
    teacher['take-over'].click()
    expect(teacher.page.locator('.big-screen')).to_be_focused()
    pupil['change-name'].tap()
    pupil['name'].fill('Egret')
    pupil['rename'].tap()
    expect(teacher.page.locator('[data-entrant=Egret]')).to_be_visible()
    pupil.open('/rules')

    def is_away():
        party.pass_time(own_server, 1)  # in steps, since the server may not have seen the page go yet
        return teacher.page.locator('[data-away][data-entrant=Egret]').count()

    wait_for(is_away, 'the guest to be shown as away')
    expect(teacher.page.get_by_role('heading', level=1)).to_have_text('Waiting for players')
    pupil.open(f'/party/{code}')
    expect(teacher.page.locator('[data-away]')).to_have_count(0)
    for control in (pupil['leave'], pupil['confirm']):
        control.tap()
    expect(teacher.page.locator('[data-entrant]')).to_have_count(0)


def test_one_press_starts_a_race_against_the_computer(visit, own_server):
    finger = visit(own_server.url, PHONE)
    finger.open('/party')
    finger['race-alone'].tap()
    finger.page.wait_for_url(re.compile(r'/party/\d{6}$'))
    party.pass_time(own_server, 3)
    expect(finger.page.locator('[data-shape]')).to_have_count(3)
    expect(finger.page.locator('.party-place')).to_have_text('1stof 4')
