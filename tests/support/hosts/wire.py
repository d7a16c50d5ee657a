"""A player without a browser. It loads the page, makes NiceGUI's real handshake, and plays from the choices."""

import asyncio
import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor

import aiohttp

from engine.blocks.board import squares_of


def run(coroutine):
    """In a thread, since Playwright keeps an event loop running in the main one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


class Wire:
    """A connected page: its elements as the server last sent them, and a way to raise their events."""

    def __init__(self, url):
        self.url = url
        self.elements = {}
        self.received = 0
        self.closed = False
        self._http = aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # unsafe: allow an IP address
            connector=aiohttp.TCPConnector(force_close=True),  # a browser opens its websocket on a new connection
        )
        self._changed = asyncio.Event()
        self._reader = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.close()

    @property
    def player(self):
        return next(cookie.value for cookie in self._http.cookie_jar).rpartition('.')[0]

    async def meet(self, *others):
        """Get a cookie without opening a game, and share it with other tabs."""
        async with self._http.get(self.url + '/rules') as response:
            for other in others:
                other._http.cookie_jar.update_cookies({name: cookie.value for name, cookie in response.cookies.items()})

    async def open(self, path='/'):
        async with self._http.get(self.url + path) as response:
            html = await response.text()
        self.elements = json.loads(re.search(r'String\.raw`(.*?)`', html, re.S)[1])
        self.client_id = re.search(r"'client_id': '([^']+)'", html)[1]
        query = {'EIO': 4, 'transport': 'websocket', 'client_id': self.client_id, 'implicit_handshake': 'true'}
        query |= {'tab_id': str(uuid.uuid4()), 'document_id': str(uuid.uuid4()), 'next_message_id': 0}
        self.socket = await self._http.ws_connect(f'{self.url}/_nicegui_ws/socket.io/', params=query)
        await self.socket.receive()
        await self.socket.send_str('40')
        self.closed, self._joined, self._next_message, self._number = False, False, 0, 0
        self._reader = asyncio.create_task(self._read())
        await self.until(lambda: self._joined)
        return self

    async def close(self):
        if self._reader:
            await self.socket.close()
            await self._reader
        await self._http.close()

    async def until(self, condition):
        """Raises `ConnectionError` if the connection ends first."""
        async with asyncio.timeout(60):
            while not condition():
                if self.closed:
                    raise ConnectionError
                self._changed.clear()
                await self._changed.wait()

    def find(self, prop, value=None):
        """The id of the first element with this prop."""
        for number, element in self.elements.items():
            props = (element or {}).get('props', {})
            if prop in props and value in (None, props[prop]):
                return number
        return None

    def text(self, test_id):
        element = self.elements[self.find('data-testid', test_id)]
        if 'digits' in element.get('class', ()) and 'children' in element:  # the release that benchmarks compare with
            return ''.join(self.elements[str(group)].get('text') or '' for group in element['children'])
        return element.get('text')

    async def emit(self, element, *arguments, event=0):
        listener = self.elements[element]['events'][event]['listener_id']
        await self._send('event', id=int(element), listener_id=listener, args=[json.dumps(one) for one in arguments])

    async def acknowledge(self):
        """As a browser does every three seconds, so that the server can forget what it sent."""
        await self._send('ack', next_message_id=self._next_message)

    async def _send(self, name, **content):
        await self.socket.send_str('42' + json.dumps([name, {'client_id': self.client_id, **content}]))

    async def _read(self):
        try:
            async for message in self.socket:
                if message.type != aiohttp.WSMsgType.TEXT or message.data == '1':
                    break
                if message.data != '2':  # a ping comes by the clock, whatever happens on the page
                    self.received += len(message.data.encode())
                await self._hear(message.data)
                self._changed.set()
        except (aiohttp.ClientError, ConnectionError):
            pass
        finally:
            self.closed = True
            self._changed.set()

    async def _hear(self, packet):
        if packet == '2':
            await self.socket.send_str('3')
        elif packet.startswith('40'):
            self._joined = True
        elif packet.startswith('42'):
            name, content = json.loads(packet[2:])
            self._next_message = content.pop('_id') + 1
            if name == 'update':
                self.elements |= content
            elif 'request_id' in content:
                await self._send('javascript_response', request_id=content['request_id'], result=None)


class Bot(Wire):
    """A page of either game."""

    async def open(self, path='/'):
        await super().open(path)
        self.pointer = self.find('choices')
        return self

    @property
    def choices(self):
        return self.elements[self.pointer]['props']['choices']

    def choose(self):
        """A move that clears if there is one, and otherwise the first that fits. None once the run is over."""
        pieces = [(slot, piece) for slot, piece in enumerate(self.choices['pieces']) if piece and piece['legal'] != '0']
        for slot, piece in pieces:
            for place in piece.get('clears', ()):
                return (slot, *map(int, place.split(',')))
        return next(((slot, *divmod(next(squares_of(int(piece['legal'], 16))), 8)) for slot, piece in pieces), None)

    def as_drop(self, move):
        return {
            'run': self.choices['run'],
            'move': self.choices['move'],
            'slot': move[0],
            'row': move[1],
            'col': move[2],
        }

    async def send(self, **content):
        """Send an input, and wait for its answer."""
        self._number += 1
        await self.emit(self.pointer, {'number': self._number, **content})
        await self.until(lambda: self.choices['answered'] >= self._number)

    async def play(self, move):
        before = self.choices['move']
        await self.send(drop=self.as_drop(move))
        assert self.choices['move'] == before + 1, self.text('notice')

    async def play_again(self):
        await self.emit(self.find('data-testid', 'play-again'))
        await self.until(self.choose)
