"""The one way to run what a button does."""

import asyncio

import pytest

from engine.errors import RefusedError, StoreError
from engine.refusals import Refusal
from tests.support.simulated import sees, until
from ui.shell import actions
from ui.shell.widgets import button


async def add_button(user, action):
    """Returns a function that presses it, as the script does."""
    with await user.open('/rules'):
        button('Do it', action)
    return lambda number: user.find('Do it').trigger('click', {'number': number})


def test_a_press_during_the_wait_and_a_press_sent_again_do_nothing(simulate):
    async def scenario(user):
        finish, ends = asyncio.Event(), []

        async def slow():
            await finish.wait()
            ends.append(len(ends))

        press = await add_button(user, slow)
        press(1)
        press(2)
        finish.set()
        await until(lambda: ends)
        press(1)
        press(2)
        await asyncio.gather(*(task for task in asyncio.all_tasks() if 'pressed' in task.get_name()))
        assert ends == [0]
        press(3)
        await until(lambda: ends == [0, 1])

    simulate(scenario)


def test_quick_presses_of_a_button_that_needs_no_wait_all_count(simulate):
    async def scenario(user):
        steps = []
        press = await add_button(user, lambda: steps.append(1))
        for number in range(5):
            press(number)
        assert len(steps) == 5

    simulate(scenario)


@pytest.mark.parametrize(
    ('error', 'words'),
    [
        (RefusedError(Refusal.RUN_ENDED), 'This game is over.'),
        (StoreError('locked'), 'can’t reach the saved games'),
        (None, 'took too long'),
    ],
)
def test_a_failure_is_worded(simulate, monkeypatch, error, words):
    async def fail():
        raise error or await asyncio.Future()

    async def scenario(user):
        press = await add_button(user, fail)
        monkeypatch.setattr(actions, 'DEADLINE_SECONDS', 0.01)
        press(1)
        await sees(user, 'notice', words)

    simulate(scenario)


def test_an_action_ends_with_its_page(simulate):
    async def scenario(user):
        tasks = []

        async def endless():
            tasks.append(asyncio.current_task())
            await asyncio.Future()

        (await add_button(user, endless))(1)
        await until(lambda: tasks)
        user.client.delete()
        await until(tasks[0].done)

    simulate(scenario)
