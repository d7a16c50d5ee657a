from contextlib import closing

import pytest
import sqlalchemy as sa

from engine.channel import GREETING_EXCHANGES, leaderboard_topic, player_topic
from engine.errors import RefusedError, StoreError
from engine.services import Services
from engine.store.database import Database
from engine.store.news import news
from tests.support.games import play, post


@pytest.fixture
def other(services, database_url, tmp_path):
    """A second instance on the same database."""
    with closing(Database.open(database_url, tmp_path)) as database:
        yield Services(database, services.calendar)


def heard_at(services, topic):
    heard = []
    services.channel.listen(topic, heard.append)
    return heard


def test_a_change_is_announced_after_its_commit_and_a_refusal_is_not(services):
    seen = []
    stop = services.channel.listen(player_topic('ada'), lambda stamp: seen.append((stamp, services.runs.daily('ada'))))
    nobody = heard_at(services, player_topic('bo'))
    run = play(services, services.runs.daily('ada'), [(0, 0, 0)])
    with pytest.raises(RefusedError):
        play(services, run, [(1, 0, 0)])
    stop()
    play(services, run, [(1, 5, 5)])
    assert (seen, nobody) == ([(run.stamp, run)], [])


def test_another_instance_hears_once_for_each_batch(services, other):
    services.channel.batched = True
    day = services.calendar.today()
    own, moves, posts = (
        heard_at(services, player_topic('ada')),
        heard_at(other, player_topic('ada')),
        heard_at(other, leaderboard_topic(day)),
    )
    post(services, 'ada', 'Ada', moves=3)
    other.channel.exchange()
    assert moves == []
    own.clear()
    for _ in range(2):
        services.channel.exchange()
        other.channel.exchange()
    assert (own, moves, posts) == ([], [''], [''])


def settle(*channels):
    for _ in range(GREETING_EXCHANGES + 1):
        for channel in channels:
            channel.batched = True
            channel.exchange()


def test_a_lone_sqlite_server_writes_no_news_and_still_hears_a_command(services, other):
    def rows():
        with services.database.read() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(news))

    settle(Services(other.database, other.calendar).channel)  # a server that has stopped since
    settle(services.channel)
    heard = heard_at(services, 'command')
    other.channel.announce('command')
    services.channel.exchange()
    before = rows()
    services.channel.announce('move')
    services.channel.exchange()
    assert (heard, rows() - before) == ([''], 0 if services.database.is_sqlite else 1)


def test_a_server_that_was_alone_and_one_that_starts_later_hear_each_other(services, other):
    settle(services.channel)
    settle(other.channel, services.channel)
    here, there = heard_at(services, 'from there'), heard_at(other, 'from here')
    services.channel.announce('from here')
    other.channel.announce('from there')
    settle(services.channel, other.channel)
    assert (here, there) == ([''], [''])


def test_after_an_outage_nothing_stays_unsent_and_everybody_reads_again(services, other):
    def rename(old, new):
        with services.database.write() as connection:
            connection.exec_driver_sql(f'ALTER TABLE {old} RENAME TO {new}')

    here, there = heard_at(services, 'quiet'), heard_at(other, 'busy')
    rename('news', 'away')
    services.channel.announce('busy')
    with pytest.raises(StoreError):
        services.channel.exchange()
    rename('away', 'news')
    services.channel.exchange()
    other.channel.exchange()
    assert (here, there) == ([''], [''])


def test_old_news_is_swept_away(services, other, clock):
    other.channel.announce('old')
    clock.utc = '2026-12-25T12:05'
    services.channel.announce('new')
    with services.database.read() as connection:
        assert connection.scalars(sa.select(news.c.topics)).all() == [['new']]
