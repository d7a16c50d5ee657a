"""Looks at one state of a page after another, as a player with a phone would, and says what is wrong."""

import time
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import TimeoutError as BrowserTimeoutError

from tests.support.scenes import LAYOUT_FAULTS

SWIPE = (25, 50)  # how far the finger has gone at each move, in pixels


class Inspector:
    """Make it before the page loads. `patience` is the milliseconds that a page gets to put a fault right."""

    def __init__(self, player, patience=10_000):
        self._player = player
        self._page = player.page
        self._patience = patience
        self._swiped = set()
        self._page.add_init_script(path=Path(__file__).with_name('watch.js'))

    def faults(self):
        """A sentence for each fault in this state, or in the change from the last one."""
        self._page.evaluate('watch.settle()')
        self._comes_true('!watch.faults().length')  # a scroll or a focus follows the update that it is for
        return [*self._page.evaluate('watch.nextState()'), *self._page.evaluate(LAYOUT_FAULTS)]

    def stuck_lists(self):
        """Swipes each kind of list both ways, the first time that it has somewhere to go."""
        stuck = []
        for number, (name, axis) in enumerate(self._page.evaluate('watch.lists()')):
            kind = (name, axis)
            if kind not in self._swiped:
                for way, words in ((1, 'on'), (-1, 'back')):
                    if start := self._page.evaluate('([number, way]) => watch.aim(number, way)', [number, way]):
                        self._swiped.add(kind)
                        if not self._swipe_scrolls(start, axis, way):
                            stuck.append(f'a swipe cannot scroll {words}: {name}')
                self._page.evaluate('watch.scrollBack()')
        return stuck

    def _swipe_scrolls(self, start, axis, way):
        """The events carry their own times, in which the finger rests before it lifts, so nothing coasts on."""
        (x, y), began = start, time.time()
        self._player.finger('touchStart', start, timestamp=began)
        for distance in SWIPE:
            point = (x, y - way * distance) if axis == 'y' else (x - way * distance, y)
            self._player.finger('touchMove', point, timestamp=began + distance / 1000)
        has_scrolled = self._comes_true('watch.hasScrolled()')
        self._player.finger('touchEnd', timestamp=began + 1)
        return has_scrolled

    def _comes_true(self, condition):
        if self._page.evaluate(condition):
            return True
        with suppress(BrowserTimeoutError):
            self._page.wait_for_function(f'() => {condition}', timeout=self._patience)
        return self._page.evaluate(condition)
