"""What a `nicegui.testing.User` can see and do on a game's page."""

import asyncio
from itertools import count

from ui.play.controls import Controls

_numbers = count(1)


def element(user, test_id):
    return next((one for one in user.client.elements.values() if one.props.get('data-testid') == test_id), None)


def shown(user, test_id):
    """All the visible text in an element."""
    found = element(user, test_id)
    parts = found.descendants(include_self=True) if found and found.visible else ()
    texts = (part._text or part.props.get('textContent') for part in parts if part.visible)
    return ' '.join(filter(None, texts))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def sees(user, test_id, words):
    try:
        await until(lambda: words in shown(user, test_id))
    except TimeoutError:
        raise AssertionError(f'{test_id} shows {shown(user, test_id)!r}, not {words!r}') from None


def choices(user):
    return next(iter(user.find(Controls).elements)).props['choices']


async def send(user, **given):
    """An input as the script sends it. Waits for its answer."""
    number = next(_numbers)
    user.find(Controls).trigger('input', {'number': number, **given})
    await until(lambda: choices(user)['answered'] == number)


def as_drop(user, slot, row, col):
    return {'run': choices(user)['run'], 'move': choices(user)['move'], 'slot': slot, 'row': row, 'col': col}


async def play(user, moves):
    for move in moves:
        await send(user, drop=as_drop(user, *move))
