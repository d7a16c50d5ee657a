from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
import sqlalchemy as sa

from engine.blocks import Move
from engine.errors import StaleError, StoreError
from engine.refusals import Refusal
from engine.runs.store import RunStore, moves, runs
from tests.support.games import cases, drop, finish, play, poor_moves
from tests.support.refusals import refused


def count(services, table):
    with services.database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(table))


def test_a_run_exists_from_its_first_move(services):
    run = services.runs.daily('ada')
    assert count(services, runs) == 0
    assert services.runs.daily('ada') != run
    run = play(services, run, [(0, 0, 0)])
    assert services.runs.daily('ada') == run


def test_a_run_resumes_exactly_after_every_move_and_its_moves_prove_it(services):
    case = next(case for case in cases('games.jsonl') if case['record']['seed'] == 'redeal35')
    run = services.runs.free('ada', 'tessera', 'Redeal35')
    for move in case['record']['moves']:
        run = play(services, run, [move])
        assert services.runs.free('ada', 'tessera', 'redeal35') == run
    assert (run.ended, run.game.score) == (True, case['outcome']['score'])
    assert services.replays.open('bo', run.id).record.replay() == run.game


def test_free_play_resumes_the_last_unfinished_run_of_a_rule_set(services):
    classic = play(services, services.runs.free('ada', 'classic'), [(0, 0, 0)])
    tessera = play(services, services.runs.free('ada', 'tessera'), [(0, 0, 0)])
    last = services.runs.last_rules('ada')
    assert [services.runs.resume_free('ada', rules) for rules in (last, 'classic')] == [tessera, classic]
    services.runs.give_up(classic)
    assert not services.runs.resume_free('ada', 'classic').stored


def test_free_play_keeps_to_the_last_rules_though_that_game_is_over(services):
    play(services, services.runs.free('ada', 'classic'), [(0, 0, 0)])
    services.runs.give_up(play(services, services.runs.free('ada', 'ten'), [(0, 0, 0)]))
    play(services, services.runs.daily('ada'), [(0, 0, 0)])
    following = services.runs.resume_free('ada', services.runs.last_rules('ada'))
    assert (following.game.rules, following.stored) == ('ten', False)


def test_rules_that_were_only_opened_count_until_a_later_move(services):
    now = services.calendar.now()
    assert services.runs.last_rules('ada', 'ten', now - 60) == 'ten'
    moved_at = play(services, services.runs.free('ada', 'boxes'), [(0, 0, 0)]).updated
    times = (now - 60, moved_at, now + 3600)
    assert [services.runs.last_rules('ada', 'ten', at) for at in times] == ['boxes', 'ten', 'boxes']


def test_a_challenge_gives_the_rules_only_to_a_newcomer_to_free_play(services):
    shared = services.runs.give_up(play(services, services.runs.free('ada', 'ten'), [(0, 0, 0)]))
    challenge = services.challenges.share(shared)
    play(services, services.runs.free('cy', 'boxes'), [(0, 0, 0)])
    for player in ('bo', 'cy'):
        play(services, services.challenges.take_up(player, challenge), [(0, 0, 0)])
    assert [services.runs.last_rules(player) for player in ('bo', 'cy', 'di')] == ['ten', 'boxes', 'classic']


@pytest.mark.parametrize('seed', ['daily:2026-12-25', 'a' * 33, 'é', 'a b', 'a\n', '\u212a'])
def test_no_link_deals_a_daily(services, seed):
    with refused(Refusal.BAD_SEED):
        services.runs.free('ada', 'classic', seed)


def test_stale_repeated_illegal_and_foreign_drops_change_nothing(services):
    start = services.runs.daily('ada')
    run = play(services, start, [(0, 0, 0)])
    attempts = [
        ('ada', run, drop(start, (0, 0, 0)), Refusal.POSITION_CHANGED),
        ('ada', start, drop(start, (1, 5, 5)), Refusal.POSITION_CHANGED),
        ('ada', run, drop(run, (1, 0, 0)), Refusal.PIECE_DOES_NOT_FIT),
        ('ada', run, drop(run, (7, 0, 0)), Refusal.PIECE_DOES_NOT_FIT),
        ('ada', run, drop(run, (1, None, None)), Refusal.PIECE_OFF_BOARD),
        ('bo', run, drop(run, (1, 5, 5)), Refusal.NOT_YOUR_RUN),
    ]
    for *arguments, cause in attempts:
        with refused(cause):
            services.runs.play(*arguments)
    assert (services.runs.refresh(run), count(services, moves)) == (run, 1)


@pytest.mark.parametrize('begun', [False, True])
def test_of_simultaneous_moves_one_is_played(services, begun):
    if begun:
        play(services, services.runs.daily('ada'), [(1, 5, 7)])

    def move(tab):
        try:
            return play(services, *tab)
        except StaleError:
            return None

    with ThreadPoolExecutor(6) as pool:
        tabs = [(services.runs.daily('ada'), [(0, 0, col)]) for col in range(6)]
        [winner] = filter(None, pool.map(move, tabs))
    assert (services.runs.daily('ada'), count(services, moves)) == (winner, 1 + begun)


def test_a_failed_write_stores_no_part_of_the_move(services):
    run = play(services, services.runs.daily('ada'), [(0, 0, 0)])
    with services.database.write() as connection:
        connection.exec_driver_sql('ALTER TABLE moves RENAME TO away')
    with pytest.raises(StoreError):
        play(services, run, [(1, 5, 5)])
    assert services.runs.refresh(run) == run


def test_a_run_given_up_in_another_tab_takes_no_move(services):
    run = play(services, services.runs.daily('ada'), [(0, 0, 0)])
    services.runs.give_up(run)
    with pytest.raises(StaleError):
        play(services, run, [(1, 5, 5)])


def test_a_hint_marks_a_free_run_for_good_and_is_refused_in_a_daily(services):
    run = services.runs.assist(services.runs.free('ada', 'classic', 'demo'))
    run = play(services, services.runs.refresh(run), [(0, 0, 0)])
    assert (run.assisted, run.counts_for_best) == (True, False)
    ranked = finish(services, services.runs.daily('ada'))
    for daily in (services.runs.daily('bo'), services.runs.again(ranked), services.replays.retry('ada', ranked.id, 3)):
        with refused(Refusal.NO_HINTS_IN_DAILY):
            services.runs.assist(daily)


def test_a_dailys_replay_waits_for_the_viewers_own_run_or_the_close(services, clock):
    ranked = finish(services, services.runs.daily('ada'))
    practice = finish(services, services.runs.again(ranked))
    retry = finish(services, services.replays.retry('ada', ranked.id, 3))
    begun = play(services, services.runs.daily('bo'), [(0, 0, 0)])
    clock.utc = '2026-12-26T23:59'
    for run in (ranked, practice, retry):
        for viewer in ('bo', 'cy'):
            with refused(Refusal.REVIEW_AFTER_OWN_RUN, day=date(2026, 12, 25), opens=date(2026, 12, 27)):
                services.replays.open(viewer, run.id)
            with refused(Refusal.REVIEW_AFTER_OWN_RUN, day=date(2026, 12, 25), opens=date(2026, 12, 27)):
                services.replays.retry(viewer, run.id, 0)
    services.runs.give_up(begun)
    assert services.replays.open('bo', practice.id).run == practice
    clock.utc = '2026-12-27T00:00'
    assert services.replays.open('cy', ranked.id).run == ranked


def test_an_open_run_has_no_replay(services):
    run = play(services, services.runs.free('ada', 'classic'), [(0, 0, 0)])
    with refused(Refusal.REVIEW_AFTER_RUN):
        services.replays.open('ada', run.id)


def test_a_retry_is_unranked_and_keeps_a_whole_record(services):
    source = finish(services, services.runs.free('ada', 'classic', 'demo'))
    retry = services.replays.retry('bo', source.id, 6)
    assert (retry.ranked, retry.counts_for_best, retry.game.played) == (False, False, 6)
    ended = finish(services, retry)
    assert services.replays.retry('bo', source.id, 6) == ended
    assert services.replays.open('bo', ended.id).record.replay() == ended.game
    again = play(services, services.runs.again(ended), [next(poor_moves(retry.game))])
    assert RunStore(services.database).moves(again.id) == RunStore(services.database).moves(ended.id)[:7]
    with refused(Refusal.NO_SUCH_MOVE, move=999):
        services.replays.retry('bo', source.id, 999)


def test_a_replay_finds_any_position_in_any_order(services):
    record = cases('games.jsonl')[4]['record']
    run = play(services, services.runs.free('ada', record['rules'], record['seed']), record['moves'])
    replay = services.replays.open('ada', run.id)
    positions = list(replay.record.positions())
    assert replay.moves[0] == Move(*record['moves'][0])
    assert all(replay.position(number) == positions[number] for number in (31, 0, 38, 30, 29, 1))
