from engine.blocks import Game
from engine.coach import plan
from engine.review import store
from engine.review.service import Replay, walk
from engine.runs.modes import FreeMode
from tests.support import games


def test_accuracy_is_kept_once_a_run_and_only_for_its_player(services):
    runs = [games.finish(services, services.runs.free('ada', 'classic', seed)) for seed in 'abc']
    for run, accuracy in zip([*runs, runs[0]], (0.5, 0.6, None, 0.5), strict=True):
        services.reviews.note('ada', run, accuracy)
    services.reviews.note('bo', runs[2], 0.9)
    assert [one[:2] for one in services.reviews.accuracies('ada')] == [(runs[0].id, 0.5), (runs[1].id, 0.6)]
    assert [one.accuracy for one in services.reviews.accuracies('ada', limit=1)] == [0.6]
    assert services.reviews.accuracies('bo') == []
    with services.database.write() as connection:
        store.merge_players(connection, 'bo', 'ada')
        assert len(store.export_player(connection, 'bo')['reviews']) == 2
        store.erase_player(connection, 'bo')
    assert services.reviews.accuracies('ada') == services.reviews.accuracies('bo') == []


def test_a_retry_from_the_end_starts_at_the_last_tray_that_could_be_placed():
    backs = set()
    for number in range(40):
        start = Game.new('classic', f'end{number}')
        moves = tuple(games.poor_moves(start))
        run = FreeMode('classic', start.seed).new_run('ada')
        replay = Replay(run.model_copy(update={'game': Replay(run, moves).position(len(moves))}), moves)
        retry = replay.new_retry('bo', len(moves))
        assert retry.began % 3 == 0
        assert len(plan(retry.game).moves) == 3
        backs.add(len(moves) - retry.began)
    assert {1, 2, 3, 4} <= backs  # 3 is a fresh tray of which nothing fits


def test_trays_are_counted_from_a_set_start():
    start = Game.from_rows(games.EMPTY, ['dot'], seed='set')
    moves = tuple(games.poor_moves(start))
    replay = Replay(FreeMode('classic', 'set').new_run('ada').model_copy(update={'start': start}), moves)
    assert [replay.tray_start(number) for number in range(8)] == [0, 1, 1, 1, 4, 4, 4, 7]


def test_a_replay_takes_the_positions_walked_elsewhere():
    moves, run = tuple(games.good_moves('long', 100)), FreeMode('classic', 'long').new_run('ada')
    replay = Replay(run, moves)
    replay.keep(walk(replay.position(0), moves))
    assert replay.walked == 90
    assert [replay.position(number) for number in range(101)] == list(replay.record.positions())
