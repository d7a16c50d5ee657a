"""A simulated user's other tabs, and the buttons, links and forms of a page. Only what is visible can be found."""

import re

import httpx2
from nicegui import app, ui
from nicegui.testing import User, UserInteraction

from tests.support.simulated import element, shown, until
from ui.blocks.tray import Slot
from ui.server.runtime.chores import NEW_DAY
from ui.shell.form import Field


def tab_of(player):
    transport = httpx2.ASGITransport(app)
    return User(httpx2.AsyncClient(transport=transport, base_url='http://test', headers={'test-player': player}))


async def open_refusal(user, path):
    """Open a page that comes with an error status, which `User.open` would not."""

    async def excuse(response):
        if response.is_client_error:
            response.status_code = 200

    user.http_client.event_hooks['response'].append(excuse)
    await user.open(path)
    user.http_client.event_hooks['response'].remove(excuse)


def new_day(services, clock, utc):
    clock.utc = utc
    services.channel.announce(NEW_DAY)


def parts(user, test_id=None):
    """The visible elements inside one, or on the whole page, in order."""
    root = element(user, test_id) if test_id else user.client.layout
    inside = root.descendants() if root else ()
    return [one for one in inside if all(outer.visible for outer in one.ancestors(include_self=True))]


def tagged(user, test_id, tag):
    return [one for one in parts(user, test_id) if one.tag == tag]


def words_of(one):
    return one._text or one.props.get('textContent')


def page_text(user):
    return ' '.join(filter(None, map(words_of, parts(user))))


def named(user, name):
    """The elements with this test id, text or label."""
    return [
        one for one in parts(user) if name in (one.props.get('data-testid'), words_of(one), one.props.get('aria-label'))
    ]


async def find(user, name):
    try:
        await until(lambda: named(user, name))
    except TimeoutError:
        raise AssertionError(f'no {name!r} in {page_text(user)!r}') from None
    return named(user, name)[0]


async def reads(user, test_id, words):
    """Like `sees`, but these are all the words."""
    try:
        await until(lambda: named(user, test_id) and shown(user, test_id) == words)
    except TimeoutError:
        raise AssertionError(f'{test_id} shows {shown(user, test_id)!r}, not {words!r}') from None


async def press(user, name):
    """Press a button, or follow a link."""
    control = await find(user, name)
    if isinstance(control, ui.link):
        await user.open(control.props['href'])
    else:
        UserInteraction(user, {control}, None).trigger('click')


async def submit(user, button, text):
    """Type into a button's form, and send it."""
    form = next(one for one in (await find(user, button)).ancestors() if one.tag == 'form')
    next(one for one in form.descendants() if isinstance(one, Field)).value = text
    UserInteraction(user, {form}, None).trigger('submit.prevent')


def tray(user):
    return [one.props.get('data-shape') for one in parts(user) if isinstance(one, Slot)]


def colours(user):
    def letter(props):
        if 'data-holds' in props:
            return {'gem': '*', 'ice': '=', 'cracked': '-', 'stone': 'X'}[props['data-holds']]
        return 'abcdefg'[int(props['data-filled'])] if 'data-filled' in props else '.'

    return ''.join(letter(one.props) for one in parts(user) if 'data-square' in one.props)


async def sees_board(user, game):
    await until(lambda: (colours(user), tray(user)) == (game.colours, [one and one.shape_id for one in game.tray]))


async def sees_game(user, game):
    await reads(user, 'score', str(game.score))
    await sees_board(user, game)
    assert bool(named(user, 'combo')) == (game.multiplier > 1)


def addresses(user):
    """A list that gains each address which a page puts in the browser's bar."""
    given = []
    user.javascript_rules[re.compile(r'(?:history\.replaceState\({}, "", |eightfold\.pushAddress\()"(.*)"\)')] = (
        lambda match: given.append(match[1])
    )
    return given


def marked(user, prop):
    return [one for one in parts(user) if prop in one.props]
