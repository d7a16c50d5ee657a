"""The fair queue, with no server."""

import asyncio

import pytest

from tests.support.hosts.wire import run
from ui.server.runtime.queue import AlreadyQueuedError, BusyError, FairQueue


async def serve(queue, visitors):
    """Who was served, in order, and what each request raised."""
    order = []

    async def ask(visitor):
        async with queue.place(visitor):
            order.append(visitor)
            await asyncio.sleep(0)

    ends = await asyncio.gather(*map(ask, visitors), return_exceptions=True)
    assert (queue.length, queue._lines) == (0, {})
    return ''.join(order), [type(end) for end in ends if end]


@pytest.mark.parametrize(
    ('bounds', 'visitors', 'order', 'refusals'),
    [
        ({'capacity': 9}, 'aaabbc', 'abcaba', []),
        ({'capacity': 9, 'per_visitor': 2}, 'aaab', 'aba', [AlreadyQueuedError]),
        ({'capacity': 3}, 'aababcd', 'abca', [BusyError] * 3),
    ],
)
def test_visitors_are_served_in_rotation_within_the_bounds(bounds, visitors, order, refusals):
    assert run(serve(FairQueue(seconds=60, **bounds), visitors)) == (order, refusals)


def test_the_deadline_ends_a_wait_and_not_the_work():
    async def scenario():
        async with queue.place('a'), queue.place('b'):
            for visitor in 'ac':
                with pytest.raises(BusyError):
                    async with queue.place(visitor):
                        pass
        with pytest.raises(TimeoutError):
            async with queue.place('a'):
                raise TimeoutError
        assert await serve(queue, 'abc') == ('abc', [])

    queue = FairQueue(seconds=0.05, capacity=9, at_once=2)
    run(scenario())


@pytest.mark.parametrize('is_being_handed_the_place', [False, True])
def test_a_request_that_is_cancelled_gives_up_its_place(is_being_handed_the_place):
    async def wait():
        async with queue.place('b'):
            await asyncio.Event().wait()

    async def scenario():
        async with queue.place('a'):
            waiting = asyncio.create_task(wait())
            await asyncio.sleep(0)
            if not is_being_handed_the_place:
                waiting.cancel()
        waiting.cancel()
        await asyncio.wait([waiting])
        assert await serve(queue, 'bc') == ('bc', [])

    queue = FairQueue(seconds=5, capacity=9)
    run(scenario())


def test_heavy_requests_are_served_singly_and_in_rotation_while_others_pass():
    async def ask(visitor):
        async with queue.place(visitor, heavy=visitor.isupper()):
            order.append(visitor)
            await asyncio.sleep(0)

    async def scenario():
        await asyncio.gather(*map(ask, 'AABcd'))

    queue, order = FairQueue(seconds=60, capacity=9, at_once=3), []
    run(scenario())
    assert ''.join(order) == 'AcdBA'


def test_a_visitor_who_is_not_ready_holds_up_nobody():
    async def scenario():
        ready = asyncio.Event()

        async def wait():
            async with queue.place('a', ready.wait):
                return 'served'

        waiting = asyncio.create_task(wait())
        await asyncio.sleep(0)
        async with queue.place('b'):
            ready.set()
        assert await waiting == 'served'

    queue = FairQueue(seconds=5, capacity=9)
    run(scenario())
