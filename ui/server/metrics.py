"""What `/metrics` counts. No label holds a name or an id."""

import asyncio
import time

from nicegui import app
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

LAG_SECONDS = 0.25  # between looks at the event loop
BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 4)

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)
MOVES = Counter('eightfold_moves', 'Moves that were committed, in both games.', registry=REGISTRY)
MOVE_SECONDS = Histogram(
    'eightfold_move_seconds', 'The time to judge and commit a move.', buckets=BUCKETS, registry=REGISTRY
)
REFUSALS = Counter('eightfold_refusals', 'Presses and pages that were refused.', ['cause'], registry=REGISTRY)
STORE_FAILURES = Counter(
    'eightfold_store_failures', 'Calls that the store failed or did not answer.', registry=REGISTRY
)
COACH_QUEUE = Gauge('eightfold_coach_queue', 'Searches under way or waiting.', registry=REGISTRY)
LOOP_LAG = Histogram('eightfold_event_loop_lag_seconds', 'How late a timer fires.', buckets=BUCKETS, registry=REGISTRY)
PAGES = Gauge('eightfold_pages', 'Pages that have a connection.', registry=REGISTRY)
PAGE_LIMIT = Gauge('eightfold_page_limit', 'The most pages that may have a connection.', registry=REGISTRY)
PAGES.set_function(lambda: sum(page.has_socket_connection for page in app.clients()))


async def watch_event_loop() -> None:
    while True:
        due = time.monotonic() + LAG_SECONDS
        await asyncio.sleep(LAG_SECONDS)
        LOOP_LAG.observe(max(time.monotonic() - due, 0))
