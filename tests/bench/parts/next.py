"""From a press of Next to a playable level or drill, on a slow link with the CPU slowed, in turns with the release."""

from contextlib import ExitStack
from statistics import median

from playwright.sync_api import expect, sync_playwright

from engine.words import load_level
from tests.bench.parts.loading import SLOW_LINK
from tests.bench.rig import report, serving
from tests.support import chromium
from tests.support.exercises import SMALL_PHONE
from tests.support.hosts.proxy import Proxy
from tests.support.player import Player

SIDES = ('eightfold', 'release')
TURNS = 3
CPU_SLOWED = 4
# The start is kept in storage, which outlives a page load. The end is after the first frame with a new, connected grid.
STOPWATCH = """
function watch(oldGrid) {
  const grid = document.querySelector('[role=grid]');
  if (!grid || grid === oldGrid || !window.did_handshake) return requestAnimationFrame(() => watch(oldGrid));
  setTimeout(() => (window.took = Date.now() - sessionStorage.pressed));
}
window.timeNextPress = () => {
  window.took = undefined;
  addEventListener('click', () => {
    sessionStorage.pressed = Date.now();
    watch(document.querySelector('[role=grid]'));
  }, { capture: true, once: true });
};
if (sessionStorage.pressed) requestAnimationFrame(() => watch(null));
"""


def finish_level(player):
    level = load_level(int(player.page.url.rpartition('/')[2]))
    for block, home in enumerate(level.homes):
        player.drag_block(level, block, *home)
    return player.page.get_by_text('Next level', exact=True)


def finish_drill(player):
    player.button('Show me').first.tap()
    player['confirm'].tap()
    expect(player['confirm']).to_be_hidden()
    return player['next']


def time_press(player, control):
    """In seconds. A proxy delays the link, so that the websocket's messages wait as long as requests do."""
    expect(control).to_be_visible()
    devtools = player.page.context.new_cdp_session(player.page)
    devtools.send('Network.enable')
    devtools.send('Network.emulateNetworkConditions', SLOW_LINK | {'latency': 0})
    devtools.send('Emulation.setCPUThrottlingRate', {'rate': CPU_SLOWED})
    player.page.wait_for_timeout(1000)  # the player reads the result
    player.page.evaluate('timeNextPress()')
    control.tap()
    took = player.page.wait_for_function('window.took', polling=100).json_value()
    devtools.send('Emulation.setCPUThrottlingRate', {'rate': 1})
    devtools.detach()
    return took / 1000


def main():
    with sync_playwright() as playwright, ExitStack() as stack:
        browser, players = chromium.launch(playwright), {}
        for side in SIDES:
            server = stack.enter_context(serving(side))
            link = stack.enter_context(Proxy(server.port, SLOW_LINK['latency'] / 1000))
            context = stack.enter_context(browser.new_context(**SMALL_PHONE))
            context.add_init_script(STOPWATCH)
            players[side] = Player(context.new_page(), link.url, touch=True)
        for name, path, finish in (('level', '/words/1', finish_level), ('drill', '/drills', finish_drill)):
            for player in players.values():
                player.open(path)
            turns = [[time_press(player, finish(player)) for player in players.values()] for _ in range(TURNS)]
            ours, theirs = map(median, zip(*turns, strict=True))
            report(f'the next {name}', f'{ours:.2f} s, the release {theirs:.2f} s: {ours / theirs:.2f}')
