"""Tries at a level, the stars that they earn, and every other place where a run can turn up."""

import json

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from engine.admin.pruning import OldRuns
from engine.blocks import Record
from engine.drills.service import RUNS_TO_EXAMINE
from engine.errors import NotFoundError, StaleError, StoreError
from engine.journey.level import LEVELS
from engine.journey.service import next_level
from engine.journey.store import StarStore
from engine.players import history
from engine.refusals import Refusal
from engine.runs.modes import FreeMode
from engine.runs.run import Run
from tests.support.careers import downloaded, link
from tests.support.games import LAST_MOVE, finish, outage, play
from tests.support.refusals import refused
from tests.support.simulated import element, shown
from tests.support.tries import LAST_TRAY, WINNING_MOVE, made_pack, waste, win  # noqa: F401
from ui import paths
from ui.cli import cli

pytestmark = pytest.mark.usefixtures('made_pack')


def links(user, test_id):
    return [(one.text, one.props['href']) for one in element(user, test_id).descendants() if 'href' in one.props]


@pytest.mark.parametrize(
    ('wasted', 'hinted', 'stars'), [(0, False, 3), (0, True, 2), (1, False, 2), (3, True, 2), (4, False, 1)]
)
def test_a_win_earns_stars_and_no_best_or_challenge(services, wasted, hinted, stars):
    run = win(services, 'ada', 5, wasted=wasted, hinted=hinted)
    assert (run.ended, services.journey.stars('ada'), services.journey.stars('bo')) == (True, {5: stars}, {})
    assert (run.game.score > 0, services.runs.best('ada', 'arcade')) == (True, 0)
    with refused(Refusal.NOT_A_CHALLENGE):
        services.challenges.share(run)


def test_a_level_keeps_its_best_stars_and_a_loss_earns_none(services):
    services.runs.give_up(waste(services, services.journey.open('ada', 1), 1))
    assert services.journey.stars('ada') == {}
    kept = [win(services, 'ada', 1, wasted=wasted) and services.journey.stars('ada')[1] for wasted in (4, 1, 4, 0, 1)]
    assert kept == [1, 2, 2, 3, 3]


@pytest.mark.parametrize('wasted', [0, 1])
def test_the_winning_move_and_its_stars_are_saved_together_or_not_at_all(services, wasted):
    run = waste(services, services.journey.open('ada', 1), wasted)
    with outage(StarStore, 'award'), pytest.raises(StoreError):
        play(services, run, [(wasted, *WINNING_MOVE)])
    assert (services.journey.open('ada', 1).game, services.journey.stars('ada')) == (run.game, {})
    play(services, run, [(wasted, *WINNING_MOVE)])
    assert services.journey.stars('ada') == {1: 3 - wasted}


def test_a_stale_tab_wins_no_stars(services):
    run = waste(services, services.journey.open('ada', 1), 1)
    waste(services, run, 3)
    with pytest.raises(StaleError):
        play(services, run, [(1, *WINNING_MOVE)])
    assert services.journey.stars('ada') == {}


def test_a_level_opens_at_the_try_under_way_or_else_at_its_start(services):
    under_way = waste(services, services.journey.open('ada', 3), 4)
    assert services.journey.open('ada', 3) == under_way
    won = win(services, 'ada', 3)
    fresh = services.journey.open('ada', 3)
    assert (won.id, fresh.stored, fresh.attempt, fresh.game) == (under_way.id, False, 1, won.start)
    assert services.runs.refresh(fresh) == fresh
    assert services.journey.open('ada', 3, won.id) == won
    assert not services.journey.open('bo', 3, won.id).stored
    retry = services.runs.next_after(won)
    assert (retry.attempt, retry.game, services.journey.open('ada', 3)) == (1, won.start, retry)


@pytest.mark.parametrize('number', [0, -1, LEVELS + 1])
def test_a_level_that_does_not_exist_is_not_found(services, number):
    with refused(Refusal.NO_SUCH_LEVEL, NotFoundError, number=number, last=LEVELS):
        services.journey.open('ada', number)


def test_the_way_leads_on_from_the_newest_win(services, clock):
    ways = []
    for minute, number in enumerate([1, 2, 150, 3, 1, 149, LEVELS]):
        clock.utc = f'2026-12-25T13:0{minute}'
        win(services, 'ada', number, wasted=int(minute == 0))
        ways.append(services.journey.progress('ada').next)
    assert ways == [2, 3, 151, 4, 4, 151, 4]
    assert next_level(dict.fromkeys(range(1, LEVELS + 1), 1)) is None


def test_all_of_a_players_stars_take_one_query(services):
    for number in 1, 2, 3:
        win(services, 'ada', number)
    queries = []
    with services.database.read() as connection:
        sa.event.listen(connection.engine, 'before_execute', lambda _, query, *rest: queries.append(query))
    assert (services.journey.progress('ada'), len(queries)) == ((3, 9, 4), 1)


def test_linking_keeps_the_higher_stars_and_the_try_that_was_played_last(services, clock):
    for player, number, wasted in ('ada', 1, 0), ('bo', 1, 4), ('ada', 2, 4), ('bo', 2, 1), ('ada', 3, 1), ('bo', 4, 0):
        win(services, player, number, wasted=wasted)
    waste(services, services.journey.open('ada', 5), 2)
    clock.utc = '2026-12-25T13:00'
    last = waste(services, services.journey.open('bo', 5), 1)
    link(services, 'bo', to='ada')
    assert services.journey.open('ada', 5).id == last.id
    play(services, last, [(1, *WINNING_MOVE)])  # in a page that still holds the old id
    assert (services.journey.stars('ada'), services.journey.stars('bo')) == ({1: 3, 2: 2, 3: 2, 4: 3, 5: 2}, {})


def test_pruning_takes_tries_and_leaves_stars(services, clock):
    win(services, 'ada', 1)
    waste(services, services.journey.open('ada', 2), 1)
    assert OldRuns(services.database).prune(clock() + 1, ranked_too=False) == 2
    data = downloaded(services, 'ada')
    assert (data['runs'], [(one['level'], one['stars']) for one in data['journey_levels']]) == ([], [(1, 3)])
    assert (services.journey.stars('ada'), services.runs.best('ada', 'arcade')) == ({1: 3}, 0)


def test_no_record_holds_a_tray_that_was_not_dealt(services, tmp_path):
    won = win(services, 'ada', 1, wasted=3)
    given_up = services.runs.give_up(waste(services, services.journey.open('ada', 2), 1))
    waste(services, services.journey.open('ada', 3), 2)
    services.runs.assist(services.journey.open('ada', 4))
    data = ''.join(services.players.download('ada'))
    for text in data, *(services.replays.open('bo', run.id).record_json for run in (won, given_up)):
        assert not any(piece in text for piece in LAST_TRAY)
    records = {run['record']['seed']: Record(**run['record']) for run in json.loads(data)['runs']}
    assert [len(records[f'journey:{number}'].start.coming) for number in (1, 2, 3, 4)] == [3, 0, 0, 0]

    (tmp_path / 'data.json').write_text(data)
    printed = CliRunner().invoke(cli, ['replay', str(tmp_path / 'data.json')]).output
    assert "seed 'journey:1': 14 points after move 4, won\n" in printed
    assert "seed 'journey:3': 2 points after move 2, still open, chain 0; goal left: gems 1\n" in printed


def test_tries_make_no_drill_and_hide_no_loss_that_would(services, clock):
    start = Run(player='ada', mode=FreeMode('classic', 'lost'), game=LAST_MOVE, start=LAST_MOVE)
    lost = finish(services, start)
    clock.utc = '2026-12-25T13:00'
    for _ in range(RUNS_TO_EXAMINE):
        win(services, 'ada', 1)
    assert services.drills.next_loss('ada').run_id == lost.id


def test_me_shows_the_stars_the_way_on_and_only_the_latest_try(simulate, services, clock, monkeypatch):
    monkeypatch.setattr(history, 'CHART_RUNS', 2)
    free = finish(services, services.runs.free('ada', 'arcade', 'demo'))
    for number in 1, 2, 3:
        clock.utc = f'2026-12-25T13:0{number}'
        won = win(services, 'ada', number, wasted=number - 1)
    services.runs.again(won)
    career = services.players.history.summary('ada')
    assert [point.score for point in career.recent['arcade']] == [free.game.score] == [career.bests['arcade']]

    async def scenario(user):
        await user.open(paths.ME)
        assert all(figure in shown(user, 'journey') for figure in ('3 of 200', '7 of 600'))
        assert links(user, 'journey') == [('Level 4', '/journey/4'), ('Go to the map', '/journey')]
        assert links(user, 'runs') == [('Review', paths.review(won.id)), ('Review', paths.review(free.id))]
        assert 'Journey, level 3' in shown(user, 'runs')
        clock.utc = '2026-12-25T13:05'
        under_way = waste(services, services.journey.open('ada', 9), 1)
        await user.open(paths.ME)
        assert links(user, 'runs')[0] == ('Continue', f'/journey/9?run={under_way.id}')

    simulate(scenario)


def test_a_try_is_replayed_without_the_coach(simulate, services):
    won = win(services, 'ada', 7, wasted=1)
    lost = services.runs.give_up(waste(services, services.journey.open('ada', 7), 1))
    brought = services.replays.add(services.replays.open('ada', won.id).record)

    async def scenario(user):
        for run_id, title, verdict, ways in [
            (won.id, 'Journey, level 7', 'The goal was reached.', [('Play this level', '/journey/7')]),
            (lost.id, 'Journey, level 7', 'The goal was not reached.', [('Play this level', '/journey/7')]),
            (brought, 'Journey', 'The goal was reached.', []),
        ]:
            await user.open(paths.review(run_id, 1))
            assert (shown(user, 'review-of'), links(user, 'try')) == (title, ways)
            assert verdict in shown(user, 'try')
            assert 'Move 1 of' in shown(user, 'step')
            assert [element(user, part) for part in ('verdict', 'retry')] == [None, None]
            for address in paths.lesson(run_id, 0), paths.retry(run_id, 1), paths.retry(run_id, 1, afresh=True):
                page = (await user.http_client.get(address)).text
                assert 'A level has no lessons from the coach' in page
        await user.open(paths.comparison(won.id, lost.id))
        assert 'Move 0 of 2' in shown(user, 'step')

    simulate(scenario)
    assert (services.reviews.accuracies('ada'), services.journey.stars('ada')) == ([], {7: 2})
