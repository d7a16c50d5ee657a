"""How much memory the host gives, and how it is shared between the worker, uploads and pages."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil
from nicegui import Client, app
from prometheus_client import Gauge
from starlette.requests import Request

from ui.server import limits
from ui.server.internals import close_page
from ui.server.runtime.monitoring import REGISTRY

MB = 2**20
HOST_VARIABLES = ('DYNO_RAM', 'FLY_VM_MEMORY_MB')  # Heroku's and Fly's, in megabytes
NO_LIMIT = 2**60  # cgroup v1 writes it as a larger number than this
UNSTATED_BYTES = 512 * MB
SYSTEM_BYTES = 64 * MB  # of a whole machine, for its other programs
SERVER_BYTES = 128 * MB  # with no page open
WORKER_SHARE = 3 / 8
WORKER_BYTES = (160 * MB, 512 * MB)  # the least and the most
LEAST_PAGE_BYTES = 16 * MB
BLOCK_BYTES = 110  # the server's growth for each block that Python allocates: 90 for a game, 135 for the list of levels
ANSWERING_KEYS = ('fastapi_middleware_astack', 'fastapi_inner_astack', 'fastapi_function_astack')

# Shares of the pages' memory. What is above them is for pages that grow.
OPEN_TO_ALL = 0.8
OPEN_TO_PLAYERS = 0.9  # who have a page already, and go on to another
FEW_PAGES = 10  # so many always fit, whatever the caches hold

SHARE_USED = Gauge(
    'eightfold_page_memory_ratio', 'The share of the memory for pages that is in use.', registry=REGISTRY
)

log = logging.getLogger(__name__)


def host_memory(*, is_paas: bool, root: Path = Path('/')) -> int:
    """The bytes that the server and its worker may hold together. A PaaS shares its machine among many."""
    machine: int = psutil.virtual_memory().total
    variables = (os.environ.get(name, '') for name in HOST_VARIABLES)
    stated = [*_cgroup_limits(root), *(int(text) * MB for text in variables if text.isdecimal())]
    given = [limit for limit in stated if 0 < limit < NO_LIMIT]
    return min(machine - SYSTEM_BYTES, *given or [UNSTATED_BYTES if is_paas else machine])


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Those of this process's group and of each above it. A container sees its own group at the top."""
    try:
        lines = (root / 'proc/self/cgroup').read_text().splitlines()
    except OSError:
        lines = []
    groups = [PurePosixPath(line.split(':', 2)[-1].lstrip('/')) for line in lines]
    for group in {PurePosixPath(), *groups, *(above for own in groups for above in own.parents)}:
        for file in (group / 'memory.max', 'memory' / group / 'memory.limit_in_bytes'):
            with suppress(OSError, ValueError):  # there is no such file, or it says "max"
                yield int((root / 'sys/fs/cgroup' / file).read_text())


class Budget:
    """The worker and uploads have fixed parts, which they cannot pass. Pages have the rest."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.worker = min(max(int(total * WORKER_SHARE), WORKER_BYTES[0]), WORKER_BYTES[1])
        held = limits.UPLOADS * limits.LARGE_UPLOAD_BYTES + limits.MAX_UPLOAD_BYTES
        uploads = held + limits.MAX_UPLOAD_BYTES  # one is copied on its way to the worker
        self.pages = max(total - SERVER_BYTES - self.worker - uploads, LEAST_PAGE_BYTES)
        self._blocks_at_start = sys.getallocatedblocks()

    def start(self) -> None:
        """Call it at start-up: what Python holds by then is the server's own."""
        self._blocks_at_start = sys.getallocatedblocks()
        SHARE_USED.set_function(self.share_used)
        app.on_connect(_note_size)
        app.on_connect(release_request)
        log.info('Keeping within %d MB of memory, of which pages have %d MB', self.total // MB, self.pages // MB)

    def share_used(self) -> float:
        """Of the pages' part, by Python's count of blocks. The process's size would stay high after pages close."""
        return max(sys.getallocatedblocks() - self._blocks_at_start, 0) * BLOCK_BYTES / self.pages

    def has_space(self, pages: int, *, is_playing: bool = False) -> bool:
        """Whether another page fits beside so many."""
        return pages < FEW_PAGES or self.share_used() < (OPEN_TO_PLAYERS if is_playing else OPEN_TO_ALL)

    def is_exceeded(self, pages: int) -> bool:
        return pages > FEW_PAGES and self.share_used() > 1

    async def close_grown_pages(self) -> None:
        """Close those that have grown most, until the rest fit. Their browsers reload, and wait for space."""
        pages = [page for page in app.clients() if 'answered_at' in page.request.scope['state']]
        excess = sum(len(page.elements) for page in pages) * (1 - OPEN_TO_PLAYERS / self.share_used())
        log.warning('Open pages have outgrown their %d MB, so those that grew most are closed', self.pages // MB)
        for page in reversed(sorted(pages, key=_growth)[FEW_PAGES:]):  # of equals, the newest goes first
            if excess <= 0:
                break
            excess -= len(page.elements)
            await close_page(page)


def _note_size(page: Client) -> None:
    page.request.scope['state'].setdefault('first_elements', len(page.elements))


def release_request(page: Client) -> None:
    """A page keeps its request, and through it every layer that answered it. Only its scope is read later."""
    scope = page.request.scope
    for name in ANSWERING_KEYS:
        scope.pop(name, None)
    Request.__init__(page.request, scope)  # as it was, without the functions that receive and send


def _growth(page: Client) -> int:
    """A page that has never connected counts whole, since nobody is playing in it."""
    first: int = page.request.scope['state'].get('first_elements', 0)
    return len(page.elements) - first
