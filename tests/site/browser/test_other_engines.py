"""Both games in Firefox and in WebKit, with a real mouse and keys."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from engine.blocks import SHAPES
from engine.words import load_level
from tests.support import games
from tests.support.hosts import engines
from tests.support.hosts.server import wait_for

# Notes each sound that is started, and whether the browser was then letting the page play.
EAR = """
    window.heard = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { heard.push(this); start.call(this) };
    window.faults = [];
    addEventListener('error', (event) => faults.push(event.message));
    addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)));
"""


class Visitor:
    """The little of `Player` that these tests need, on Selenium."""

    def __init__(self, driver, url):
        self.driver = driver
        self.url = url

    def open(self, path):
        self.driver.get(self.url + path)
        self.until('window.did_handshake && !document.getElementById("outline")')
        self.driver.execute_script(EAR)

    def read(self, expression):
        return self.driver.execute_script(f'return {expression}')

    def until(self, expression):
        return wait_for(lambda: self.read(expression), expression)

    def box(self, selector):
        return self.read(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")

    def click(self, path):
        wait_for(lambda: self.driver.find_elements(By.XPATH, path), path)
        self.until('!document.querySelector(".sheet")?.getAnimations().length')
        self.driver.find_element(By.XPATH, path).click()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def drag(self, start, end):
        actions = ActionChains(self.driver, duration=0)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*map(round, start)).pointer_down()
        mouse.move_to_location(round(start[0]) + 20, round(start[1]))
        mouse.move_to_location(*map(round, end)).pointer_up()
        actions.perform()
        self.until('!document.querySelector(".float")')

    def drag_piece(self, game, move):
        slot, row, col = move
        shape = SHAPES[game.tray[slot].shape_id]
        home, square = self.box(f'[data-slot="{slot}"]'), self.box(f'[data-square="{row},{col}"]')
        end = (square['x'] + shape.width * square['width'] / 2, square['y'] + shape.height * square['width'] / 2)
        self.drag((home['x'] + home['width'] / 2, home['y'] + home['height'] / 2), end)
        return self.sees(game.play(move))

    def sees(self, game):
        self.until(f'document.querySelector("[data-testid=score]").textContent === "{game.score}"')
        squares = self.read('[...document.querySelectorAll("[data-square]")].map((one) => one.dataset.filled)')
        assert ''.join('abcdefg'[int(colour)] if colour else '.' for colour in squares) == game.colours
        return game

    @property
    def id(self):
        return next(cookie['value'] for cookie in self.driver.get_cookies() if cookie['httpOnly']).rpartition('.')[0]


@pytest.fixture(scope='module', params=[pytest.param(name, marks=getattr(pytest.mark, name)) for name in engines.NAMES])
def driver(request, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture
def visitor(driver, server):
    """A new player."""
    driver.get(f'{server.url}/robots.txt')
    driver.delete_all_cookies()
    visitor = Visitor(driver, server.url)
    yield visitor
    assert visitor.read('faults') == []


def test_the_daily_is_played_to_its_end_across_a_reload(visitor, server):
    visitor.open('/')
    game = server.services.runs.daily(visitor.id).game
    colour = visitor.read('getComputedStyle(document.querySelector("[data-square]")).backgroundColor')
    assert colour in {'rgb(58, 58, 108)', 'rgb(30, 33, 69)'}
    for number, move in enumerate(games.poor_moves(game)):
        game = visitor.drag_piece(game, move)
        if number == 3:
            visitor.open('/')
            visitor.sees(game)
    visitor.until('document.querySelector("[data-testid=game-over]")?.offsetHeight')
    assert not visitor.read('document.querySelector("[role=alert]")?.textContent')


def test_a_piece_is_played_by_keys(visitor, server):
    visitor.open('/rules')
    visitor.open(server.set_position(visitor.id, games.LAST_MOVE))
    visitor.press('1')
    visitor.until('document.querySelector("[data-ghost=legal]")')
    visitor.press(Keys.ENTER)
    visitor.sees(games.LAST_MOVE.play((0, 7, 6)))


def test_a_dialog_takes_the_focus_and_gives_it_back_and_a_form_is_sent(visitor):
    visitor.open('/me')
    visitor.read('document.querySelector(".icon-menu").focus()')
    visitor.press(Keys.ENTER)
    visitor.until('document.activeElement.matches("dialog:modal")')
    visitor.press(Keys.ESCAPE)
    visitor.until('document.activeElement.matches(".icon-menu") && !document.querySelector("dialog")')
    visitor.press(Keys.ENTER)
    visitor.until('document.querySelector("dialog:modal")')
    visitor.drag((9, 300), (9, 300))
    visitor.until('!document.querySelector("dialog")')
    visitor.read('document.querySelector("[data-testid=name]").focus()')
    visitor.press('Ada', Keys.ENTER)
    visitor.until('document.querySelector("[data-testid=notice]").textContent.includes("Ada")')


def test_a_level_of_word_blocks_is_solved(visitor):
    level = load_level(1)
    visitor.open('/words/1')
    for block, (row, col) in enumerate(level.homes):
        seat, square = visitor.box(f'[data-slot="{block}"]'), visitor.box(f'[data-square="{row},{col}"]')
        down, across = ((at + 0.5) * square['width'] for at in level.shapes[block].handle)
        visitor.drag((seat['x'] + across, seat['y'] + down), (square['x'] + across, square['y'] + down))
    visitor.until('document.querySelector("[data-testid=verdict]")?.offsetHeight')


@pytest.mark.webkit
def test_webkit_plays_the_sound_of_a_drag_and_then_one_that_the_server_sends(server, tmp_path):
    with engines.webkit(tmp_path) as driver:
        visitor = Visitor(driver, server.url)
        visitor.open('/free')
        visitor.click('//button[@data-testid="sound"]')
        visitor.until('heard.length === 1 && heard[0].context.state === "running"')

        visitor.open(server.set_position(visitor.id, games.LAST_MOVE))
        assert visitor.until('eightfold.speaker?.state') == 'suspended'
        visitor.drag_piece(games.LAST_MOVE, (0, 7, 6))
        visitor.until('heard.length >= 2 && heard.every((tune) => tune.context.state === "running")')
        visitor.until('eightfold.speaker.currentTime > 0')
        assert visitor.read('faults') == []
