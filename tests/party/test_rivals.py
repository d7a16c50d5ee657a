"""Simulated rivals, and where a player stands."""

from itertools import pairwise
from statistics import mean

from engine.party.mode import WAIT_SECONDS, Round
from engine.party.rivals import RIVALS, RoundScore, play_round
from engine.party.scene import Chase, Entrant


def three_minutes(seed):
    return Round(id='id', seed=seed, opens=1000, closes=1180)


def test_a_rivals_round_follows_from_the_seed_alone():
    assert play_round('medium', three_minutes('one')) == play_round('medium', three_minutes('one'))
    assert play_round('medium', three_minutes('one')) != play_round('medium', three_minutes('two'))


def test_a_rival_plays_at_a_human_pace_and_waits_like_anybody_else():
    waits = 0
    for strength, rival in RIVALS.items():
        timeline = play_round(strength, three_minutes('pace'))
        assert timeline.at(1000) == RoundScore()
        assert timeline.moments[-1] < 1180
        for (before, after), round_score in zip(
            pairwise([1000, *timeline.moments]), timeline.round_scores, strict=False
        ):
            wait = WAIT_SECONDS if round_score.stuck_at else 0
            waits += bool(wait)
            assert 0.89 < after - before - wait < 1.51 * rival.pace
        assert all(before.score < after.score for before, after in pairwise(timeline.round_scores))
    assert waits


def test_each_strength_clearly_beats_the_one_below():
    rounds = [three_minutes(f'strength{number}') for number in range(6)]
    easy, medium, hard = (mean(play_round(one, round_).round_scores[-1].score for round_ in rounds) for one in RIVALS)
    assert 1.25 * easy < medium < hard / 1.25


def test_the_gap_is_to_the_next_player_ahead_and_uses_the_players_own_newer_score():
    ranked = [
        Entrant(who, name, 0, RoundScore(score)) for who, (name, score) in enumerate([('A', 90), ('B', 50), ('C', 9)])
    ]
    assert Chase.of(2, 9, ranked) == Chase(3, 3, ranked[1], -41)
    assert Chase.of(2, 50, ranked) == Chase(2, 3, ranked[0], -40)
    assert Chase.of(2, 90, ranked) == Chase(1, 3, ranked[0], 0)
    assert Chase.of(0, 90, ranked) == Chase(1, 3, ranked[1], 40)
    assert Chase.of(0, 90, ranked[:1]) == Chase(1, 1, None, 0)
