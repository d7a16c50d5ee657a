"""The solver's address, and its use of the worker, with no browser."""

import asyncio
import random
from itertools import product
from unittest.mock import MagicMock
from urllib.parse import parse_qsl

import pytest
from starlette.requests import Request

from engine.blocks import COMMON_SHAPES, RULE_SETS
from engine.refusals import Refusal, RefusedError
from tests.support.games import EMPTY
from tests.support.hosts.wire import run
from tests.support.pictures.copies import save
from tests.support.pictures.screenshots import Scene
from tests.support.refusals import refused
from ui.server.http.uploads import UploadLimits
from ui.server.limits import UPLOADS_PER_PLAYER
from ui.solver.address import read_draft, read_step, write_query
from ui.solver.draft import Draft
from ui.solver.reader import ScreenshotReader
from ui.solver.solver import MAX_UNDO, Solver

SQUARES = [(row, col) for row in range(8) for col in range(8)]


def test_any_draft_comes_back_from_its_address():
    dice = random.Random(0)
    for _ in range(200):
        rules = dice.choice(list(RULE_SETS))
        squares = list(product(range(RULE_SETS[rules].size), repeat=2))
        draft = Draft.of(
            dice.sample(squares, dice.randint(0, len(squares))),
            dice.choices([*COMMON_SHAPES, *['#.#', '#..../...../....#', None] * 8], k=3),
            rules,
            dice.choice([0, 1, 1_000_000]),
            dice.randint(0, RULE_SETS[rules].spare_moves),
            dice.sample(squares, dice.randrange(3)),
        )
        assert read_draft(dict(parse_qsl(write_query(draft)))) == draft


def test_a_shared_address_keeps_its_meaning():
    query = dict(parse_qsl('board=8000000000000003&tray=,dot,101-111&rules=arcade&chain=3&spare=1&step=2'))
    draft = read_draft(query)
    assert (draft.filled, draft.tray) == ({(0, 0), (7, 6), (7, 7)}, [None, 'dot', '#.#/###'])
    assert (draft.game.rules, draft.game.chain, draft.game.spare_moves, read_step(query)) == ('arcade', 3, 1, 1)


@pytest.mark.parametrize(('rules', 'board', 'last'), [('boxes', f'100{1:024}', 8), ('ten', f'200{1:027}', 9)])
def test_a_larger_board_has_three_digits_a_row_and_needs_no_rules(rules, board, last):
    draft = read_draft({'board': board})
    assert (draft.game.rules, draft.filled) == (rules, {(0, 0), (last, last)})
    assert write_query(draft) == f'board={board}&rules={rules}'


def test_what_other_rules_cut_off_comes_back_until_the_next_edit():
    whole = Draft.of([(0, 0), (8, 8)], ['dot'], 'boxes', chain=3, doubtful=[(8, 0)])
    small, large = whole.with_rules('classic'), whole.with_rules('ten')
    assert (small.filled, small.doubtful, small.squares_cut, small.game.chain) == ({(0, 0)}, set(), 1, 3)
    assert (large.filled, large.squares_cut, large.game.chain) == (whole.filled, 0, 0)
    assert small.with_rules('ten').with_rules('boxes') == whole
    assert small.painted([(1, 1)], True).with_rules('boxes').filled == {(0, 0), (1, 1)}


@pytest.mark.parametrize(
    ('query', 'reason', 'fields'),
    [
        ('board=ff00', Refusal.BAD_SQUARES, {'part': 'board'}),
        (f'board={0:016}&rules=boxes', Refusal.BAD_SQUARES, {'part': 'board'}),
        (f'board={0:030}&rules=classic', Refusal.BAD_SQUARES, {'part': 'board'}),
        (f'board=200{0:024}', Refusal.BAD_SQUARES, {'part': 'board'}),  # a tenth square in a row of nine
        ('check=' + 'g' * 16, Refusal.BAD_SQUARES, {'part': 'check'}),
        ('tray=dot,dot,dot,dot', Refusal.TOO_MANY_PIECES, {'limit': 3}),
        ('tray=blob', Refusal.UNKNOWN_PIECE, {'piece': 'blob'}),
        ('tray=111111', Refusal.UNKNOWN_PIECE, {'piece': '111111'}),
        ('tray=0', Refusal.UNKNOWN_PIECE, {'piece': '0'}),
        ('rules=chess', Refusal.UNKNOWN_RULES, {}),
        ('chain=-1', Refusal.NUMBER_OUT_OF_RANGE, {'part': 'chain'}),
        ('chain=1000001', Refusal.NUMBER_OUT_OF_RANGE, {'most': 1_000_000}),
        ('chain=1&spare=1', Refusal.NUMBER_OUT_OF_RANGE, {'part': 'spare'}),
    ],
)
def test_a_bad_address_names_its_cause(query, reason, fields):
    with refused(reason, **fields):
        read_draft(dict(parse_qsl(query)))


class SlowWorkers:
    """Notes each job, and finishes none until it is told to."""

    def __init__(self):
        self.jobs = []
        self.may_finish = asyncio.Event()

    async def run(self, _player, job, argument):
        self.jobs.append(argument)
        await self.may_finish.wait()
        return job(argument)


async def start(*coroutines):
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    await asyncio.sleep(0)
    return asyncio.gather(*tasks)


@pytest.fixture
def workers():
    return SlowWorkers()


@pytest.fixture
def solver(workers, monkeypatch):
    monkeypatch.setattr('nicegui.ui.navigate.history.replace', lambda address: None)
    return Solver(MagicMock(**{'root.is_deleted': False}), workers, Draft.of(tray=['dot']))


def test_forty_presses_of_solve_are_one_job(solver, workers):
    async def press():
        presses = await start(*(solver.solve() for _ in range(40)))
        workers.may_finish.set()
        await presses
        await solver.solve()

    run(press())
    assert (len(workers.jobs), solver.draft.plan.placed) == (1, 1)


@pytest.mark.parametrize('presses_again', [False, True])
def test_a_plan_that_arrives_after_a_change_is_not_shown_for_it(solver, workers, presses_again):
    async def press():
        first = await start(solver.solve())
        solver.edit(solver.draft.with_piece(1, 'bar2-h'))
        second = await start(solver.solve() if presses_again else asyncio.sleep(0))
        assert len(workers.jobs) == 1
        workers.may_finish.set()
        await asyncio.gather(first, second)

    run(press())
    assert (solver.draft.plan and solver.draft.plan.placed) == (2 if presses_again else None)


def test_undo_holds_only_so_much(solver):
    for square in SQUARES:
        solver.edit(solver.draft.painted([square], True))
    for _ in SQUARES:
        solver.undo()
    assert len(solver.draft.filled) == 64 - MAX_UNDO


def upload(player, *, returning=True):
    async def stream():
        yield save(Scene(EMPTY, ['##']).draw())

    state = {'player': player, 'returning': returning}
    request = Request({'type': 'http', 'method': 'POST', 'path': '/', 'headers': [], 'state': state})
    request.stream = MagicMock(side_effect=stream)
    return request


@pytest.mark.parametrize('keeps_cookie', [True, False])
def test_somebody_who_keeps_posting_pictures_delays_another_by_one(workers, keeps_cookie):
    reader, finished = ScreenshotReader(workers), []

    async def route(scope, receive, send):
        await (await reader.answer(Request(scope, receive)))(scope, receive, send)

    async def post(name, request):
        async def receive():
            return {'type': 'http.request', 'body': picture}

        async def send(message):
            if 'status' in message:
                finished.append((name, message['status']))

        await uploads(request.scope, receive, send)

    uploads, picture = UploadLimits(route), save(Scene(EMPTY, ['##']).draw())

    async def scenario():
        greedy = [upload('bo' if keeps_cookie else str(number), returning=keeps_cookie) for number in range(5)]
        answers = await start(*(post('bo', request) for request in greedy), post('ada', upload('ada')))
        workers.may_finish.set()
        await answers

    run(scenario())
    refused, waiting = [('bo', 429)] * (5 - UPLOADS_PER_PLAYER), [('bo', 200)] * (UPLOADS_PER_PLAYER - 1)
    assert finished == [*refused, ('bo', 200), ('ada', 200), *waiting]


def test_files_are_copied_one_at_a_time_and_let_go_afterwards(workers):
    reader, uploads = ScreenshotReader(workers), [upload('ada'), upload('bo'), upload('cy')]

    async def post():
        answers = await start(*map(reader.answer, uploads))
        assert [request.stream.called for request in uploads] == [True, False, False]
        workers.may_finish.set()
        return await answers

    assert [answer.status_code for answer in run(post())] == [200] * 3
    assert all(file.closed for file in workers.jobs)


@pytest.mark.parametrize(
    ('reason', 'status'), [(Refusal.COACH_BUSY, 503), (Refusal.COACH_TOO_SLOW, 504), (Refusal.COACH_STOPPED, 500)]
)
def test_a_failure_of_the_worker_is_answered_with_its_own_status(reason, status):
    workers = MagicMock(**{'run.side_effect': RefusedError(reason)})
    assert run(ScreenshotReader(workers).answer(upload('ada'))).status_code == status
