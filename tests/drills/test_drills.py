import json

import pytest

from engine.blocks import Game
from engine.drills import GOALS, DrillTry, load_drill, shipped, store
from engine.drills.own import drill_from_loss
from engine.drills.progress import DrillProgress, Rating, next_key
from engine.errors import NotFoundError, StaleError
from engine.refusals import Refusal
from engine.runs.drop import Drop
from tests.support import games
from tests.support.refusals import refused


def play(services, opened, moves):
    for slot, row, col in moves:
        drop = Drop(run=opened.id, move=len(opened.attempt.moves), slot=slot, row=row, col=col)
        opened, _ = services.drills.play(opened, drop)
    return opened


def solve(services, player, key):
    opened = services.drills.open(player, key)
    return play(services, opened, opened.attempt.drill.answer)


def fail(services, player, key):
    return services.drills.give_up(services.drills.open(player, key))


def examine(services, player):
    while loss := services.drills.next_loss(player):
        services.drills.add_own(player, loss.run_id, drill_from_loss(loss.start, loss.moves))


def stored(services, player):
    with services.database.read() as connection:
        return json.loads(json.dumps(store.export_player(connection, player)))


def test_only_a_first_attempt_moves_the_rating(services):
    first = solve(services, 'ada', '1500')
    assert (first.attempt.result, first.rated) == ('solved', True)
    assert first.change == round(first.progress.rating.value) - 1000 > 0
    for again in (solve(services, 'ada', '1500'), fail(services, 'ada', '01500')):
        assert (again.rated, again.change) == (False, None)
    assert services.drills.progress('ada') == first.progress


def test_the_run_of_successes_ends_at_a_failure(services):
    for key in '123':
        solve(services, 'ada', key)
    assert services.drills.progress('ada').streak == 3
    drill = load_drill(2000)
    wrong = next(move for move in drill.start.legal_moves() if DrillTry.begin(drill).play(move).result == 'failed')
    failed = play(services, services.drills.open('ada', '2000'), [wrong])
    assert failed.change < 0
    assert failed.progress[1:5] == (4, 3, 0, 3)
    with refused(Refusal.TRY_OVER):
        play(services, failed, drill.answer[:1])


def test_a_reload_resumes_a_first_attempt_and_a_visit_stores_nothing(services):
    fresh = services.drills.open('ada', '900')
    assert stored(services, 'ada')['drills'] == []
    begun = play(services, fresh, fresh.attempt.drill.answer[:1])
    assert services.drills.open('ada', '900') == begun
    assert services.drills.next_for('ada') == '900'
    assert play(services, begun, fresh.attempt.drill.answer[1:]).progress.attempts == 1


def test_a_second_tab_gets_no_second_first_attempt(services):
    one, other = (services.drills.open('ada', '900') for _ in range(2))
    services.drills.give_up(one)
    with pytest.raises(StaleError):
        play(services, other, other.attempt.drill.answer)
    with pytest.raises(StaleError):
        services.drills.give_up(other)
    assert not services.drills.refresh(other).rated
    assert services.drills.progress('ada').attempts == 1


def test_new_drills_are_unseen_near_the_rating_and_of_every_goal(services):
    seen = []
    for turn in range(18):
        key = services.drills.next_for('ada')
        assert services.drills.next_for('ada') == key
        assert abs(load_drill(int(key)).rating - services.drills.progress('ada').rating.value) <= 60
        seen.append(load_drill(int(key)))
        (fail if turn % 3 == 2 else solve)(services, 'ada', key)
    assert len(set(seen)) == 18
    assert {drill.goal for drill in seen} == set(GOALS)


def test_a_player_who_has_seen_them_all_still_gets_one():
    everything = {drill.key for drill in shipped()}
    assert next_key('ada', DrillProgress(Rating(5000)), [], everything) in everything


def test_a_failed_drill_comes_back_on_later_days_until_it_is_solved(services, clock):
    rated = fail(services, 'ada', '3000').progress.rating
    solve(services, 'ada', '3000')  # straight after the answer, which proves nothing
    assert services.drills.next_for('ada') != '3000'
    clock.utc = '2026-12-26T00:00'
    assert services.drills.next_for('ada') == '3000'
    fail(services, 'ada', '3000')
    assert services.drills.next_for('ada') != '3000'
    clock.utc = '2026-12-29T09:00'
    assert services.drills.next_for('ada') == '3000'
    assert solve(services, 'ada', '3000').progress.rating == rated
    clock.utc = '2027-01-20T09:00'
    assert services.drills.next_for('ada') != '3000'


def test_a_long_queue_lets_a_new_drill_through(services, clock):
    for key in '12345':
        fail(services, 'ada', key)
    clock.utc = '2026-12-26T00:00'
    rated = [solve(services, 'ada', services.drills.next_for('ada')).rated for _ in range(7)]
    assert rated == [False, False, False, True, False, False, True]


@pytest.mark.parametrize('rules', ['classic', 'arcade'])
def test_an_avoidable_loss_joins_its_players_queue_once(services, rules):
    for _ in range(2):
        games.finish(services, services.runs.again(services.runs.free('ada', rules, 'demo')))
    examine(services, 'ada')
    key = services.drills.next_for('ada')
    opened = solve(services, 'ada', key)
    assert (opened.attempt.drill.number, opened.attempt.result, opened.progress.attempts) == (0, 'solved', 0)
    examine(services, 'ada')
    assert services.drills.next_for('ada').isdigit()
    with pytest.raises(NotFoundError):
        services.drills.open('bo', key)


def test_other_endings_make_no_drill(services):
    assert drill_from_loss(games.LAST_MOVE, [(0, 7, 6)]) is None
    assert drill_from_loss(Game.from_rows(games.EMPTY, ['dot'], finite=True), [(0, 0, 0)]) is None
    services.runs.give_up(games.play(services, services.runs.free('ada', 'classic', 'demo'), [(0, 0, 0)]))
    assert services.drills.next_loss('ada') is None


@pytest.mark.parametrize('key', ['0', '99999', '-1', 'own-', '1\x00', '٣', '9' * 5000], ids=range(7))
def test_there_is_no_such_drill(services, key):
    with refused(Refusal.NO_SUCH_DRILL, NotFoundError):
        services.drills.open('ada', key)


def test_merging_and_erasing_players(services):
    fail(services, 'ada', '1')
    surer = [solve(services, 'bo', key) for key in '123'][-1].progress
    with services.database.write() as connection:
        store.merge_players(connection, 'ada', 'bo')
    assert services.drills.progress('ada') == surer._replace(attempts=4)
    assert sorted(card['drill'] for card in stored(services, 'ada')['drills']) == ['1', '2', '3']
    with services.database.write() as connection:
        store.erase_player(connection, 'ada')
    assert stored(services, 'ada') == stored(services, 'bo') == stored(services, 'nobody')
