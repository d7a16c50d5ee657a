"""A person at a browser: real mouse, touch and key events, and what they can see."""

import time

from playwright.sync_api import expect

from engine.blocks import Piece

DESKTOP = {'viewport': {'width': 1280, 'height': 800}}
PHONE = {'viewport': {'width': 390, 'height': 844}, 'has_touch': True, 'is_mobile': True}

expect.set_options(timeout=20_000)


def middle(box):
    return box['x'] + box['width'] / 2, box['y'] + box['height'] / 2


def overlap(a, b, slack=0):
    """Whether two boxes share more than `slack` pixels each way."""
    return all(
        min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) > slack
        for at, size in (('x', 'width'), ('y', 'height'))
    )


class Player:
    def __init__(self, page, url, *, touch=False):
        self.page = page
        self.url = url
        self.touch = touch
        self.errors = []
        self._cdp = page.context.new_cdp_session(page)
        page.on('pageerror', lambda error: self.errors.append(str(error)))

    def open(self, path='/'):
        response = self.page.goto(self.url + path)
        self.connected()
        return response

    def reload(self):
        self.page.reload()
        self.connected()

    def connected(self):
        self.page.wait_for_function('window.did_handshake && window.socket.connected')

    @property
    def id(self):
        """The player that the cookie names."""
        if not self.page.context.cookies():
            self.page.context.request.get(self.url + '/rules')
        return next(cookie['value'] for cookie in self.page.context.cookies() if cookie['httpOnly']).rpartition('.')[0]

    def __getitem__(self, test_id):
        return self.page.get_by_test_id(test_id)

    def button(self, name):
        return self.page.get_by_role('button', name=name, exact=True)

    def slot(self, number):
        return self.page.locator(f'[data-slot="{number}"]')

    def square(self, row, col):
        return self.page.locator(f'[data-square="{row},{col}"]')

    def squares(self, selector):
        found = self.page.locator(f'[data-square]{selector}').evaluate_all('all => all.map(one => one.dataset.square)')
        return {tuple(map(int, square.split(','))) for square in found}

    def press(self, x, y):
        if self.touch:
            self.finger('touchStart', (x, y))
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()

    def move(self, x, y):
        if self.touch:
            self.finger('touchMove', (x, y))
            self.frame()
        else:
            self.page.mouse.move(x, y, steps=2)

    def release(self):
        if self.touch:
            self.finger('touchEnd')
        else:
            self.page.mouse.up()

    def finger(self, kind, *points, **fields):
        touches = [{'x': x, 'y': y, 'id': number} for number, (x, y) in enumerate(points)]
        self._cdp.send('Input.dispatchTouchEvent', {'type': kind, 'touchPoints': touches, **fields})

    def flick(self, start, end):
        """A finger that lifts while it moves. The events carry their own times, so a slow machine flicks too."""
        now = time.time()
        self.finger('touchStart', start, timestamp=now)
        self.finger('touchMove', end, timestamp=now + 0.02)
        self.finger('touchEnd', timestamp=now + 0.025)

    def frame(self):
        self.page.evaluate('new Promise(requestAnimationFrame)')

    def tap(self, locator):
        (locator.tap if self.touch else locator.click)()

    def point_for(self, slot, row, col):
        """Where the pointer holds a slot's piece over a place, which may be fractional."""
        shape, origin = Piece(self.slot(slot).get_attribute('data-shape'), 0).shape, self.square(0, 0).bounding_box()
        cell, rows = origin['width'], self.page.locator('.play .squares > [role=row]').count()
        lift = min(cell, self.page.viewport_size['height'] - origin['y'] - rows * cell)
        down = shape.height * cell + lift if self.touch else shape.height * cell / 2
        return origin['x'] + (col + shape.width / 2) * cell, origin['y'] + row * cell + down

    def hold(self, slot, row, col):
        target = self.point_for(slot, row, col)
        x, y = middle(self.slot(slot).bounding_box())
        self.press(x, y)
        self.move(x - 20, y - 20)
        self.move(*target)

    def drag(self, slot, row, col):
        self.hold(slot, row, col)
        self.release()

    def play(self, game, moves):
        """Drag each move, checking the page against the engine as it goes."""
        for move in moves:
            self.drag(*move)
            game = game.play(move)
            self.sees(game)
        return game

    def sees(self, game):
        expect(self['score']).to_have_text(str(game.score))
        self.at_rest()
        board, tray = self.page.evaluate("""() => [
            [...document.querySelectorAll('[data-square]')].map(({dataset: {holds, filled}}) =>
                ({gem: '*', ice: '=', cracked: '-', stone: 'X'})[holds] ?? 'abcdefg'[filled] ?? '.').join(''),
            [...document.querySelectorAll('[data-slot]')].map(one => one.dataset.shape ?? null)]""")
        assert (board, tray) == (game.colours, [piece and piece.shape_id for piece in game.tray])
        assert self['combo'].is_visible() == (game.multiplier > 1)
        if game.multiplier > 1:
            expect(self['combo']).to_have_text(f'Combo ×{game.multiplier:g}')

    def at_rest(self):
        self.page.wait_for_function('!document.querySelector(".float")')

    def drag_block(self, level, block, row, col):
        """Grab a word block by its handle, and let it go with its box at a place."""
        shape, box = level.shapes[block], self.slot(block).bounding_box()
        origin = self.square(0, 0).bounding_box()
        down, across = ((at + 0.5) * origin['width'] for at in shape.handle)
        self.press(box['x'] + across, box['y'] + down)
        self.move(box['x'] + across + 20, box['y'] + down)
        self.move(origin['x'] + col * origin['width'] + across, origin['y'] + row * origin['width'] + down)
        self.release()
        self.at_rest()

    def steer(self, row, col):
        """Move the keyboard's ghost until the corner of its box is at a place."""
        ghost = self.squares('[data-ghost]')
        down, across = row - min(r for r, _ in ghost), col - min(c for _, c in ghost)
        for key, count in (('Down', down), ('Up', -down), ('Right', across), ('Left', -across)):
            for _ in range(count):
                self.page.keyboard.press(f'Arrow{key}')
