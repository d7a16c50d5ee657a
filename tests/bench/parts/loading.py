"""A cold load of `/` in Chromium: a new profile with an empty cache, against a server that has served it before."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.rig import RELEASE, cpu_seconds, report, serving, wait_until_idle
from tests.support import chromium
from ui.language.catalogues import LANGUAGES

LOADS, SLOW_LOADS = 6, 5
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
    """Seconds until `/` draws a board or its outline, until it takes a move, and until a later page does."""

    def visit(path):
        page.goto(url + path)
        page.wait_for_function('seen.playable')
        return page.evaluate('seen')

    with browser.new_context(viewport={'width': 390, 'height': 664}) as context:
        page = context.new_page()
        page.add_init_script(WATCH_FRAMES)
        devtools = context.new_cdp_session(page)
        devtools.send('Network.enable')
        devtools.send('Network.emulateNetworkConditions', SLOW_LINK)
        devtools.send('Emulation.setCPUThrottlingRate', {'rate': 4})
        cold = visit('/')
        page.wait_for_load_state('networkidle')
        later = visit('/free?seed=bench')
        return cold.get('board', cold['playable']) / 1000, cold['playable'] / 1000, later['playable'] / 1000


def weigh(browser, side, server):
    """Reports the bytes of a load, and returns its milliseconds of server CPU."""
    start = cpu_seconds(server)
    first_size = load(browser, server.url)
    wait_until_idle(server)
    warm = cpu_seconds(server)
    size = max(load(browser, server.url) for _ in range(LOADS))
    cpu = 1000 * (cpu_seconds(server) - warm) / LOADS
    report(side, f'{size / 1000:.0f} KB, {cpu:.0f} ms of server CPU')
    report(f'{side}, first after a start', f'{first_size / 1000:.0f} KB, {1000 * (warm - start):.0f} ms')
    return cpu


def race(browser, server):
    """In turns, so that whatever else the machine does falls on both alike."""
    with serving('release') as release:
        load(browser, release.url)
        wait_until_idle(release)
        rounds = [[load_slowly(browser, one.url) for one in (server, release)] for _ in range(SLOW_LOADS)]
    today, before = (map(median, zip(*side, strict=True)) for side in zip(*rounds, strict=True))
    print('  1.6 Mbit/s, 150 ms, CPU slowed 4×', flush=True)
    for label, now, then in zip(('a board, cold', 'playable, cold', 'a later page, warm'), today, before, strict=True):
        report(label, f'{now:.2f} s, {then:.2f} s in {RELEASE}; ratio {now / then:.2f}')


def main():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        with serving('eightfold') as server:
            cpu = weigh(browser, 'eightfold', server)
            sizes = {tag: load(browser, f'{server.url}/?lang={tag}') for tag in LANGUAGES.tags}
            report('in each language', ', '.join(f'{tag} {one / 1000:.1f} KB' for tag, one in sizes.items()))
            race(browser, server)
        with serving('baseline') as server:
            report('CPU, eightfold ÷ baseline', f'{cpu / weigh(browser, "baseline", server):.2f}')
