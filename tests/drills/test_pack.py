import hashlib
import json
from collections import Counter

import pytest

from engine.blocks import SHAPES
from engine.drills import GOALS, GRADES, DrillTry, load_drill, shipped
from engine.drills.drill import PACK, text_of
from engine.drills.mining.miner import mine
from engine.drills.mining.pack import choose, fault_of, faults_between, runs_to_mine, sample

RELEASED = 3309


def test_numbers_never_change():
    puzzles = [[drill.number, drill.picture, drill.tray, drill.goal, drill.lines] for drill in shipped()[:RELEASED]]
    digest = hashlib.sha256(json.dumps(puzzles).encode()).hexdigest()
    assert digest == 'b9bd43d48d48e5126e40ccf19a51049b9a27abc2702a6cd8c1220821030967c7'
    assert [drill.number for drill in shipped()] == list(range(1, len(shipped()) + 1))
    assert text_of(shipped()) == PACK.read_text()
    assert load_drill(0) is load_drill(len(shipped()) + 1) is None


def test_there_are_hundreds_of_each_goal_and_of_each_grade():
    assert len(shipped()) >= 3000
    goals, grades = Counter(drill.goal for drill in shipped()), Counter(drill.grade for drill in shipped())
    assert min(goals[goal] for goal in GOALS) >= 400
    assert min(grades[grade] for grade in GRADES) >= 300
    assert all(len(drill.tray) == 3 and set(drill.tray) <= set(SHAPES) for drill in shipped())


def test_no_two_are_alike():
    assert list(faults_between(shipped())) == []


@pytest.mark.parametrize('goal', GOALS)
@pytest.mark.slow
def test_the_brute_force_proves_a_sample(goal):
    drills = sample([drill for drill in shipped() if drill.goal == goal], 25)
    assert [fault_of(drill) for drill in drills] == [None] * 25


def test_every_answer_meets_its_goal():
    for drill in shipped():
        attempt = DrillTry.begin(drill)
        for move in drill.answer:
            attempt = attempt.play(move)
        assert attempt.result == 'solved', drill.number


@pytest.mark.parametrize('goal', GOALS)
@pytest.mark.slow
def test_the_first_runs_of_the_build_give_shipped_drills(goal):
    seeds = [seed for of_goal, seed in runs_to_mine('eightfold') if of_goal == goal][:20]
    mined = choose(drill for seed in seeds for drill in mine(goal, seed))
    unnumbered = {drill.model_copy(update={'number': 0}) for drill in shipped()}
    assert mined
    assert {drill.model_copy(update={'number': 0}) for drill in mined} <= unnumbered
