"""The sender of a challenge sees how it went."""

from contextlib import closing

import pytest

from engine.admin.pruning import OldRuns
from engine.calendar import Calendar
from engine.challenges.store import challenges
from engine.players.hidden_name_store import hidden_names
from engine.services import Services
from engine.store.database import Database
from tests.support import games
from tests.support.careers import downloaded, link
from tests.support.hosts.server import timestamp
from tests.support.old_stores import restore, unmigrated


def send(services, player, moves):
    run = games.play(services, services.runs.free(player, 'classic', 'demo'), games.good_moves('demo', moves))
    return services.challenges.share(services.runs.give_up(run))


def answer(services, player, challenge, moves):
    run = services.challenges.take_up(player, challenge)
    run = services.runs.again(run) if run.ended else run
    return services.runs.give_up(games.play(services, run, games.good_moves('demo', moves)))


def test_each_finished_try_is_shown_and_is_new_until_it_is_seen(services):
    challenge = send(services, 'ada', 3)
    answer(services, 'ada', challenge, 1)
    games.play(services, services.challenges.take_up('cy', challenge), games.good_moves('demo', 1))
    assert not services.answers.has_new('ada')
    services.names.choose('bo', 'Bo')
    run = answer(services, 'bo', challenge, 4)
    link(services, 'ada', to='laptop')
    assert services.answers.has_new('laptop')
    [shown] = services.answers.read('laptop', 1).answers
    assert (shown.name, shown.run, shown.score, shown.is_new) == ('Bo', run.id, run.game.score, True)
    assert services.answers.has_new('laptop')
    services.answers.mark_seen('laptop', shown)
    assert not services.answers.has_new('laptop')
    services.players.erase('bo', 'bo')
    assert services.answers.read('laptop', 1).answers == ()


def test_the_tally_runs_over_rematches_in_both_directions(services):
    hers, his = send(services, 'ada', 3), send(services, 'bo', 2)
    for moves in (1, 3, 4, *[2] * 8):
        answer(services, 'bo', hers, moves)
    answer(services, 'ada', his, 5)
    assert services.answers.tally_against('ada', his.code) == (10, 1)
    assert services.answers.tally_against('bo', hers.code) == (1, 10)
    first, second = (services.answers.read('ada', page) for page in (1, 2))
    assert (len(first.answers), first.has_older, len(second.answers), first.answers[0].tally) == (10, True, 1, (10, 1))


def test_a_try_from_before_friends_were_told_stays_private(database_url, tmp_path):
    restore(database_url, 'store-v2.json', '0007')
    with unmigrated(database_url) as connection:
        connection.exec_driver_sql("UPDATE runs SET ended = TRUE WHERE mode = 'challenge'")
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(lambda: timestamp('2026-12-25T13:00')))
        sender, challenge = services.players.player_of('ada'), services.challenges.find('22a43d4424')
        assert services.answers.read(sender, 1).answers == ()
        run = games.finish(services, services.challenges.take_up('cy', challenge))
        assert [one.run for one in services.answers.read(sender, 1).answers] == [run.id]
        prune(services, '2027-01-01')
        assert [one.score for one in services.answers.read(sender, 1).answers] == [run.game.score]


def prune(services, before):
    OldRuns(services.database).prune(timestamp(f'{before}T00:00'), ranked_too=False)


def tallies(services, player):
    return {one.tally for one in services.answers.read(player, 1).answers}


def stored_codes(services):
    with services.database.read() as connection:
        return [row.code for row in connection.execute(challenges.select())]


@pytest.mark.parametrize('is_heard', [True, False])
def test_pruning_linking_and_unlinking_lower_no_tally_and_later_tries_add_to_it(services, clock, is_heard):
    if not is_heard:  # as when the server is killed straight after each last move
        services.runs.milestone_listeners.clear()
    old = send(services, 'ada', 3)
    for moves in (1, 2, 2):
        answer(services, 'bo', old, moves)
    clock.utc = '2027-02-01T12:00'
    answer(services, 'bo', old, 4)
    for before in ('2027-01-01', '2027-01-01', '2027-03-01'):
        prune(services, before)
        assert (tallies(services, 'ada'), services.answers.has_new('ada')) == ({(3, 1)}, True)
        assert len(services.answers.read('ada', 1).answers) == 4
    link(services, 'ada', to='laptop')
    link(services, 'bo', to='phone')
    services.players.linking.unlink_others('phone', 'phone')
    bo = services.players.player_of('phone')
    new = send(services, bo, 2)
    answer(services, 'laptop', new, 3)
    assert (tallies(services, 'laptop'), tallies(services, bo)) == ({(4, 1)}, {(1, 4)})


def test_a_try_under_way_when_its_challenge_is_pruned_still_counts(services, clock):
    challenge = send(services, 'ada', 1)
    send(services, 'cy', 1)
    clock.utc = '2027-02-01T12:00'
    run = games.play(services, services.challenges.take_up('bo', challenge), games.good_moves('demo', 2))
    prune(services, '2027-01-01')
    assert (services.challenges.find(challenge.code), stored_codes(services)) == (None, [challenge.code])
    assert services.challenges.tried_in(run, challenge.code) == challenge._replace(run=None)
    services.runs.give_up(run)
    [shown] = services.answers.read('ada', 1).answers
    assert (shown.run, shown.shared_run, shown.to_beat, shown.tally) == (run.id, None, challenge.score, (0, 1))


@pytest.mark.parametrize('leaver', ['ada', 'bo'])
def test_a_pruned_try_is_downloaded_and_goes_when_either_friend_deletes_their_data(services, leaver):
    challenge = send(services, 'ada', 1)
    score = answer(services, 'bo', challenge, 2).game.score
    prune(services, '2027-01-01')
    [received], [tried] = (
        downloaded(services, 'ada')['answers_to_challenges'],
        downloaded(services, 'bo')['tries_without_a_run'],
    )
    assert (received['score'], tried) == (score, received | {'to_beat': challenge.score})
    services.players.erase(leaver, leaver)
    assert tallies(services, 'ada') == set()
    prune(services, '2027-01-01')
    assert stored_codes(services) == []


def test_a_tally_from_release_4_is_whole_before_and_after_pruning(database_url, tmp_path):
    restore(database_url, 'store-v4.json', '0011')
    with unmigrated(database_url) as connection:
        [to_beat] = connection.exec_driver_sql('SELECT score FROM runs JOIN challenges ON run = id').scalars()
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(lambda: timestamp('2026-12-25T13:00')))
        [before] = services.answers.read('ada', 1).answers
        assert (before.to_beat, before.tally) == (to_beat, (before.score < to_beat, before.score > to_beat))
        prune(services, '2027-01-01')
        assert services.answers.read('ada', 1).answers == (before._replace(run=None, shared_run=None),)


def test_a_challenge_shows_its_senders_present_name_unless_they_took_it_off(services):
    run = games.finish(services, services.runs.free('ada', 'classic'))
    code = services.challenges.share(run).code
    services.challenges.sign(run, '')
    services.names.choose('ada', 'Ada')
    assert services.challenges.find(code).name == 'Ada'
    services.challenges.sign(run, '')
    services.names.choose('ada', 'Lovelace')
    assert services.challenges.find(code).name == ''
    services.challenges.sign(run, 'Countess')
    assert services.challenges.find(code).name == 'Countess'


def test_a_hidden_name_is_on_no_challenge_and_no_answer(services):
    for player in ('ada', 'bo'):
        services.names.choose(player, 'Meanie')
    challenge = send(services, 'ada', 1)
    run = answer(services, 'bo', challenge, 1)
    with services.database.write() as connection:
        connection.execute(hidden_names.insert(), [{'player': player, 'name': 'Meanie'} for player in ('ada', 'bo')])
    shown = services.challenges.find(challenge.code), services.challenges.tried_in(run, challenge.code)
    assert [one.name for one in (*shown, *services.answers.read('ada', 1).answers)] == ['', '', '']
    services.names.choose('ada', 'Ada')
    assert services.challenges.find(challenge.code).name == 'Ada'
