"""Word blocks, drills and parties across a merge, with a tab still open on the browser that was linked."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from engine.channel import player_topic
from engine.drills import store as drill_store
from engine.errors import StaleError
from engine.runs.drop import Drop
from tests.support.careers import downloaded, link
from tests.support.games import drop, poor_moves
from tests.support.hosts.server import wait_for

DAY = date(2026, 12, 25)
DRILL = '1500'
WAITING_FOR_A_LOCK = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


def put_home(services, attempt, blocks):
    for block in blocks:
        row, col = attempt.puzzle.level.homes[block]
        attempt = services.progress.play(
            attempt, Drop(run=attempt.id, move=attempt.played, slot=block, row=row, col=col)
        )
    return attempt


def answer(services, opened, count):
    """The next few moves of a drill's answer."""
    for slot, row, col in opened.attempt.drill.answer[len(opened.attempt.moves) :][:count]:
        sent = Drop(run=opened.id, move=len(opened.attempt.moves), slot=slot, row=row, col=col)
        opened, _ = services.drills.play(opened, sent)
    return opened


def race(services, lives):
    return services.parties.play(lives.player, lives, drop(lives.run, next(poor_moves(lives.run.game))))[0]


@pytest.fixture(params=['level', 'daily'])
def open_words(request, services):
    return lambda player: (
        services.progress.open(player, 27) if request.param == 'level' else services.progress.daily(player)
    )


@pytest.mark.parametrize('played', [0, 1])
def test_a_word_block_is_placed_for_the_linked_player(services, open_words, played):
    tab, heard = put_home(services, open_words('bo'), range(played)), []
    link(services, 'bo', to='cy')
    link(services, 'cy', to='ada')
    services.channel.listen(player_topic('ada'), heard.append)
    after = put_home(services, tab, [played])
    assert (open_words('ada').puzzle, heard) == (after.puzzle, [after.stamp])
    assert open_words('bo').played == 0


@pytest.mark.parametrize('played', [0, 1])
def test_a_word_block_never_overwrites_what_the_other_device_placed(services, open_words, played):
    tab = put_home(services, open_words('bo'), range(played))
    other = put_home(services, open_words('ada'), [2])
    link(services, 'bo', to='ada')
    with pytest.raises(StaleError):
        put_home(services, tab, [1])
    assert open_words('ada').puzzle == other.puzzle


def test_a_word_daily_begun_on_its_day_on_either_device_counts_for_the_streak(services, clock):
    put_home(services, services.progress.daily('bo'), [0])
    clock.utc = '2026-12-26T08:00'
    put_home(services, services.progress.daily('ada', DAY), [0])
    link(services, 'bo', to='ada')
    attempt = services.progress.daily('ada', DAY)
    assert put_home(services, attempt, range(1, len(attempt.puzzle.places))).streak == 1


@pytest.mark.parametrize('played', [0, 1, 2])
def test_a_drill_is_played_and_rated_for_the_linked_player(services, played):
    tab = answer(services, services.drills.open('bo', DRILL), played)
    link(services, 'bo', to='ada')
    assert answer(services, tab, 3).attempt.result == 'solved'
    assert [services.drills.progress(player).solved for player in ('ada', 'bo')] == [1, 0]


def test_a_merge_that_begins_while_a_drill_is_being_rated_waits_for_it(services, monkeypatch):
    tab, database = answer(services, services.drills.open('bo', DRILL), 2), services.database
    proposal = services.players.linking.open_link('bo', services.players.linking.offer('ada', 'ada').token)
    write_card, merges = drill_store._write_card, []

    def is_waiting():
        with database.read() as connection:
            return database.is_sqlite or connection.exec_driver_sql(WAITING_FOR_A_LOCK).first()

    def merge_after_the_card(*arguments):
        write_card(*arguments)
        merges.append(merging.submit(services.players.linking.confirm, 'bo', 'bo', proposal))
        wait_for(is_waiting, 'the merge to wait for a lock')

    monkeypatch.setattr(drill_store, '_write_card', merge_after_the_card)
    with ThreadPoolExecutor(1) as merging:
        answer(services, tab, 1)
    merges[0].result()
    assert services.drills.progress('ada').solved == 1


def test_a_drill_that_both_devices_had_begun_goes_on_in_neither_old_tab(services):
    tabs = [answer(services, services.drills.open(player, DRILL), 1) for player in ('ada', 'bo')]
    link(services, 'bo', to='ada')
    for tab in tabs:
        with pytest.raises(StaleError):
            answer(services, tab, 1)
    assert answer(services, services.drills.open('ada', DRILL), 2).attempt.result == 'solved'


@pytest.mark.parametrize(('begun', 'failed'), [('ada', 'bo'), ('bo', 'ada')])
def test_linking_earns_no_second_first_attempt_at_a_drill(services, begun, failed):
    services.drills.give_up(services.drills.open(failed, DRILL))
    answer(services, services.drills.open(begun, DRILL), 1)
    link(services, 'bo', to='ada')
    assert not services.drills.open('ada', DRILL).rated
    assert [card['due'] for card in downloaded(services, 'ada')['drills']] == ['2026-12-26']


def test_a_browser_that_was_cut_off_plays_neither_words_nor_drills(services):
    link(services, 'bo', to='ada')
    words, drill = services.progress.open('ada', 27), services.drills.open('ada', DRILL)
    services.players.linking.unlink_others('ada', 'ada')
    for from_an_open_tab in (lambda: put_home(services, words, [0]), lambda: answer(services, drill, 1)):
        with pytest.raises(StaleError):
            from_an_open_tab()


@pytest.mark.parametrize('played', [0, 1])
@pytest.mark.parametrize('both_seated', [False, True])
def test_a_party_drop_scores_for_the_linked_players_seat(services, clock, played, both_seated):
    parties = services.parties
    code = parties.open('host', 'Otter').code
    for player in ('ada', 'bo') if both_seated else ('bo',):
        parties.join(player, code, 'Heron')
    parties.hosting.start_round('host', code)
    clock.utc = '2026-12-25T12:00:10'
    tab = parties.lives('bo', code)
    if played:
        tab = race(services, tab)
    link(services, 'bo', to='ada')
    after = race(services, tab)
    assert parties.lives('ada', code).run.game == after.run.game
    entrants = parties.read(code).scene(clock()).entrants
    assert [(entrant.name, entrant.score) for entrant in entrants] == [('Heron', after.score), ('Otter', 0)]
