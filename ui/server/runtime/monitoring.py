"""The log, on standard error, and what `/metrics` counts. No label of a metric holds a name or an id."""

import asyncio
import logging
import time

from nicegui import app
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from ui.version import __version__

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


def start_logging(level: str) -> None:
    """Libraries never log below a warning, since their chatter quotes headers and queries."""
    number, handler = logging.getLevelNamesMapping()[level.upper()], logging.StreamHandler()
    handler.formatter = logging.Formatter('%(asctime)s %(levelname)s %(name)s: %(message)s', '%Y-%m-%dT%H:%M:%SZ')
    handler.formatter.converter = time.gmtime
    logging.basicConfig(level=max(number, logging.WARNING), handlers=[handler])
    for package in ('engine', 'ui'):
        logging.getLogger(package).setLevel(number)
    logging.getLogger(__name__).info('Eightfold %s is starting', __version__)


async def watch_event_loop() -> None:
    while True:
        due = time.monotonic() + LAG_SECONDS
        await asyncio.sleep(LAG_SECONDS)
        LOOP_LAG.observe(max(time.monotonic() - due, 0))
