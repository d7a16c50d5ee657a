"""A group, followed on its owner's screen and on a friend's."""

import re

from playwright.sync_api import expect

from tests.support import games
from tests.support.axe import axe_violations
from tests.support.player import PHONE


def test_a_group_from_its_invitation_to_a_removal(visit, server):
    owner, friend, services = visit(server.url), visit(server.url, PHONE), server.services
    owner.open('/groups')
    owner['group-name'].fill('<b>Home</b>')
    owner['name'].fill('Sam')
    owner['name'].press('Enter')
    path = owner['invitation'].inner_text().removeprefix(server.url)
    assert 'Sam' not in friend.open(path).text()
    expect(owner.page.locator('[data-member]')).to_have_count(1)
    friend['pick-name'].tap()
    expect(friend['name']).to_have_value(re.compile(r'\w+ \d\d'))
    friend['name'].fill('Sam')
    friend['join'].tap()
    for page in (owner, friend):
        expect(page.page.locator('[data-member] bdi')).to_have_text(['Sam', 'Sam (2)'])

    theirs = games.play(services, services.runs.daily(friend.id), [(0, 0, 0)])
    expect(owner['blocks-table']).to_contain_text('Playing')
    theirs = services.runs.give_up(theirs)
    expect(owner.page.locator('[data-score]')).to_have_attribute('data-score', str(theirs.game.score))
    assert theirs.id not in owner.page.content()
    games.finish(services, services.runs.daily(owner.id))
    expect(owner.page.locator('[data-points="2"]')).to_have_count(1)
    assert axe_violations(owner.page) == axe_violations(friend.page) == []
    group = owner.page.url.removeprefix(server.url)
    owner.page.get_by_role('link', name='Compare').click()
    owner.page.wait_for_url('**/beside/*')
    owner.connected()
    owner.button('Next move').press('Enter')
    expect(owner['compared-score'].last).to_have_text(f'{theirs.game.score} points · Game over')
    owner.open('/')
    expect(owner['group-places']).to_have_text('<b>Home</b>Blocks: 1st of 2')
    expect(owner['name']).to_have_value('Sam')

    owner.open(group)
    for control in (owner['group-settings'], owner.button('Remove Sam (2)'), owner['confirm']):
        control.click()
    expect(friend['problem']).to_contain_text('You are not in this group')
    assert 'Home' not in friend.page.content().partition('<body')[2].partition('<script')[0]
    assert (friend.open(group).status, friend.open(path).status) == (404, 404)
