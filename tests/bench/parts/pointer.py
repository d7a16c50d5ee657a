"""The drag in Chromium: how soon the preview follows, and how many frames are dropped."""

from itertools import pairwise
from statistics import median

from playwright.sync_api import sync_playwright

from engine.blocks import Game
from tests.bench.rig import SIDES, percentile, report, script, serving
from tests.support import chromium
from tests.support.hosts.proxy import Proxy
from tests.support.player import Player, middle

FRAME = 1000 / 60
SCREEN = {'width': 390, 'height': 664}

# From the last pointer event reaching the page to the change of a ghost attribute.
WATCH_PREVIEW = """() => {
    window.lags = [];
    addEventListener('pointermove', () => window.moved = performance.now(), true);
    new MutationObserver(() => {
        if (window.moved && document.querySelector('[data-ghost]')) lags.push(performance.now() - moved), moved = 0;
    }).observe(document.body, {subtree: true, childList: true, attributeFilter: ['data-ghost']});
}"""
WATCH_BURST = """() => {
    const score = () => document.querySelector('[data-testid=score]').textContent;
    const release = () => Object.assign(window, {released: performance.now(), before: score(), burst: null});
    addEventListener('pointerup', release, true);
    new MutationObserver(() => {
        const changed = document.querySelector('[data-bursting]') || score() !== window.before;
        if (window.released && changed) burst ??= performance.now() - released;
    }).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true});
}"""
WATCH_FRAMES = """() => {
    window.frames_at = [];
    const tick = (time) => { frames_at.push(time); requestAnimationFrame(tick) };
    requestAnimationFrame(tick);
}"""


def over(player, shape, row, col):
    box = player.square(0, 0).bounding_box()
    return box['x'] + (col + shape.width / 2) * box['width'], box['y'] + (row + shape.height / 2) * box['width']


def preview_lags(browser, server, round_trip):
    with Proxy(server.port, round_trip) as proxy, browser.new_context(viewport=SCREEN) as context:
        player, shape = Player(context.new_page(), proxy.url), Game.new('classic', 'demo').tray[0].shape
        player.open('/free?seed=demo')
        player.page.wait_for_timeout(1000)  # the baseline styles itself in the browser
        points = [over(player, shape, number % 5, number % 4) for number in range(41)]
        player.press(*middle(player.slot(0).bounding_box()))
        player.page.mouse.move(*points[0])
        player.page.wait_for_selector('[data-ghost]')
        player.page.evaluate(WATCH_PREVIEW)
        for count, point in enumerate(points[1:], start=1):
            player.page.mouse.move(*point)
            player.page.wait_for_function('count => lags.length >= count', arg=count)
        return player.page.evaluate('lags')


def burst_lags(browser, server, round_trip):
    """From the release to the burst; or in the baseline, which has none, to the server's answer."""
    game = Game.new('classic', 'bench1')
    with Proxy(server.port, round_trip) as proxy, browser.new_context(viewport=SCREEN) as context:
        player, lags = Player(context.new_page(), proxy.url), []
        player.open('/free?seed=bench1')
        player.page.wait_for_timeout(1000)
        player.page.evaluate(WATCH_BURST)
        for move in script(1, 24)[1]:
            turn, target = game.turn(move), over(player, game.tray[move.slot].shape, *move[1:])
            player.press(*middle(player.slot(move.slot).bounding_box()))
            player.page.mouse.move(*target, steps=3)
            player.page.wait_for_timeout(600)  # the baseline's preview has to arrive first
            player.release()
            game = turn.game
            player.page.get_by_test_id('score').get_by_text(str(game.score), exact=True).wait_for()
            player.page.wait_for_timeout(300)
            if turn.emptied:
                lags.append(player.page.evaluate('burst'))
        return lags


def dropped_frames(browser, server):
    """Drags of 30 pointer events each, every one ending in a clear, watched until the sweep is over."""
    link, moves = script(0, 120)
    game, clears = Game.new('classic', 'bench0'), []
    with browser.new_context(viewport=SCREEN) as context:
        player = Player(context.new_page(), server.url)
        page, cdp = player.page, context.new_cdp_session(player.page)
        player.open(link)
        page.wait_for_timeout(1000)
        page.evaluate(WATCH_FRAMES)
        for move in moves:
            turn, target = game.turn(move), over(player, game.tray[move.slot].shape, *move[1:])
            start = middle(player.slot(move.slot).bounding_box())
            cdp.send('Emulation.setCPUThrottlingRate', {'rate': 4 if turn.emptied else 1})
            page.evaluate('frames_at = []')
            player.press(*start)
            page.mouse.move(*target, steps=30 if turn.emptied else 3)
            player.release()
            page.wait_for_timeout(400)
            gaps = [round((later - earlier) / FRAME) for earlier, later in pairwise(page.evaluate('frames_at'))]
            if turn.emptied:
                clears.append((len(gaps), sum(max(gap - 1, 0) for gap in gaps)))
            game = turn.game
            page.get_by_test_id('score').get_by_text(str(game.score), exact=True).wait_for()
            page.wait_for_timeout(100)
    shown, missed = map(sum, zip(*clears, strict=True))
    return f'{missed / (shown + missed):.1%} of frames dropped in {len(clears)} clears'


def main():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for side in SIDES:
            with serving(side) as server:
                for round_trip in (0, 0.2):
                    lags = preview_lags(browser, server, round_trip)
                    report(
                        f'{side}, {1000 * round_trip:.0f} ms round trip',
                        f'preview in {median(lags):.1f} ms, p95 {percentile(lags, 0.95):.1f} ms',
                    )
                bursts = burst_lags(browser, server, 0.2)
                report(
                    f'{side}, 200 ms round trip',
                    f'release to burst in {median(bursts):.1f} ms, worst {max(bursts):.1f} ms',
                )
                report(f'{side}, CPU slowed 4×', dropped_frames(browser, server))
