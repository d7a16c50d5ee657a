"""What an open page holds, beside a bare grid of 64 elements."""

import asyncio
from contextlib import AsyncExitStack

from tests.bench.rig import megabytes, report, serving
from tests.support.hosts.wire import Wire

FIRST, PAGES = 30, 300  # the first pages also pay for imports and caches


async def per_page(side, path):
    """The growth of the server's resident memory, over connected pages that have not been played."""
    async with AsyncExitStack() as stack:
        server = stack.enter_context(serving(side))

        async def open_pages(count):
            for _ in range(count):
                page = await (await stack.enter_async_context(Wire(server.url))).open(path)
            return len(page.elements)

        await open_pages(FIRST)
        before = megabytes(server)
        elements = await open_pages(PAGES)
        return f'{(megabytes(server) - before) / PAGES:.3f} MB, in {elements} elements'


def main():
    report('an open daily', asyncio.run(per_page('eightfold', '/')))
    report('a bare grid', asyncio.run(per_page('floor', '/grid')))
