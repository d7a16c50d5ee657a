"""Link codes, merging two players, and unlinking."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date
from threading import Barrier, Event

import pytest

from engine.admin.pruning import OldRuns
from engine.calendar import Calendar
from engine.errors import NotFoundError, StaleError
from engine.players import device_store, link_code_store
from engine.players import linking as limits
from engine.players.identity import Notice, retired_topic
from engine.refusals import Refusal
from engine.runs.history_store import HistoryStore
from engine.runs.store import RunStore
from engine.services import Services
from engine.store.database import Database
from tests.support.careers import downloaded, link
from tests.support.games import finish, play, poor_moves, post
from tests.support.hosts.server import wait_for
from tests.support.refusals import refused

DAY = date(2026, 12, 25)
WRONG = 'AAAA-AAAA-AAAA'


@pytest.fixture
def linking(services):
    return services.players.linking


@pytest.fixture
def second_instance(database_url, tmp_path, clock):
    with closing(Database.open(database_url, tmp_path)) as database:
        yield Services(database, Calendar(clock))


def some_moves(services, run, count):
    return play(services, run, list(poor_moves(run.game))[:count])


def test_a_code_is_hashed_works_once_and_looking_at_it_changes_nothing(services, linking):
    offer = linking.offer('ada', 'ada')
    with services.database.read() as connection:
        stored = str(connection.execute(link_code_store.link_codes.select()).one())
    assert offer.token not in stored and offer.code.replace('-', '').lower() not in stored.lower()

    proposal = linking.open_link('bo', offer.token)
    assert linking.type_code('bo', 'bo', f' {offer.code.lower().replace("-", " ")} ') == proposal
    assert (services.players.player_of('bo'), linking.is_open(offer)) == ('bo', True)
    linking.confirm('bo', 'bo', proposal)
    assert (services.players.player_of('bo'), linking.device_count('ada'), linking.is_open(offer)) == ('ada', 2, False)
    with refused(Refusal.NO_SUCH_LINK, NotFoundError):
        linking.confirm('cy', 'cy', proposal)
    assert (services.players.player_of('cy'), services.players.notice_retired('cy')) == ('cy', False)


def test_a_code_ends_after_ten_minutes_or_when_replaced_or_withdrawn(linking, clock):
    replaced = linking.open_link('bo', linking.offer('ada', 'ada').token)
    offer, withdrawn = linking.offer('ada', 'ada'), linking.offer('cy', 'cy')
    linking.withdraw(withdrawn)
    for attempt in (lambda: linking.confirm('bo', 'bo', replaced), lambda: linking.open_link('bo', withdrawn.token)):
        with pytest.raises(NotFoundError):
            attempt()
    clock.utc = '2026-12-25T12:09:59'
    proposal = linking.open_link('bo', offer.token)
    clock.utc = '2026-12-25T12:10:01'
    for attempt in (lambda: linking.confirm('bo', 'bo', proposal), lambda: linking.type_code('bo', 'bo', offer.code)):
        with pytest.raises(NotFoundError):
            attempt()


def test_bad_codes_and_ones_own_are_told_why(linking):
    offer = linking.offer('ada', 'ada')
    for typed in ('', 'abc', 'OOOO-OOOO-OOOO', '\x00' * 12):
        with refused(Refusal.BAD_LINK_CODE, limit=12):
            linking.type_code('bo', 'bo', typed)
    with pytest.raises(NotFoundError):
        linking.open_link('bo', '\ud800')
    with refused(Refusal.ALREADY_LINKED):
        linking.open_link('ada', offer.token)


def test_codes_and_links_work_as_people_pass_them_on(linking):
    offer = linking.offer('ada', 'ada')
    address, proposal = f'https://example.org/games/me/link/{offer.token}', linking.open_link('bo', offer.token)
    full_width = ''.join('ー' if one == '-' else chr(ord(one) + 0xFEE0) for one in offer.code)
    codes = [f'“{offer.code}”.', full_width, f'\u2066{offer.code}\u2069\n', ' '.join(offer.code)]
    links = [
        address,
        f' <{address}/>',
        f'{address}.',
        f'Open {address.upper()} a bit later',
        f'{address[:50]}\n{address[50:]}',
    ]
    assert [typed for typed in codes + links if linking.type_code('bo', 'bo', typed) != proposal] == []


def test_of_browsers_that_confirm_one_code_at_once_one_is_linked(services, second_instance, linking):
    proposal, together = linking.open_link('bo', linking.offer('ada', 'ada').token), Barrier(4)

    def confirm(number):
        together.wait()
        with suppress(NotFoundError):
            (services, second_instance)[number % 2].players.linking.confirm(f'b{number}', f'b{number}', proposal)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(confirm, range(4)))
    assert [services.players.player_of(f'b{number}') for number in range(4)].count('ada') == 1


def test_wrong_codes_stop_only_the_browser_that_typed_them(linking, clock):
    offer = linking.offer('ada', 'ada')
    for device in ['bo'] * limits.TRIES_PER_DEVICE + [f'no cookie {number}' for number in range(1000)]:
        with pytest.raises(NotFoundError):
            linking.type_code(device, device, WRONG)
    with refused(Refusal.TOO_MANY_LINK_CODES):
        linking.type_code('bo', 'bo', offer.code)
    assert linking.type_code('cy', 'cy', offer.code).code.player == 'ada'
    assert linking.open_link('bo', offer.token).code.player == 'ada'
    clock.utc = '2026-12-25T12:01'
    assert linking.type_code('bo', 'bo', offer.code).code.player == 'ada'


def test_both_histories_are_kept(services, linking):
    first = finish(services, services.runs.free('ada', 'classic', 'same'))
    second = some_moves(services, services.runs.free('bo', 'classic', 'same'), 2)
    third = finish(services, services.runs.free('bo', 'tessera'))
    code = services.challenges.share(third).code
    linking.share_bests('bo', 'bo', {'arcade': 900, 'classic': 1})
    linking.share_bests('ada', 'ada', {'arcade': 700})
    attempt = services.progress.open('bo', 1)
    while not attempt.solved:
        attempt, _ = services.progress.hint(attempt)
    link(services, 'bo', to='ada')

    data = downloaded(services, 'ada')
    assert [run['id'] for run in data['runs']] == [first.id, second.id, third.id]
    assert [challenge['code'] for challenge in data['challenges']] == [code]
    bests = {'classic': first.game.score, 'tessera': third.game.score, 'arcade': 900, 'boxes': 0, 'ten': 0}
    assert (services.players.history.summary('ada').bests, services.progress.stars('ada')) == (bests, {1: 2})
    assert services.runs.free('ada', 'classic', 'same').id == second.id


@pytest.mark.parametrize('higher', ['ada', 'bo'])
@pytest.mark.parametrize('posted', [(0,), (1,), (0, 1), ()], ids=['higher', 'lower', 'both', 'neither'])
def test_the_higher_ranked_run_counts_and_entries_stay_but_never_grow(services, higher, posted):
    players = [higher, 'bo' if higher == 'ada' else 'ada']
    ranked = [services.runs.give_up(some_moves(services, services.runs.daily(p), 2 - n)) for n, p in enumerate(players)]
    for number in reversed(posted):
        services.daily.post(players[number], DAY, f'Name {number}')
    before = services.daily.standings(DAY)
    link(services, 'bo', to='ada')

    own = services.daily.player_day('ada', DAY)
    assert (own.ranked.id, own.streak, own.can_post) == (ranked[0].id, 1, not posted)
    assert (own.entry and own.entry.run) == (ranked[posted[0]].id if posted else None)
    assert (services.daily.standings(DAY), own.posted_another_run) == (before, posted == (1,))
    services.daily.post('ada', DAY, 'Again')
    assert services.daily.standings(DAY).entries == max(len(posted), 1)
    assert not services.runs.again(services.runs.daily('ada')).ranked


def test_three_who_posted_can_be_linked(services):
    for name in ('ada', 'bo', 'cy'):
        post(services, name, name)
    link(services, 'bo', to='cy')
    link(services, 'cy', to='ada')
    assert {services.players.player_of(device) for device in ('ada', 'bo', 'cy')} == {'ada'}
    assert [entry['name'] for entry in downloaded(services, 'ada')['entries']] == ['ada', 'bo', 'cy']


def test_an_unfinished_ranked_run_is_the_one_that_is_resumed(services):
    ranked = some_moves(services, services.runs.daily('bo'), 2)
    later = some_moves(services, services.runs.daily('ada'), 1)
    link(services, 'bo', to='ada')
    resumed, in_its_tab = services.runs.daily('ada'), services.runs.refresh(later)
    assert [(run.id, run.ranked) for run in (resumed, in_its_tab)] == [(ranked.id, True), (later.id, True)]
    services.runs.give_up(in_its_tab)
    assert not services.runs.again(finish(services, services.runs.refresh(resumed))).ranked
    assert services.replays.open('ada', later.id).run.game == later.game


@pytest.mark.parametrize('last_day', [25, 27], ids=['still open', 'closed'])
def test_a_run_abandoned_on_one_device_takes_neither_streak_nor_score_from_the_other(services, clock, last_day):
    some_moves(services, services.runs.daily('bo'), 1)
    for day in range(25, last_day + 1):
        clock.utc = f'2026-12-{day}T13:00'
        finish(services, services.runs.daily('ada'))
    before = services.players.history.summary('ada').dailies
    link(services, 'bo', to='ada')
    assert services.players.history.summary('ada').dailies == before
    assert before.streak == last_day - 24


def test_practice_does_not_become_ranked_where_the_ranked_runs_were_pruned(services, clock):
    ranked = [finish(services, services.runs.daily(player)) for player in ('ada', 'bo')]
    moment = clock()
    for run in ranked:
        some_moves(services, services.runs.again(run), 1)
    assert OldRuns(services.database).prune(moment, ranked_too=True) == 2
    link(services, 'bo', to='ada')
    assert [run['ranked'] for run in downloaded(services, 'ada')['runs']] == [False, False]


def test_a_merge_that_fails_at_its_last_step_changes_nothing(services, linking, monkeypatch):
    post(services, 'ada', 'Ada')
    post(services, 'bo', 'Bo', moves=2)
    proposal = linking.open_link('bo', linking.offer('ada', 'ada').token)

    def everything():
        return [downloaded(services, player) | {'downloaded': ''} for player in ('ada', 'bo')]

    before = everything()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(device_store, 'merge_players', lambda *_: 1 / 0)
        linking.confirm('bo', 'bo', proposal)
    assert everything() == before
    linking.confirm('bo', 'bo', proposal)


@pytest.mark.parametrize('played', [0, 2], ids=['a first move', 'mid-run'])
def test_a_drop_that_crosses_with_the_merge_is_played_for_the_linked_player(
    services, second_instance, monkeypatch, played
):
    run = some_moves(services, services.runs.free('bo', 'classic', 'open'), played)
    merge, dropping, writing, drops = device_store.merge_players, ThreadPoolExecutor(1), Event(), []
    save = RunStore.save

    def note_and_save(*arguments):
        writing.set()
        return save(*arguments)

    monkeypatch.setattr(RunStore, 'save', note_and_save)

    def merge_during_a_drop(connection, kept, absorbed):
        drops.append(dropping.submit(some_moves, second_instance, run, 1))
        wait_for(writing.is_set, 'the drop to reach the store')
        merge(connection, kept, absorbed)

    monkeypatch.setattr(device_store, 'merge_players', merge_during_a_drop)
    with dropping:
        link(services, 'bo', to='ada')
    assert drops[0].result().game.played == played + 1
    assert services.runs.free('ada', 'classic', 'open').game == drops[0].result().game
    assert HistoryStore(services.database).count('bo') == 0


@pytest.mark.parametrize(('staying', 'cut_off'), [('ada', 'bo'), ('bo', 'ada')])
def test_unlinking_leaves_everything_here_and_nothing_to_the_others(services, linking, staying, cut_off):
    post(services, 'ada', 'Ada')
    link(services, 'bo', to='ada')
    open_run, heard = some_moves(services, services.runs.free('ada', 'classic', 'open'), 1), []
    known_code = linking.offer(cut_off, 'ada')
    services.channel.listen(retired_topic('ada'), heard.append)
    linking.unlink_others(staying, 'ada')

    here, there = services.players.player_of(staying), services.players.player_of(cut_off)
    assert (len({'ada', 'bo', here, there}), heard, linking.is_open(known_code)) == (4, [''], False)
    assert [HistoryStore(services.database).count(player) for player in (here, there, 'ada')] == [2, 0, 0]
    assert [services.players.identity(device).notice for device in (staying, cut_off)] == [None, Notice.UNLINKED]
    assert (services.daily.player_day(here, DAY).entry.name, linking.device_count(here)) == ('Ada', 1)
    for from_an_open_tab in (
        lambda: some_moves(services, open_run, 1),
        lambda: some_moves(services, services.runs.free('ada', 'classic'), 1),
        lambda: linking.offer(cut_off, 'ada'),
        lambda: services.players.erase(cut_off, 'ada'),
        lambda: linking.confirm(cut_off, 'ada', linking.open_link('ada', linking.offer('cy', 'cy').token)),
    ):
        with pytest.raises(StaleError):
            from_an_open_tab()
    assert services.runs.free(here, 'classic', 'open').game == open_run.game
    assert some_moves(services, services.runs.daily(there), 1).ranked
    with refused(Refusal.NO_OTHER_DEVICE):
        linking.unlink_others(staying, here)


@pytest.mark.parametrize('leaving', ['ada', 'bo'])
def test_a_device_that_unlinks_itself_leaves_everything_to_the_others(services, linking, leaving):
    post(services, 'ada', 'Ada')
    for device in ('bo', 'cy'):
        link(services, device, to='ada')
    before = downloaded(services, 'ada')
    linking.unlink_this(leaving, 'ada')

    [stayed] = {services.players.identity(device) for device in {'ada', 'bo', 'cy'} - {leaving}}
    assert (downloaded(services, stayed.player) | {'downloaded': ''}, stayed.notice) == (
        before | {'downloaded': '', 'devices': 2},
        None,
    )
    left = services.players.identity(leaving)
    assert (downloaded(services, left.player)['runs'], left.notice) == ([], Notice.UNLINKED)
    with pytest.raises(StaleError):  # from a tab that it still has open
        services.players.erase(leaving, 'ada')
    with refused(Refusal.NO_OTHER_DEVICE):
        linking.unlink_this(leaving, left.player)
    link(services, leaving, to='cy')
    assert services.players.identity(leaving) == stayed


def test_a_player_has_only_so_many_devices(services, monkeypatch):
    monkeypatch.setattr(limits, 'MAX_DEVICES', 2)
    link(services, 'bo', to='ada')
    with refused(Refusal.TOO_MANY_DEVICES, limit=2):
        link(services, 'cy', to='ada')
