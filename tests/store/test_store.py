from contextlib import closing
from datetime import date

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from engine.blocks import Record
from engine.calendar import Calendar
from engine.services import Services
from engine.store import schema
from engine.store.database import Database
from engine.store.migrating import VERSION_TABLE
from tests.support.careers import downloaded
from tests.support.games import finish
from tests.support.hosts.server import NOON, timestamp
from tests.support.old_stores import restore


def test_the_migrations_build_the_tables_that_the_code_expects(services):
    with services.database.read() as connection:
        assert (
            compare_metadata(
                MigrationContext.configure(connection, opts={'version_table': VERSION_TABLE}), schema.metadata
            )
            == []
        )


def test_what_release_1_stored_opens_whole(database_url, tmp_path):
    restore(database_url, 'store-v1.json', '0001')
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(lambda: timestamp(NOON)))
        daily, free = services.runs.daily('ada'), services.runs.resume_free('ada', services.runs.last_rules('ada'))
        standings = services.daily.standings(daily.day)
        assert (standings.top[0].name, standings.place(daily.game.score)) == ('Zoë', (1, 1))
        assert services.replays.open('ada', daily.id).record.replay() == daily.game
        assert (free.game.played, free.assisted) == (2, True)
        assert services.replays.open('ada', finish(services, free).id).record.replay().over
        puzzle = services.progress.open('ada', 1).puzzle
        assert (puzzle.places, puzzle.hints) == (((0, 0), None, None, None), 1)
        assert database.cookie_secrets(None) == ['a secret for this test alone']
        assert services.runs.best('ada', 'classic') == daily.game.score


def test_what_release_2_stored_opens_whole(database_url, tmp_path):
    restore(database_url, 'store-v2.json', '0007')
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(lambda: timestamp('2026-12-25T11:51')))
        player = services.players.player_of('ada')
        assert player == services.players.player_of('phone')
        assert [services.runs.best(player, rules) for rules in ('classic', 'tessera', 'arcade')] == [21, 6, 18]
        assert services.daily.standings(services.calendar.today()).top[0].name == 'Zoë'

        challenge = services.challenges.find('22a43d4424')
        assert (challenge.name, challenge.scores) == ('Zoë', [0, 6, 10, 14, 18])
        assert services.challenges.take_up('bo', challenge).game.played == 1
        assert services.replays.open('bo', challenge.run).record.replay().score == 18
        assert services.runs.again(services.replays.retry(player, challenge.run, 3)).game.score == 14
        assert [reviewed.accuracy for reviewed in services.reviews.accuracies(player)] == [0.75]

        assert services.parties.lives(player, '323806').run.game.score == 18
        drills = services.drills.progress(player)
        assert (round(drills.rating.value), drills.attempts, drills.solved) == (970, 2, 1)
        assert [any(services.progress.daily(player).puzzle.places), services.progress.open(player, 1).puzzle.hints] == [
            True,
            1,
        ]


def test_what_release_3_stored_opens_whole(database_url, tmp_path):
    restore(database_url, 'store-v3.json', '0008')
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(lambda: timestamp('2026-12-25T11:51')))
        identities = [services.players.identity(device) for device in ('ada', 'phone', 'borrowed', 'gone')]
        assert [identity.notice for identity in identities] == [None, None, 'unlinked', 'deleted']
        player = identities[0].player
        own = services.daily.player_day(player, services.calendar.today())
        assert (own.ranked.game.played, own.entry.name, own.posted_another_run) == (2, 'Zoë', True)
        assert services.parties.lives(player, '507566').score == 18
        assert [services.players.erase_some_runs() for _ in range(3)] == [True, True, False]


def test_what_release_4_stored_opens_whole(database_url, tmp_path):
    restore(database_url, 'store-v4.json', '0011')
    now = timestamp('2026-12-25T11:51')
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(lambda: now))
        assert services.names.of('ada') == 'Zoë'
        assert [operator.id for operator in services.admin.operators()] == ['77abc5']
        services.admin.use_link('boss', services.admin.new_link())
        [hidden] = services.admin.read('boss').hidden_names
        assert (hidden, services.names.of('bo')) == (('bo', 'Bo', 'entry 2'), '')
        services.admin.put_back_name('boss', hidden)
        assert [entry.name for entry in services.daily.standings(date(2026, 12, 15)).top] == ['Zoë', 'Bo']
        [week] = services.group_tables.read('bo', 'b8b9dc1dc48566ee').past
        assert [name.text for name in week.winners['blocks']] == ['Zoë']
        assert [answer.name for answer in services.answers.read('ada', 1).answers] == ['Bo']
        assert [(entry.name, entry.reports) for entry in services.reports.reported(10)] == [('Bo', 1)]
        scene = services.parties.read('718156').scene(now)
        assert scene.is_over
        assert [(one.name, one.score) for one in scene.standings] == [('Easy bot', 54), ('Bo', 12)]


def test_what_release_5_stored_opens_whole(database_url, tmp_path):
    """Cy has left the group, Bo's name is hidden, the party's and the challenge's games are pruned, and Ada linked."""
    restore(database_url, 'store-v5.json', '0021')
    now = timestamp('2026-12-25T11:51')
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(lambda: now))
        lines = services.group_tables.read('ada', 'f2fcf6f216a9bac6', date(2026, 12, 15)).lines['blocks']
        assert [(line.name.text, line.points, line.has_left) for line in lines] == [
            ('Zoë', 3, False),
            ('', 2, False),
            ('Cy', 1, True),
        ]
        assert [(answer.score, answer.tally) for answer in services.answers.read('ada', 1).answers] == [(9, (1, 0))]
        assert [(one.name, one.score) for one in services.parties.read('976197').scene(now).standings] == [('', 9)]
        under_way = services.runs.daily(services.players.player_of('phone'))
        assert (under_way.ranked, under_way.game.played, services.daily.streaks('ada').current) == (True, 3, 1)
        assert list(services.journey.stars('ada').items()) == [(4, 3), (1, 2)]
        tried = services.journey.open('ada', 2)
        assert (tried.game.played, tried.game.needed, tried.game.pieces_left) == (2, {'gems': 1}, 7)
        records = [Record(**run['record']) for run in downloaded(services, 'ada')['runs'] if run['mode'] == 'journey']
        assert [record.replay().won for record in records] == [True, False]


def test_the_cookie_secret_is_made_once_unless_one_is_given(services):
    assert services.database.cookie_secrets('given') == ['given']
    [kept] = services.database.cookie_secrets(None)
    assert services.database.cookie_secrets(None) == [kept]
    assert services.database.cookie_secrets('given') == ['given', kept]
