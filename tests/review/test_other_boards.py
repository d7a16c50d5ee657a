"""Hints, the review and the second chance on the 9×9 and 10×10 boards, which make no drills."""

import re
from itertools import islice

import pytest
from nicegui import ui

from engine.blocks import RULE_SETS, Game, Record
from engine.coach import play_run, review_trays
from engine.coach.review import review_stretch
from engine.drills.own import drill_from_loss
from engine.review.summary import summarise
from engine.store.database import Database
from tests.support import games
from tests.support.hosts.command import assert_refused, eightfold
from tests.support.hosts.wire import run as run_until_done
from tests.support.simulated import play, sees
from tests.support.tabs import find, press, reads, sees_board, sees_game
from ui import paths
from ui.blocks.board import Board
from ui.blocks.verdict import best_moment
from ui.language import ENGLISH
from ui.review import reviewer

pytestmark = pytest.mark.parametrize('rules', ['boxes', 'ten'])


def lost(services, rules, player='ada'):
    return games.finish(services, services.runs.free(player, rules, games.seed_of_loss(rules, avoidable=True)))


def summary_of(replay):
    return summarise(review_trays(replay.position(0), replay.moves), replay.position)


def boxed(user):
    """For each board on the page, whether it shows boxes."""
    return ['data-boxes' in board.props for board in user.find(Board).elements]


def test_a_review_leads_to_its_lessons_a_retry_and_its_record(simulate, services, rules):
    run, has_boxes = lost(services, rules), bool(RULE_SETS[rules].box_side)
    replay = services.replays.review('ada', run.id)
    summary = summary_of(replay)

    async def scenario(user):
        await user.open(paths.review(run.id))
        await sees(user, 'verdict', 'could have fit')
        await reads(user, 'accuracy', f'{summary.accuracy:.0%}')
        await sees_board(user, run.game)
        assert boxed(user) == [has_boxes]
        await press(user, 'learn')
        await find(user, 'goal')
        await play(user, summary.lessons[0].tray.best.moves)
        await find(user, 'close')

        await user.open(paths.retry(run.id, 3))
        await play(user, replay.moves[3:5])
        await sees_game(user, replay.position(5))
        record = Record.model_validate_json((await user.http_client.get(paths.record(run.id))).text)
        assert (record.version, record.replay()) == (1, run.game)

    simulate(scenario)


def test_two_runs_of_a_challenge_are_compared(simulate, services, rules):
    theirs = lost(services, rules, 'bo')
    mine = games.finish(services, services.challenges.take_up('ada', services.challenges.share(theirs)))

    async def scenario(user):
        await user.open(paths.comparison(mine.id, theirs.id))
        await press(user, 'Last move')
        await sees(user, 'compared-score', f'{mine.game.score} points · Game over')
        assert [len(board.squares) for board in user.find(Board).elements] == [RULE_SETS[rules].size ** 2] * 2
        assert boxed(user) == [bool(RULE_SETS[rules].box_side)] * 2

    simulate(scenario)


def test_a_second_chance_pictures_the_way_on_its_own_board(simulate, services, rules):
    run, rule_set = lost(services, rules), RULE_SETS[rules]

    async def scenario(user):
        await user.open(paths.second_chance(run.id))
        await press(user, 'Show me')
        await find(user, 'shown')
        pictures = [one for one in user.find(ui.html).elements if 'mini' in one.classes]
        assert [len(re.findall('<i', one.content)) for one in pictures] == [rule_set.size**2] * 3
        assert {one.style['--cols'] for one in pictures} == {str(rule_set.size)}
        assert {one.content.count('data-shaded') for one in pictures} == {36 if rule_set.box_side else 0}

    simulate(scenario)


def test_a_loss_makes_no_drill(services, rules):
    run = lost(services, rules)
    assert services.drills.next_loss('ada') is None
    assert drill_from_loss(run.first_position, services.replays.open('ada', run.id).moves) is None


def test_the_best_moment_is_a_combo_only_where_there_are_combos(services, rules):
    run = services.runs.free('ada', rules, 'demo').model_copy(update={'longest_chain': 3, 'lines': 4})
    assert ('combo' in best_moment(ENGLISH, run)) == RULE_SETS[rules].has_combos


class HereAndNow:
    """Stands in for the worker, and notes how many trays each job reviewed."""

    def __init__(self):
        self.trays = []

    async def run(self, _player, job, *arguments):
        answer = job(*arguments)
        if job is review_stretch:
            self.trays.append(len(answer))
        return answer


def test_a_slow_search_makes_shorter_jobs_and_the_same_review(services, monkeypatch, rules):
    moves = [move for move, _ in islice(play_run('coach', rules, 'slow'), 14)]
    run = services.replays.add(Record.of(Game.new(rules, 'slow'), moves))
    replay, worker = services.replays.review('ada', run), HereAndNow()
    monkeypatch.setattr(reviewer, 'STRETCH_SECONDS', 0)
    found = []

    async def review():
        found.append(await reviewer.Reviewer(services.replays, worker).summary('ada', replay))

    run_until_done(review())
    assert (found, worker.trays) == ([summary_of(replay)], [1] * 5)


def test_the_review_command_takes_a_board_of_its_rule_sets_size(tmp_path, rules):
    def review(size):
        record = Record.of(Game.new(rules, 'demo', size), []).model_dump_json()
        return eightfold('review', '-', '--data-dir', tmp_path, given=record.encode())

    Database.open(None, tmp_path).close()
    size = RULE_SETS[rules].size
    assert '/replay/' in review(size).stdout
    assert_refused(review(12), rules, f'{size}×{size}')
