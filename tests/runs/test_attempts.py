"""A link opens the attempt that it names, and a run outlives whatever it was begun from."""

import pytest

from tests.support.games import finish, play, poor_moves


def one_move(services, run):
    return play(services, run, [next(poor_moves(run.game))])


def delete(services, player):
    services.players.erase(player, player)
    while services.players.erase_some_runs():
        pass


@pytest.fixture
def source(services):
    return finish(services, services.runs.free('bo', 'classic', 'demo'))


@pytest.fixture
def two_retries(services, source):
    replay = services.replays.open('ada', source.id)
    return [one_move(services, services.runs.begin_afresh(replay.new_retry('ada', 3))) for _ in range(2)]


def test_the_older_of_two_unfinished_retries_opens_and_stays_on_its_page(services, source, two_retries):
    older, newer = two_retries
    found = [services.runs.saved_retry('ada', source.id, 3, named) for named in (older.id, newer.id, '')]
    assert found == [older, newer, newer]
    assert services.runs.refresh(older) == older
    ended = finish(services, older)
    assert services.runs.refresh(older) == ended
    again = services.runs.again(ended)
    assert (again.attempt, again.game.played, services.runs.refresh(newer)) == (2, 3, newer)
    assert services.runs.refresh(ended) == again == services.runs.again(ended)


def test_a_link_names_only_the_players_own_attempt_of_that_series(services, source):
    own, other = (one_move(services, services.runs.free('ada', 'classic', seed)) for seed in ('demo', 'other'))
    for named in (source.id, other.id, 'f' * 16, '\0'):
        assert services.runs.free('ada', 'classic', 'demo', named) == own


def test_an_earlier_attempt_of_any_mode_can_be_named(services, source):
    runs, challenge = services.runs, services.challenges.share(source)
    for find in (
        lambda named: runs.daily('ada', None, named),
        lambda named: runs.free('ada', 'arcade', 'demo', named),
        lambda named: services.challenges.take_up('ada', challenge, named),
    ):
        first = finish(services, find(''))
        second = runs.again(first)
        assert (find(first.id), find('')) == (first, second)


def test_a_run_against_a_challenge_goes_on_after_its_sender_deletes_their_data(services, source):
    challenge = services.challenges.share(source)
    run = one_move(services, services.challenges.take_up('ada', challenge))
    delete(services, 'bo')
    assert (services.challenges.find(challenge.code), services.challenges.taken_up('cy', challenge.code)) == (
        None,
        None,
    )
    assert services.challenges.taken_up('ada', challenge.code, run.id) == run
    assert services.runs.again(finish(services, run)).game == run.first_position


def test_a_retry_goes_on_after_its_source_is_deleted(services, source, two_retries):
    delete(services, 'bo')
    assert services.runs.saved_retry('ada', source.id, 3) == two_retries[1]
    assert services.runs.again(finish(services, two_retries[1])).game.played == 3
