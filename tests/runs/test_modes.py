"""What each mode answers, set starts, bests, and challenges."""

from datetime import date

import pytest

from engine.admin.pruning import OldRuns
from engine.blocks import Game
from engine.challenges.mode import ChallengeMode
from engine.daily.mode import DailyMode
from engine.party.mode import LifeSeries, PartyMode
from engine.refusals import Refusal
from engine.review.mode import RetryMode
from engine.runs.mode import ModeColumns
from engine.runs.modes import MODES, FreeMode
from engine.runs.store import runs
from tests.support.games import EMPTY, LAST_MOVE, finish, good_moves, play, poor_moves
from tests.support.refusals import refused
from ui import paths


def test_what_comes_next(services, clock):
    daily, free = finish(services, services.runs.daily('ada')), finish(services, services.runs.free('ada', 'tessera'))
    practice, other = services.runs.next_after(daily), services.runs.next_after(free)
    assert (practice.series, practice.ranked, practice.game.played) == (daily.series, False, 0)
    assert (other.game.rules, other.game.seed == free.game.seed) == ('tessera', False)
    clock.utc = '2026-12-26T00:01'
    again = services.runs.next_after(services.runs.give_up(practice))
    assert (again.day, again.ranked, again.attempt) == (date(2026, 12, 25), False, 2)


def test_the_stored_names_of_the_modes():
    assert set(MODES) == {'daily', 'free', 'retry', 'challenge', 'party', 'journey'}


@pytest.mark.parametrize(
    ('mode', 'columns'),
    [
        (DailyMode(date(2026, 12, 25)), ModeColumns('daily:2026-12-25', day=date(2026, 12, 25))),
        (FreeMode('arcade', 'demo'), ModeColumns('free:arcade:demo')),
        (ChallengeMode('22a43d4424'), ModeColumns('challenge:22a43d4424')),
        (
            RetryMode('f00d', 6, date.max, 6, LAST_MOVE),
            ModeColumns('retry:f00d:6', date.max, began=6, takeover=LAST_MOVE),
        ),
        (PartyMode(LifeSeries('482915', 'f00d', 2), 1, 9), ModeColumns('party:482915:f00d:2', opens=1, closes=9)),
    ],
)
def test_each_mode_stores_its_facts_as_every_release_has(mode, columns):
    assert (mode.columns, MODES[mode.name].read(columns)) == (columns, mode)


def test_a_part_that_needs_the_rule_sets_own_size_says_so(services):
    start = Game.new('classic', 'ten', 10)
    fresh = FreeMode('classic', 'ten').new_run('ada').model_copy(update={'game': start, 'start': start})
    begun = play(services, fresh, [next(poor_moves(start))])
    assert services.runs.resume_free('ada', 'classic').game.size == 8
    with refused(Refusal.UNUSUAL_BOARD_SIZE, size=10, usual=8):
        services.runs.check_hint(begun)
    run = finish(services, begun)
    with refused(Refusal.UNUSUAL_BOARD_SIZE, size=10, usual=8):
        services.replays.review('ada', run.id)
    with refused(Refusal.UNUSUAL_BOARD_SIZE, size=10, usual=8):
        services.replays.retry('ada', run.id, 3)
    assert not all(run.game.tray), 'only a run that ends part way through a tray is looked at for a drill'
    assert services.drills.next_loss('ada') is None


@pytest.mark.parametrize(
    'start', [Game.from_rows(['#######.', *EMPTY[1:]], ['dot', 'bar2-h'], finite=True), Game.new('classic', 'ten', 10)]
)
def test_a_run_from_a_set_position_is_stored_replayed_and_played_again_from_there(services, start):
    fresh = FreeMode('classic', 'set').new_run('ada').model_copy(update={'game': start, 'start': start})
    run = finish(services, fresh)
    record = services.replays.open('ada', run.id).record
    assert (run.ended, record.version, record.replay()) == (True, 2, run.game)
    assert services.runs.again(run).game == start


def test_the_store_keeps_a_best_from_before_a_hint_and_none_from_a_retry(services):
    moves = good_moves('demo', 30)
    early = play(services, services.runs.free('ada', 'classic', 'demo'), moves[:3])
    ended = services.runs.give_up(play(services, services.runs.assist(early), moves[3:]))
    retry = play(services, services.replays.retry('ada', ended.id, 0), moves)
    assert retry.game.score == ended.game.score > early.game.score
    assert [services.runs.best('ada', rules) for rules in ('classic', 'tessera')] == [early.game.score, 0]


def test_pruning_takes_no_best_away(services):
    best = finish(services, services.runs.free('ada', 'classic', 'demo')).game.score
    for _ in range(2):
        play(services, services.runs.free('ada', 'classic'), [(0, 0, 0)])
        assert OldRuns(services.database).prune(services.calendar.now() + 1, ranked_too=True)
        assert services.runs.best('ada', 'classic') == best


@pytest.mark.parametrize(
    'damage',
    [
        {'position': '{"rules": "cla'},
        {'position': '{}'},
        {'position': Game.new('classic', 'demo').model_dump_json()},
        {'lines': None, 'longest_chain': None},
    ],
)
def test_a_damaged_or_older_row_is_rebuilt_from_its_moves(services, damage):
    run = play(services, services.runs.free('ada', 'classic', 'demo'), good_moves('demo', 20))
    assert run.lines > run.longest_chain > 0
    with services.database.write() as connection:
        connection.execute(runs.update().values(damage))
    assert services.runs.free('ada', 'classic', 'demo') == run
    assert play(services, run, [next(poor_moves(run.game))]).game.played == 21


def test_a_challenge_is_made_once_from_a_finished_free_run(services):
    run = play(services, services.runs.free('ada', 'tessera', 'demo'), [(0, 0, 0)])
    for other in (run, finish(services, services.runs.daily('ada'))):
        with refused(Refusal.NOT_A_CHALLENGE):
            services.challenges.share(other)
    ended = finish(services, run)
    challenge = services.challenges.share(ended)
    assert services.challenges.share(ended) == challenge == services.challenges.find(challenge.code)
    assert (challenge.score_after(1), challenge.score_after(10**6)) == (run.game.score, ended.game.score)
    with refused(Refusal.NAME_TOO_LONG, limit=20):
        services.challenges.sign(ended, 'x' * 21)

    taken = services.challenges.take_up('bo', challenge)
    assert (taken.game, ended.id in paths.resume(taken)) == (Game.new('tessera', 'demo'), False)
    with refused(Refusal.NO_HINTS_IN_CHALLENGE):
        services.runs.assist(taken)
    OldRuns(services.database).prune(services.calendar.now() + 1, ranked_too=False)
    assert services.challenges.find(challenge.code) is None


def test_a_retry_keeps_its_whole_record_though_its_source_is_pruned_before_the_first_move(services):
    retry = services.replays.retry('bo', finish(services, services.runs.free('ada', 'classic', 'demo')).id, 6)
    OldRuns(services.database).prune(services.calendar.now() + 1, ranked_too=False)
    ended = finish(services, retry)
    assert services.replays.open('bo', ended.id).record.replay() == ended.game
    assert services.runs.again(ended).game == retry.game
