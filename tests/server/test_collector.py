import asyncio
import gc
import time

import pytest

from tests.support.hosts.wire import run
from ui.server.runtime.collector import CROWDED_SECONDS, FULL_SECONDS, YOUNG_GENERATION, Collector
from ui.server.runtime.memory import Budget
from ui.server.runtime.queue import FairQueue


@pytest.mark.parametrize(
    ('closed', 'still_open', 'later', 'is_full'),
    [
        (0, 0, 0, False),
        (9, 0, 0, False),
        (10, 0, 0, True),
        (249, 500, 0, False),
        (250, 500, 0, True),
        (0, 500, FULL_SECONDS, True),
    ],
)
def test_a_full_collection_waits_until_it_is_worth_its_pause(monkeypatch, closed, still_open, later, is_full):
    collector, generations = Collector(FairQueue(seconds=60, capacity=9), Budget(2**40)), []
    monkeypatch.setattr(gc, 'collect', lambda generation=2: generations.append(generation))
    for _ in range(closed):
        collector.page_closed()
    for _ in range(2):
        run(collector.collect(still_open, time.monotonic() + later))
    assert generations == [2 if is_full else YOUNG_GENERATION, YOUNG_GENERATION]


@pytest.mark.parametrize(
    ('closed', 'share', 'later', 'is_full'),
    [(1, 0.85, CROWDED_SECONDS, True), (1, 0.85, 0, False), (0, 0.85, CROWDED_SECONDS, False), (0, 1.1, 0, True)],
)
def test_it_comes_sooner_when_memory_is_short(monkeypatch, closed, share, later, is_full):
    collector, generations = Collector(FairQueue(seconds=60, capacity=9), Budget(0)), []
    monkeypatch.setattr(Budget, 'share_used', lambda _: 0 if generations else share)
    monkeypatch.setattr(gc, 'collect', lambda generation=2: generations.append(generation))
    for _ in range(closed):
        collector.page_closed()
    run(collector.collect(500, time.monotonic() + later))
    assert generations == [2 if is_full else YOUNG_GENERATION]


@pytest.mark.parametrize(('capacity', 'expected'), [(9, ['page', 'collect', 'page']), (1, ['page', 'page', 'collect'])])
def test_a_full_collection_runs_between_pages_unless_their_queue_is_full(monkeypatch, capacity, expected):
    requests, events = FairQueue(seconds=60, capacity=capacity), []
    monkeypatch.setattr(gc, 'collect', lambda: events.append('collect'))

    async def flood():
        for _ in range(2):
            async with requests.place('flood'):
                events.append('page')
                await asyncio.sleep(0)

    async def scenario():
        await asyncio.gather(flood(), Collector(requests, Budget(2**40)).collect(0, time.monotonic() + FULL_SECONDS))

    run(scenario())
    assert events == expected
