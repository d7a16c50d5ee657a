from contextlib import closing

import pytest

from engine.calendar import Calendar
from engine.party.store import PartyStore
from engine.runs.store import RunStore
from engine.services import Services
from engine.store.database import Database
from tests.support.games import finish, post
from tests.support.hosts.command import assert_refused, eightfold
from tests.support.hosts.server import timestamp

LONG_AGO = Calendar(lambda: timestamp('2020-02-02T12:00'))


def test_the_operator_lists_and_removes_entries(database_url, tmp_path):
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, LONG_AGO)
        post(services, 'a', 'Rude', moves=3)
        post(services, 'b', 'Kind', moves=1)

    def names():
        lines = eightfold('entries', 'list', '--day', '2020-02-02', DATABASE_URL=database_url).stdout.splitlines()
        return {line.split()[2]: line.split()[0] for line in lines[1:]}

    listed = names()
    assert list(listed) == ['Rude', 'Kind']
    assert 'Removed Rude' in eightfold('entries', 'remove', listed['Rude'], DATABASE_URL=database_url).stdout
    assert list(names()) == ['Kind']
    assert_refused(eightfold('entries', 'remove', listed['Rude'], DATABASE_URL=database_url), 'no entry')


def test_prune_deletes_only_when_told_and_spares_ranked_and_recent_runs(database_url, tmp_path):
    with closing(Database.open(database_url, tmp_path)) as database:
        then, now, runs = Services(database, LONG_AGO), Services(database, Calendar()), RunStore(database)
        ranked, old = post(then, 'a', 'Ada'), finish(then, then.runs.free('a', 'classic', 'old'))
        recent = finish(now, now.runs.free('a', 'classic', 'recent'))

        def prune(*flags):
            output = eightfold('prune', '--older-than', 30, *flags, DATABASE_URL=database_url).stdout
            return output, [bool(runs.get(run.id) or runs.moves(run.id)) for run in (ranked, old, recent)]

        assert prune() == ('Runs to delete: 1. Add --yes to delete them.\n', [True, True, True])
        assert prune('--yes') == ('Runs deleted: 1\n', [True, False, True])
        assert prune('--yes', '--ranked') == ('Runs deleted: 1\n', [False, False, True])
        assert then.daily.standings(ranked.day).entries == 1


@pytest.mark.parametrize('command', ['prune --older-than 30 --yes', 'entries list', 'entries remove 1'])
def test_a_mistyped_data_folder_is_refused_and_not_made(tmp_path, command):
    assert_refused(eightfold(*command.split(), '--data-dir', tmp_path / 'dtaa'), 'no database', 'dtaa')
    assert list(tmp_path.iterdir()) == []


def test_prune_deletes_old_parties_too(database_url, tmp_path):
    with closing(Database.open(database_url, tmp_path)) as database:
        Services(database, Calendar()).parties.open('b', 'Bo')
        Services(database, LONG_AGO).parties.open('a', 'Ada')
        for flags, line, left in (((), 'Parties to delete: 1', 2), (('--yes',), 'Parties deleted: 1', 1)):
            assert line in eightfold('prune', '--older-than', 30, *flags, DATABASE_URL=database_url).stdout
            assert PartyStore(database).count_older(Calendar().now() + 1) == left
