"""The sender of a challenge sees how it went."""

from contextlib import closing

from engine.service.calendar import Calendar
from engine.service.services import Services
from engine.store.database import Database
from tests.support import games
from tests.support.careers import link
from tests.support.old_stores import restore, unmigrated
from tests.support.server import timestamp


def send(services, player, moves):
    run = games.play(services, services.runs.free(player, 'classic', 'demo'), games.good_moves('demo', moves))
    return services.challenges.share(services.runs.give_up(run))


def answer(services, player, challenge, moves):
    run = services.challenges.take_up(player, challenge)
    run = services.runs.again(run) if run.ended else run
    return services.runs.give_up(games.play(services, run, games.good_moves('demo', moves)))


def test_each_finished_try_is_shown_and_is_new_until_it_is_read(services):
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
