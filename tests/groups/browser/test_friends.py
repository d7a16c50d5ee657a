"""A group, a challenge's answer and a report, each followed to the other person's screen."""

import re

from playwright.sync_api import expect

from tests.support import games, places
from tests.support.axe import axe_violations
from tests.support.hosts.server import wait_for
from tests.support.player import PHONE
from ui import paths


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


def test_a_challenge_is_answered_and_its_sender_is_told(visit, server):
    sender, friend, services = visit(server.url), visit(server.url, PHONE), server.services
    challenge = services.challenges.share(places.lost_game(services, sender.id))
    friend.open(f'/free?vs={challenge.code}')
    expect(friend['told']).to_be_visible()
    run = services.challenges.take_up(friend.id, challenge)
    run = services.runs.give_up(games.play(services, run, [(0, 0, 0)]))
    expect(friend['rivalry']).to_have_text('Wins so far: you 0, your friend 1')
    friend['name'].fill('Heron')
    friend['sign-answer'].tap()
    expect(friend['notice']).to_contain_text('from Heron')
    sender.open('/rules')
    expect(sender.page.locator('[data-news]')).to_be_visible()
    sender.open('/me')
    expect(sender.page.locator('[data-rival=Heron]')).to_have_attribute('data-score', str(run.game.score))
    wait_for(lambda: not services.answers.has_new(sender.id), 'the answer to be seen')


def test_an_answer_stays_new_while_me_is_in_a_hidden_tab(visit, server):
    sender, services = visit(server.url), server.services
    challenge = services.challenges.share(places.lost_game(services, sender.id))
    sender.open('/me')
    set_hidden = """value => {
        Object.defineProperty(document, 'hidden', {value, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
    }"""
    sender.page.evaluate(set_hidden, True)
    for count in (1, 2):
        games.finish(services, services.challenges.take_up(f'friend-{count}-of-{sender.id}', challenge))
        expect(sender['answers'].locator('.badge')).to_have_count(count)
    assert services.answers.has_new(sender.id)
    sender.page.evaluate(set_hidden, False)
    wait_for(lambda: not services.answers.has_new(sender.id), 'the answers to be seen')


def test_sharing_saves_no_half_typed_name_and_the_link_knows_its_sender(visit, server):
    sender, services = visit(server.url), server.services
    run = places.lost_game(services, sender.id)
    sender.open(paths.resume(run))
    sender.page.get_by_role('button', name='Share').click()
    sender['name'].fill('Her')
    sender['name'].blur()
    sender.page.keyboard.press('Escape')
    sender.open(f'/free?vs={services.challenges.share(run).code}')
    expect(sender['told']).to_have_text('This is your own challenge. Send the link to a friend.')
    assert services.names.of(sender.id) == ''
    own_try = services.challenges.take_up(sender.id, services.challenges.share(run))
    services.runs.give_up(games.play(services, own_try, [(0, 0, 0)]))
    expect(sender.page.get_by_role('link', name='Compare the two games')).to_be_visible()
    expect(sender.page.get_by_text('Your friend')).to_have_count(0)


def test_each_refusal_of_a_new_group_stands_under_its_own_field(visit, server):
    player = visit(server.url, PHONE)
    player.open(paths.GROUPS)
    problems = player.page.locator('.entry-form .problem')
    player['name'].fill('x' * 21)
    player['create'].tap()
    expect(problems).to_have_text([re.compile('.'), ''])
    player['group-name'].fill('Home')
    player['create'].tap()
    expect(problems).to_have_text(['', re.compile('20')])


def test_a_reported_name_is_hidden_by_an_operator_until_they_are_revoked(visit, own_server):
    reader, operator, services = visit(own_server.url, PHONE), visit(own_server.url), own_server.services
    games.post(services, 'ada', 'Meanie')
    reader.open('/table')
    for control in (reader.button('Report a name'), reader.button('Report Meanie')):
        control.tap()
    expect(reader['notice']).to_contain_text('Thank you')

    link = f'/admin/{services.admin.new_link()}'
    assert [operator.open(path).status for path in (link, '/admin', link)] == [200, 404, 200]
    operator['confirm'].click()
    expect(operator['health']).to_contain_text('SQLite answers')
    operator.connected()
    assert axe_violations(operator.page) == []
    assert [one['httpOnly'] for one in operator.page.context.cookies() if one['name'].endswith('_operator')] == [True]
    operator['reported'].get_by_role('button', name='Hide name').click()
    expect(reader['table'].locator('bdi')).to_have_text('Player')
    expect(operator['log']).to_contain_text('hid the name of entry')
    services.admin.revoke(None)
    operator.button('Undo: Meanie').click()
    expect(operator.page.get_by_text('There is no page at this address.')).to_be_visible()
    assert services.daily.standings(services.calendar.today()).top[0].name == ''
