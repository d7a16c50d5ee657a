"""Sound. WebKit's stricter rules are tested in `test_other_engines.py`."""

from playwright.sync_api import expect

from tests.support.games import REVIVAL

# Counts the frames from each release to each sound.
EAR = """
    window.heard = [];
    let frames = 0;
    const count = () => (frames++, requestAnimationFrame(count));
    count();
    addEventListener('pointerup', () => (frames = 0), true);
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { heard.push([frames, this.context]); start.call(this) };
"""


def listening(player, server):
    path = server.set_position(player.id, REVIVAL)
    player.page.context.add_cookies([{'name': 'eightfold_sound', 'value': 'True', 'url': player.url}])
    player.page.add_init_script(EAR)
    player.open(path)
    return player


def test_a_clear_sounds_in_the_frame_of_the_release_without_the_server(visit, server, proxy):
    mouse = listening(visit(proxy.url), server)
    mouse.page.wait_for_function('Object.keys(window.eightfold?.tunes ?? {}).length === 2')
    mouse.page.evaluate('Promise.all(Object.values(eightfold.tunes))')
    proxy.hold()
    mouse.drag(0, 0, 7)
    mouse.page.wait_for_function('heard.length')
    proxy.restore()
    mouse.sees(REVIVAL.play((0, 0, 7)))
    assert mouse.page.evaluate('heard.map(([frames, context]) => [frames, context === eightfold.speaker])') == [
        [0, True]
    ]


def test_with_sound_off_nothing_is_fetched_or_opened(mouse, server):
    requests = []
    mouse.page.on('request', lambda request: requests.append(request.url))
    mouse.open(server.set_position(mouse.id, REVIVAL))
    mouse.play(REVIVAL, [(0, 0, 7)])
    assert [url for url in requests if '/sounds/' in url] == []
    assert mouse.page.evaluate('eightfold.speaker') is None


def test_a_sound_that_could_not_be_fetched_is_fetched_again(mouse, server):
    mouse.page.route('**/sounds/**', lambda route: route.abort())
    listening(mouse, server)
    mouse.page.wait_for_function('!document.getElementById("outline") && !Object.keys(eightfold.tunes).length')
    mouse.page.unroute('**/sounds/**')
    mouse.drag(0, 0, 7)
    mouse.page.wait_for_function('heard.length === 1')


def test_a_player_whose_drag_unlocks_nothing_is_asked_for_a_tap(mouse, server):
    mouse.page.add_init_script('Object.defineProperty(AudioContext.prototype, "state", {value: "suspended"})')
    listening(mouse, server)
    mouse.page.locator('.play').evaluate(
        '(game) => game.dispatchEvent(new CustomEvent("sound", {detail: "place", bubbles: true}))'
    )
    expect(mouse['notice']).to_have_text('Tap the page once to let it play sound.')
