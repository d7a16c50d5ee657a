"""A loopback TCP proxy that can delay, hold, cut or redirect what passes between a browser and a server."""

import asyncio
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, port, round_trip=0.0):
        self.target = port
        self._delay = round_trip / 2
        self._refusing = False
        self._writers = set()
        self._flowing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._call(asyncio.start_server(self._connect, '127.0.0.1', 0))
        self.url = f'http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}'
        self.restore()
        return self

    def __exit__(self, *_):
        self._call(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def hold(self):
        """Keep everything back, in both directions, until `restore`."""
        self._call(self._set(flowing=False, refusing=False))

    def cut(self):
        """Drop every connection and whatever was held, and refuse new ones until `restore`."""
        self._call(self._set(flowing=True, refusing=True))

    def restore(self):
        self._call(self._set(flowing=True, refusing=False))

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _set(self, *, flowing, refusing):
        self._refusing = refusing
        if refusing:
            for writer in self._writers:
                writer.transport.abort()
        (self._flowing.set if flowing else self._flowing.clear)()

    async def _close(self):
        self._server.close()
        await self._set(flowing=True, refusing=True)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _connect(self, reader, writer):
        with suppress(OSError):
            if not self._refusing:
                far_reader, far_writer = await asyncio.open_connection('127.0.0.1', self.target)
                self._writers |= {writer, far_writer}
                if not self._refusing:
                    await asyncio.gather(self._pipe(reader, far_writer), self._pipe(far_reader, writer))
                self._writers -= {writer, far_writer}
                far_writer.close()
        writer.close()

    async def _pipe(self, reader, writer):
        queue = asyncio.Queue()

        async def deliver():
            while (item := await queue.get())[1]:
                await asyncio.sleep(item[0] - self._loop.time())
                await self._flowing.wait()
                if not writer.is_closing():
                    writer.write(item[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                queue.put_nowait((self._loop.time() + self._delay, data))
        queue.put_nowait((0, b''))
        await delivering
