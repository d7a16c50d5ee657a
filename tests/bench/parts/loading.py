"""A cold load of `/` in Chromium: a new profile with an empty cache, against a server that has served it before."""

import time
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.rig import SIDES, cpu_seconds, report, serving
from tests.support import chromium
from tests.support.hosts.server import wait_for
from ui.language.catalogues import LANGUAGES

LOADS, SLOW_LOADS = 12, 3
SLOW_LINK = {'offline': False, 'latency': 150, 'downloadThroughput': 1.6e6 / 8, 'uploadThroughput': 750e3 / 8}
# A browser runs no frames while styles block painting, so the first frame that has a board is when one is seen.
WATCH_FRAMES = """
window.seen = {};
(function frame() {
  const shown = [...document.querySelectorAll('[data-testid=outline], [data-square]')];
  if (shown.some((one) => one.offsetHeight && one.checkVisibility())) seen.board ??= performance.now();
  if (window.did_handshake) seen.playable = performance.now();
  else requestAnimationFrame(frame);
})();
"""


def load(browser, url):
    """The bytes that crossed the wire, headers included."""
    with browser.new_context() as context:
        page, requests = context.new_page(), []
        page.on('requestfinished', lambda request: requests.append(request))
        page.goto(url, wait_until='networkidle')
        page.wait_for_function('window.did_handshake')
        return sum(size['responseBodySize'] + size['responseHeadersSize'] for size in (one.sizes() for one in requests))


def load_slowly(browser, url):
    """Seconds until a board or its outline is drawn, and until it takes a move."""
    with browser.new_context(viewport={'width': 390, 'height': 664}) as context:
        page = context.new_page()
        page.add_init_script(WATCH_FRAMES)
        devtools = context.new_cdp_session(page)
        devtools.send('Network.enable')
        devtools.send('Network.emulateNetworkConditions', SLOW_LINK)
        page.goto(url)
        page.wait_for_function('seen.playable')
        seen = page.evaluate('seen')
        return seen.get('board', seen['playable']) / 1000, seen['playable'] / 1000


def is_idle(server):
    before = cpu_seconds(server)
    time.sleep(0.5)
    return cpu_seconds(server) - before < 0.03


def main():
    cpu = {}
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for side in SIDES:
            with serving(side) as server:
                start = cpu_seconds(server)
                first_size = load(browser, server.url)
                wait_for(lambda server=server: is_idle(server), 'the best compression')
                warm = cpu_seconds(server)
                size = max(load(browser, server.url) for _ in range(LOADS))
                cpu[side] = 1000 * (cpu_seconds(server) - warm) / LOADS
                report(side, f'{size / 1000:.0f} KB, {cpu[side]:.0f} ms of server CPU')
                report(f'{side}, first after a start', f'{first_size / 1000:.0f} KB, {1000 * (warm - start):.0f} ms')
                if side == 'eightfold':
                    sizes = {tag: load(browser, f'{server.url}/?lang={tag}') for tag in LANGUAGES.tags}
                    report('in each language', ', '.join(f'{tag} {one / 1000:.1f} KB' for tag, one in sizes.items()))
                times = [load_slowly(browser, server.url) for _ in range(SLOW_LOADS)]
                board, playable = map(median, zip(*times, strict=True))
                report(
                    f'{side}, 1.6 Mbit/s, 150 ms',
                    f'a board at {board:.2f} s, playable at {playable:.2f} s: {board / playable:.2f}',
                )
    report('CPU, eightfold ÷ baseline', f'{cpu["eightfold"] / cpu["baseline"]:.2f}')
