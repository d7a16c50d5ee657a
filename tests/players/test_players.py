"""A player's history, their download, and deleting."""

from contextlib import closing
from datetime import date

import pytest
import sqlalchemy as sa

from engine.admin.pruning import OldRuns
from engine.blocks import Game, Record, read_records
from engine.calendar import Calendar
from engine.errors import ConflictError
from engine.leaderboard.store import EntryStore
from engine.party.mode import LifeSeries, PartyMode
from engine.players import hidden_name_store
from engine.players.store import player_tables
from engine.runs import history_store
from engine.runs.store import moves
from engine.services import Services
from engine.store.database import Database
from engine.store.schema import metadata
from tests.support.careers import days_before, downloaded, finish_deletions, link, store_career
from tests.support.games import finish, play, post
from tests.support.old_stores import restore
from tests.support.tries import solve

DAY = date(2026, 12, 25)
# Where the download has each table’s rows. A new table with a `player` column goes here and in `do_everything`.
DOWNLOADED_AS = {
    'runs': 'runs',
    'pruned_bests': 'bests_without_a_run',
    'pruned_tries': 'tries_without_a_run',
    'entries': 'entries',
    'journey_stars': 'journey_levels',
    'puzzles': 'word_levels',
    'word_dailies': 'word_dailies',
    'seats': 'parties',
    'drill_progress': 'drill_progress',
    'drill_cards': 'drills',
    'reviews': 'reviews',
    'devices': 'devices',
    'link_codes': 'link_code_expires',
    'names': 'name',
    'hidden_names': 'hidden_names',
    'reports': 'reports_made',
    'group_members': 'groups',
    'group_leavers': 'groups_left',
}


def do_everything(services, player):
    post(services, player, player)
    services.reports.report(player, services.daily.player_day(player, DAY).entry.id)
    services.groups.create(player, player, 'Alone')
    left = services.groups.create(f'{player}-friend', 'Pat', 'Left')
    services.groups.leave(player, services.groups.join(player, left.invitation, player).id)
    link(services, f'{player}-phone', to=player)
    run = finish(services, services.runs.free(player, 'classic'))
    services.challenges.share(run)
    theirs = services.challenges.share(finish(services, services.runs.free(f'{player}-friend', 'classic')))
    tried = finish(services, services.challenges.take_up(player, theirs))
    with services.database.write() as connection:
        connection.execute(metadata.tables['runs'].update().filter_by(id=tried.id).values(started=1, updated=1))
    OldRuns(services.database).prune(2, ranked_too=False)
    services.reviews.note(player, run, 0.8)
    services.players.linking.share_bests(player, player, {'arcade': 5})
    services.progress.hint(services.progress.open(player, 1))
    services.progress.hint(services.progress.daily(player))
    solve(services, player, 1)
    services.parties.open(player, player)
    services.drills.give_up(services.drills.open(player, '1'))
    services.players.linking.offer(player, player)
    with services.database.write() as connection:
        hidden_name_store.hide(connection, player, 'Meanie', 'entry 1')


def rows_of(services, player):
    """The player's rows in each table that has any, whether or not the code declares that table."""
    stored = sa.MetaData()
    with services.database.read() as connection:
        stored.reflect(connection)
        tables = [table for table in stored.tables.values() if 'player' in table.c]
        found = {table.name: connection.execute(table.select().filter_by(player=player)).all() for table in tables}
    assert set(found) == {table.name for table in player_tables()} == set(DOWNLOADED_AS)
    return {name: rows for name, rows in found.items() if rows}


@pytest.mark.parametrize('change', ['link', 'unlink', 'delete'])
def test_every_table_of_players_data_is_downloaded_emptied_and_closed_to_a_retired_player(services, change):
    for player in ('ada', 'bo', 'cy'):
        do_everything(services, player)
    before, bystander = rows_of(services, 'bo'), rows_of(services, 'cy')
    assert set(before) == set(DOWNLOADED_AS)
    data, nobodys = downloaded(services, 'bo'), downloaded(services, 'nobody')
    assert [key for key in [*DOWNLOADED_AS.values(), 'challenges', 'group_days'] if data[key] == nobodys[key]] == []

    if change == 'link':
        link(services, 'bo', to='ada')
    elif change == 'unlink':
        services.players.linking.unlink_others('bo', 'bo')
        after = downloaded(services, services.players.player_of('bo'))
        assert {key for key in data if after[key] != data[key]} <= {'downloaded', 'devices', 'link_code_expires'}
    else:
        services.players.erase('bo', 'bo')
        finish_deletions(services)
    assert (rows_of(services, 'bo'), rows_of(services, 'cy')) == ({}, bystander)

    for name, rows in before.items():
        with pytest.raises(ConflictError), services.database.write() as connection:
            try:
                connection.execute(metadata.tables[name].insert(), rows[0]._asdict())
            except sa.exc.IntegrityError as error:
                assert 'retired' in str(error.orig), name
                raise


def test_deleting_keeps_the_tallies_right_and_makes_each_device_a_new_player(services):
    for player in ('ada', 'bo', 'cy'):
        post(services, player, player)
    score = post(services, 'di', 'di').game.score
    entries = EntryStore(services.database)
    entries.remove(entries.of_player('cy', DAY).id)
    link(services, 'bo', to='ada')
    link(services, 'cy', to='ada')
    code = services.challenges.share(finish(services, services.runs.free('ada', 'classic'))).code
    services.players.erase('bo', 'ada')
    finish_deletions(services)

    standings = services.daily.standings(DAY)
    assert ([entry.name for entry in standings.top], standings.tally) == (['di'], [(score, 1)])
    with services.database.read() as connection:
        assert (len(connection.execute(moves.select()).all()), services.challenges.find(code)) == (1, None)
    fresh = {services.players.player_of(device) for device in ('ada', 'bo', 'cy')}
    assert len(fresh - {'ada', 'bo', 'cy'}) == 3
    assert all(post(services, player, 'New').ranked for player in fresh)


def test_the_download_and_deleting_go_by_small_batches_and_miss_no_run(services, monkeypatch):
    store_career(services, 'ada', {}, free=7)
    with services.database.write() as connection:
        connection.execute(metadata.tables['runs'].update().values(started=5))
    length = services.runs.last_finished_free('ada').game.played
    monkeypatch.setattr(history_store, 'BATCH_MOVES', 3 * length)
    pieces, runs = list(services.players.download('ada')), downloaded(services, 'ada')['runs']
    assert ([piece.count('"record"') for piece in pieces], len({run['id'] for run in runs})) == ([0, 3, 3, 1, 0], 7)
    assert all(Record(**run['record']).replay().score == run['score'] for run in runs)
    assert [record for _, record in read_records(''.join(pieces))] == [Record(**run['record']) for run in runs]
    monkeypatch.setattr(history_store, 'BATCH_MOVES', 1)
    services.players.erase('ada', 'ada')
    assert [services.players.erase_some_runs() for _ in range(9)] == [True] * 8 + [False]


def test_the_download_keeps_the_seed_of_a_round_secret_until_it_ends(services, clock):
    run = PartyMode(LifeSeries('482915', 'f00d', 1), 0, clock() + 60).new_run('ada', Game.new('classic', 'secretseed'))
    play(services, run, [(0, 0, 0)])
    assert 'secretseed' not in ''.join(services.players.download('ada'))
    clock.utc = '2026-12-25T12:02'
    assert downloaded(services, 'ada')['runs'][0]['record']['seed'] == 'secretseed'


def test_streaks_and_medals(services, clock):
    store_career(services, 'ada', days_before(DAY, [399, 400, 999, 1000, None, 2500, 9000, None]))
    dailies = services.players.history.summary('ada').dailies
    assert (dailies.streak, dailies.longest_streak, list(dailies.medals.values())) == (2, 4, [2, 1, 2])
    clock.utc = '2026-12-26T00:00'
    assert services.players.history.summary('ada').dailies.streak == 0
    assert services.players.history.summary('bo').dailies.longest_streak == 0


def test_every_run_with_a_move_is_listed_with_its_review_or_the_way_back_to_it(services, clock):
    store_career(services, 'ada', {}, free=10)
    finished = finish(services, services.runs.free('ada', 'tessera'))
    services.runs.again(finished)
    unfinished = play(services, services.runs.daily('ada'), [(0, 0, 0)])
    first, second = (services.players.history.runs('ada', page) for page in (1, 2))
    assert (len(first.lines), first.has_older, len(second.lines), second.has_older) == (10, True, 2, False)
    assert [(line.run.id, line.can_review, line.can_resume) for line in first.lines[:2]] == [
        (unfinished.id, False, True),
        (finished.id, True, False),
    ]
    assert [point.score for point in services.players.history.summary('ada').recent['tessera']] == [finished.game.score]
    clock.utc = '2026-12-27T00:00'
    closed = services.players.history.runs('ada', 1).lines[0]
    assert (closed.run.id, closed.can_review, closed.can_resume) == (unfinished.id, True, False)


def test_a_pruned_best_is_still_shown(services, clock):
    run = finish(services, services.runs.free('ada', 'classic'))
    OldRuns(services.database).prune(clock(), ranked_too=False)
    assert services.players.history.summary('ada').bests['classic'] == run.game.score


def test_runs_from_release_1_are_listed_and_can_be_merged(release_1):
    assert len(release_1.players.history.runs('ada', 1).lines) == 2
    assert list(release_1.players.history.summary('ada').dailies.scores) == [DAY]
    post(release_1, 'bo', 'Bo')
    link(release_1, 'ada', to='bo')
    data = downloaded(release_1, 'bo')
    assert ({entry['name'] for entry in data['entries']}, len(data['runs'])) == ({'Zoë', 'Bo'}, 3)


@pytest.fixture
def release_1(database_url, tmp_path, clock):
    restore(database_url, 'store-v1.json', '0001')
    with closing(Database.open(database_url, tmp_path)) as database:
        yield Services(database, Calendar(clock))
