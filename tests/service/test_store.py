import json
from contextlib import closing
from datetime import date

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from engine.service.calendar import Calendar
from engine.service.services import Services
from engine.store import schema
from engine.store.database import Database
from engine.store.errors import StoreError
from tests.support.games import DATA, finish
from tests.support.server import NOON, timestamp


def test_the_migrations_build_the_tables_that_the_code_expects(services):
    with services.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


@pytest.fixture
def restore(database_url, tmp_path, monkeypatch):
    """Each `store-v*.json` holds rows as a release wrote them. Never regenerate one: add another beside it."""

    def load(file, migration):
        upgrade = command.upgrade
        with monkeypatch.context() as patch:
            patch.setattr(command, 'upgrade', lambda config, _: upgrade(config, migration))
            with closing(Database.open(database_url, tmp_path)) as database, database.write() as connection:
                for name, rows in json.loads((DATA / file).read_text('utf-8')).items():
                    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
                    days = [column.name for column in table.c if isinstance(column.type, sa.Date)]
                    rows = [row | {day: date.fromisoformat(row[day]) for day in days if row[day]} for row in rows]
                    connection.execute(table.insert(), rows)

    return load


def test_what_release_1_stored_opens_whole(restore, database_url, tmp_path):
    restore('store-v1.json', '0001')
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(lambda: timestamp(NOON)))
        daily, free = services.runs.daily('ada'), services.runs.resume_free('ada', None)
        standings = services.daily.standings(daily.day)
        assert (standings.top[0].name, standings.place(daily.game.score)) == ('Zoë', (1, 1))
        assert services.replays.open('ada', daily.id).record.replay() == daily.game
        assert (free.game.played, free.assisted) == (2, True)
        assert services.replays.open('ada', finish(services, free).id).record.replay().over
        puzzle = services.progress.open('ada', 1).puzzle
        assert (puzzle.places, puzzle.hints) == (((0, 0), None, None, None), 1)
        assert database.cookie_secrets(None) == ['a secret for this test alone']
        assert services.runs.best('ada', 'classic') == daily.game.score


def test_what_release_2_stored_opens_whole(restore, database_url, tmp_path):
    restore('store-v2.json', '0007')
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


def test_a_database_from_a_later_release_is_refused(services):
    with services.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match='later release'):
        services.database.migrate()


def test_the_cookie_secret_is_made_once_unless_one_is_given(services):
    assert services.database.cookie_secrets('given') == ['given']
    [kept] = services.database.cookie_secrets(None)
    assert services.database.cookie_secrets(None) == [kept]
    assert services.database.cookie_secrets('given') == ['given', kept]
