"""A challenge and its answer, each followed to the other person's screen."""

from playwright.sync_api import expect

from tests.support import games, places
from tests.support.hosts.server import wait_for
from tests.support.player import PHONE
from ui import paths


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
