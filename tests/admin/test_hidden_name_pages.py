"""A name that the operator has hidden is on no page of anybody else, and in none of their downloads."""

import io
import zipfile
from datetime import timedelta

import pytest

from engine.groups.rules import monday_of
from engine.groups.store import groups, members
from engine.leaderboard.standings import PAGE_SIZE
from engine.leaderboard.store import EntryStore
from engine.party.mode import USUAL_LENGTH
from tests.support import games, places
from tests.support.careers import store_career
from tests.support.simulated import sees, shown, until
from tests.support.words import fill_in
from ui import paths
from ui.leaderboard.panel import LeaderboardPanel
from ui.server.runtime.following import Follower

NAME, GROUP_NAME = 'Meanie', 'Meanies club'


def meet_everywhere(services, clock):
    """Ada plays beside the player 'mo' in every way. Returns her pages that name him, and then her other pages."""
    today, began = services.calendar.today(), monday_of(services.calendar.today()) - timedelta(7)
    shared = services.groups.create('mo', NAME, GROUP_NAME)
    left = services.groups.create('ada', 'Ada', 'Owls')
    invitation = services.groups.create('mo', NAME, 'Foxes').invitation
    services.groups.join('ada', shared.invitation, 'Ada')
    services.groups.join('mo', left.invitation, NAME)
    with services.database.write() as connection:
        connection.execute(groups.update().values(unsettled=began))
        connection.execute(members.update().values(joined=began))
    store_career(services, 'mo', {began: 900})
    EntryStore(services.database).add(began, 'mo', 'pruned', NAME, 900)
    his, hers = games.post(services, 'mo', NAME), games.post(services, 'ada', 'Ada')
    fill_in(services, services.progress.daily('mo'))
    services.groups.leave('mo', left.id)

    sent, got = (services.challenges.share(places.lost_game(services, player)) for player in ('ada', 'mo'))
    answer = games.finish(services, services.challenges.take_up('mo', sent))
    own_try = games.finish(services, services.challenges.take_up('ada', got))

    hosted, joined = services.parties.open('ada', 'Ada').code, services.parties.open('mo', NAME).code
    not_joined = services.parties.open('mo', NAME).code
    services.parties.join('mo', hosted, NAME)
    services.parties.join('ada', joined, 'Ada')
    services.parties.hosting.start_round('ada', hosted)
    clock.utc = f'{today}T12:{USUAL_LENGTH + 1:02}'

    naming = [
        paths.LEADERBOARD,
        paths.leaderboard(began),
        paths.group(shared.id),
        paths.group(left.id, began),
        paths.ME,
        paths.series(own_try),
        paths.party(joined),
        paths.big_screen(hosted),
        paths.party_results(hosted),
        paths.device_link(services.players.linking.offer('mo', 'mo').token),
    ]
    others = [
        *(paths.HOME, paths.daily(began), paths.WORDS, paths.WORDS_DAILY, paths.FREE, paths.GROUPS, paths.PARTIES),
        *(paths.group(left.id), paths.group(shared.id, began), paths.MY_DATA),
        *map(paths.group_invitation, (invitation, shared.invitation)),
        *(paths.party(hosted), paths.party(not_joined), paths.big_screen(joined), paths.party_practice(joined)),
        *(address(run.id) for run in (his, answer) for address in (paths.review, paths.record)),
        *(paths.comparison(hers.id, his.id), paths.comparison(sent.run, answer.id)),
    ]
    return shared, naming, others


async def everything_at(user, address):
    """A page as it is first sent and once it has loaded, or a download."""
    response = await user.http_client.get(address, follow_redirects=True)
    assert response.status_code == 200, address
    if zipfile.is_zipfile(file := io.BytesIO(response.content)):
        with zipfile.ZipFile(file) as workbook:
            return str([workbook.read(part) for part in workbook.namelist()])
    if 'html' not in response.headers['content-type']:
        return response.text
    await user.open(address)
    panels = [one for one in user.client.elements.values() if isinstance(one, LeaderboardPanel)]
    await until(lambda: all(panel.state.value.standings for panel in panels))
    loaded = str([one._to_dict() for one in user.client.elements.values()])
    user.client.delete()
    return response.text + loaded


@pytest.mark.slow
def test_a_hidden_name_is_nowhere(simulate, services, clock):
    group, naming, others = meet_everywhere(services, clock)
    services.admin.use_link('boss', services.admin.new_link())
    [entry] = [one for one in services.admin.read('boss').entries if one.name == NAME]

    async def scenario(user):
        assert [address for address in naming if NAME not in await everything_at(user, address)] == []
        services.admin.hide('boss', entry.id, 'name')
        services.admin.hide_group_name('boss', group.id)
        assert [address for address in naming + others if NAME in await everything_at(user, address)] == []

    simulate(scenario)


@pytest.mark.parametrize('page', [paths.party, paths.big_screen])
def test_a_new_page_of_a_watched_party_has_no_hidden_name_though_the_news_is_late(
    simulate, services, monkeypatch, page
):
    code = services.parties.open('ada', 'Ada').code
    services.parties.join('mo', code, NAME)
    services.admin.use_link('boss', services.admin.new_link())
    entries, day = EntryStore(services.database), services.calendar.today()
    entries.add(day, 'mo', 'run', NAME, 5)
    monkeypatch.setattr(Follower, '_wake', lambda _: None)

    async def scenario(user):
        await user.open(page(code))  # it stays open, and so the party stays watched
        assert NAME in (await user.http_client.get(page(code))).text
        services.admin.hide('boss', entries.of_player('mo', day).id, 'name')
        assert NAME not in (await user.http_client.get(page(code))).text

    simulate(scenario)


def test_an_open_second_page_of_the_leaderboard_loses_a_hidden_name(simulate, services):
    day, entries = services.calendar.today(), EntryStore(services.database)
    for number in range(PAGE_SIZE):
        entries.add(day, f'player {number}', 'run', 'Otter', 100)
    entries.add(day, 'mo', 'run', NAME, 5)
    services.admin.use_link('boss', services.admin.new_link())

    async def scenario(user):
        await user.open(paths.leaderboard(day, 2))
        await sees(user, 'table', NAME)
        services.admin.hide('boss', entries.of_player('mo', day).id, 'name')
        await until(lambda: NAME not in shown(user, 'table'))

    simulate(scenario)
