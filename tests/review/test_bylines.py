"""Whose game a review or a comparison says it is, and Today's place in a group."""

import pytest

from engine.groups.news import group_topic
from engine.players.hidden_name_store import hidden_names
from engine.runs.modes import FreeMode
from tests.support import games
from tests.support.simulated import sees, shown, until
from ui import paths
from ui.today import strip


@pytest.fixture
def byline(services):
    return services.bylines.of


def daily(services, player):
    return games.finish(services, services.runs.daily(player, services.calendar.today()))


def group_of_bo_and_ada(services):
    group = services.groups.create('bo', 'Bo <b>', 'Home')
    return services.groups.join('ada', group.invitation, 'Ada')


def hide(services, player, name):
    with services.database.write() as connection:
        connection.execute(hidden_names.insert().values(player=player, name=name))


def test_a_member_is_named_to_the_group_until_they_leave(services, byline):
    group, run = group_of_bo_and_ada(services), daily(services, 'bo')
    services.groups.create('cy', 'Cy', 'Elsewhere')
    assert [byline(viewer, run) for viewer in ('ada', 'bo', 'cy')] == ['Bo <b>', '', '']
    services.groups.leave('bo', group.id)
    services.names.choose('bo', 'Newer')
    assert byline('ada', run) == ''


def test_a_posted_game_has_its_entrys_name_and_a_hidden_name_shows_nowhere(services, byline):
    group_of_bo_and_ada(services)
    games.post(services, 'bo', 'Bo')
    run = services.daily.ranked_run('bo', services.calendar.today())
    assert [byline(viewer, run) for viewer in ('ada', 'cy')] == ['Bo', 'Bo']
    hide(services, 'bo', 'Bo')
    assert [byline(viewer, run) for viewer in ('ada', 'cy')] == ['', '']


def test_the_two_sides_of_a_challenge_are_named_only_to_each_other(services, byline):
    for player in ('ada', 'bo'):
        services.names.choose(player, player.title())
    sent = games.finish(services, FreeMode('classic', 'demo').new_run('bo'))
    challenge = services.challenges.share(sent)
    assert byline('ada', sent) == ''
    answer = games.finish(services, services.challenges.take_up('ada', challenge))
    games.finish(services, services.challenges.take_up('cy', challenge))
    assert (byline('ada', sent), byline('bo', answer), byline('cy', answer)) == ('Bo', 'Ada', '')
    services.challenges.sign(sent, '')
    assert byline('ada', sent) == ''
    services.challenges.sign(sent, 'Bo')
    hide(services, 'ada', 'Ada')
    hide(services, 'bo', 'Bo')
    assert (byline('ada', sent), byline('bo', answer)) == ('', '')


def test_review_and_compare_name_a_member_and_not_a_stranger(simulate, services):
    group_of_bo_and_ada(services)
    services.names.choose('cy', 'Cyril')
    own, members, strangers = (daily(services, player) for player in ('ada', 'bo', 'cy'))

    async def scenario(user):
        await user.open(paths.review(members.id))
        assert shown(user, 'review-of').startswith('Bo <b>')
        await sees(user, 'accuracy', '%')
        await user.open(paths.review(strangers.id))
        await sees(user, 'accuracy', '%')
        assert 'Cyril' not in shown(user, 'review-of')
        for other, name in ((members, 'Bo <b>'), (strangers, 'Your friend')):
            page = await user.open(paths.comparison(own.id, other.id))
            links = [one for one in page.elements.values() if one.props.get('data-testid') == 'compared-player']
            assert [link.text for link in links] == ['You', name]

    simulate(scenario)


def test_todays_place_follows_a_group_that_was_joined_after_the_page_opened(simulate, services, monkeypatch):
    monkeypatch.setattr(strip, 'CALM_SECONDS', 0)
    daily(services, 'ada')

    async def scenario(user):
        await user.open('/me')
        group = group_of_bo_and_ada(services)
        await sees(user, 'group-places', '1st of 1')
        daily(services, 'bo')
        await sees(user, 'group-places', '1st of 2')
        services.groups.remove('bo', group.id, group.member('ada').number)
        await until(lambda: group_topic(group.id) not in services.channel._listeners)
        assert 'Home' not in shown(user, 'group-places')

    simulate(scenario)
