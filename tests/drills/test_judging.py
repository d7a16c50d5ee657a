import random

import pytest

from engine.blocks import SHAPES, IllegalMoveError, Move
from engine.drills import GOALS, Drill, DrillTry, shipped
from engine.drills.mining.difficulty import chances
from engine.drills.mining.miner import drill_of
from engine.drills.mining.pack import fault_of, faults_between, sample
from engine.drills.mining.tree import TrayPlacements, opening
from engine.drills.progress import Rating
from engine.drills.proof import best_outcome

# The bar has two places. One clears two rows, and the 2×2s then fit; the other leaves them nowhere to go.
FORK = ('#######.', '#######.', '#.#.#.##', '.#.#.#.#', '#.#.#.#.', '.#.#.#.#', '.##.#.#.', '##.#.#.#')
ONE_ROW = ('#####...', *['........'] * 7)


def drill(rows, tray, goal='place', **more):
    return Drill(number=1, rows=rows, tray=tray.split(), goal=goal, rating=1000, **more)


def results(of_drill, *moves):
    attempt, seen = DrillTry.begin(of_drill), []
    for move in moves:
        attempt = attempt.play(Move(*move))
        seen.append(attempt.result)
    return seen


def test_any_route_that_meets_the_goal_wins():
    fork = drill(FORK, 'bar2-v rect2x2 rect2x2')
    assert results(fork, (0, 0, 7), (1, 0, 0), (2, 0, 3)) == ['open', 'open', 'solved']
    assert results(fork, (0, 0, 7), (2, 0, 6), (1, 0, 1)) == ['open', 'open', 'solved']


def test_a_failure_shows_while_pieces_still_fit_and_ends_the_attempt():
    attempt = DrillTry.begin(drill(ONE_ROW, 'dot dot dot', 'empty')).play(Move(0, 4, 4))
    assert (attempt.result, attempt.game.over) == ('failed', False)
    with pytest.raises(IllegalMoveError):
        attempt.play(Move(1, 0, 5))


def test_lines_count_across_moves_and_every_piece_must_go_down():
    two_lines = drill(FORK, 'bar2-v rect2x2 rect2x2', 'lines', lines=2)
    assert results(two_lines, (0, 0, 7), (1, 0, 0), (2, 0, 3)) == ['open', 'open', 'solved']
    assert results(drill(FORK, 'bar2-v rect2x2 bar5-v', 'lines', lines=2), (0, 0, 7)) == ['failed']


@pytest.mark.parametrize('goal', GOALS)
def test_the_result_of_every_move_agrees_with_the_brute_force(goal):
    dice, seen = random.Random(goal), set()
    for of_goal in sample([each for each in shipped() if each.goal == goal], 60):
        attempt = DrillTry.begin(of_goal)
        for move in of_goal.answer[: dice.randrange(3)]:
            attempt = attempt.play(move)
        right, any_move = of_goal.answer[len(attempt.moves)], dice.choice(attempt.game.legal_moves())
        attempt = attempt.play(right if dice.random() < 0.3 else any_move)
        rows = [''.join('.' if square == '.' else '#' for square in row) for row in attempt.game.rows]
        if drawings := [piece.shape.drawing for piece in attempt.game.tray if piece]:
            best = best_outcome(rows, drawings)
            possible = best.lines_with_all is not None and attempt.lines + best.lines_with_all >= of_goal.lines
            expected = 'open' if possible and (goal != 'empty' or best.ends_empty) else 'failed'
        else:
            met = attempt.lines >= of_goal.lines and (goal != 'empty' or attempt.game.board == 0)
            expected = 'solved' if met else 'failed'
        assert attempt.result == expected
        seen.add(expected)
    assert seen == {'open', 'solved', 'failed'}


@pytest.mark.parametrize(
    ('unsound', 'fault'),
    [
        (drill(FORK, 'bar2-v rect2x2 bar5-v'), 'cannot all be placed'),
        (drill(ONE_ROW, 'dot dot dot', 'lines', lines=2), 'the most is 1'),
        (drill(FORK, 'bar2-v rect2x2 rect2x2', 'lines', lines=1), 'the most is'),
        (drill(ONE_ROW, 'dot dot rect2x2', 'empty'), 'cannot be emptied'),
        (drill(ONE_ROW, 'bar3-h bar4-h bar4-h', 'empty'), 'before the last piece'),
        (drill(('########', *ONE_ROW[1:]), 'dot dot dot'), 'full line'),
        (drill(ONE_ROW, 'dot dot dot', 'empty', answer=[(0, 0, 5), (1, 0, 6), (2, 3, 3)]), 'its answer'),
    ],
)
def test_the_proof_refuses_an_unsound_drill(unsound, fault):
    assert fault in fault_of(unsound)


def test_a_turn_or_a_mirror_is_the_same_drill():
    mirrored, flipped = [row[::-1] for row in FORK], [''.join(column) for column in zip(*FORK, strict=True)]
    boards = [FORK, mirrored, flipped, flipped[::-1], ONE_ROW]
    drills = [drill(rows, 'dot dot dot').model_copy(update={'number': number}) for number, rows in enumerate(boards)]
    assert [fault[:7] for fault in faults_between(drills)] == ['Drill 1', 'Drill 2', 'Drill 3']


def test_the_miner_passes_over_the_impossible_the_unmissable_and_the_ambiguous():
    def mined(rows, tray, goal):
        return drill_of(rows, drill(rows, tray).start.board, [SHAPES[name] for name in tray.split()], goal)

    assert mined(FORK, 'bar2-v rect2x2 bar5-v', 'place') is None
    assert mined(ONE_ROW, 'dot dot dot', 'place') is None
    assert mined(ONE_ROW, 'bar3-h bar4-h bar4-h', 'empty') is None
    assert mined(ONE_ROW, 'dot dot dot', 'lines').lines == 1


def test_the_careless_chance_is_that_of_playing_every_route():
    def by_luck(game):
        moves = game.legal_moves()
        return sum(by_luck(game.play(move)) for move in moves) / len(moves) if moves else not any(game.tray)

    for each in sample([each for each in shipped() if each.goal == 'place' and each.rating > 1300], 5):
        tray, layers = TrayPlacements([SHAPES[name] for name in each.tray]), [opening(each.start.board)]
        for _ in range(3):
            layers.append(tray.after(layers[-1]))
        players = chances(tray, layers, layers[-1].used == 7)
        assert players.careless == pytest.approx(by_luck(each.start))
        assert 0 < players.hasty <= players.careful + 1e-12


def test_a_rating_moves_most_for_a_surprise_and_finds_the_players_level():
    start = Rating()
    assert start.after(2000, True).value > start.after(600, True).value > start.value
    assert start.after(600, False).value < start.after(2000, False).value < start.value
    dice, rating = random.Random(1), start
    for _ in range(80):
        rating = rating.after(round(rating.value), dice.random() < 1 / (1 + 10 ** ((rating.value - 1800) / 400)))
    assert abs(rating.value - 1800) < 150
    assert rating.deviation < 100
