"""Next brings another drill to the same page."""

import asyncio
import gc

from nicegui import binding
from nicegui.testing import UserInteraction

from engine.drills import load_drill
from engine.drills.store import DrillStore
from engine.errors import RefusedError
from engine.refusals import Refusal
from tests.support import games
from tests.support.games import outage
from tests.support.simulated import choices, play, sees, shown, until
from tests.support.tabs import addresses, find, named, press, sees_board, tab_of
from ui.drills.page import DrillPage
from ui.server.runtime.workers import Workers


def on_show(user):
    return load_drill(int(choices(user)['run'].partition('/')[0]))


async def solve(user):
    await play(user, on_show(user).answer[choices(user)['move'] :])
    await find(user, 'solved')


async def go_on(user, control='next'):
    before = choices(user)['run']
    await press(user, control)
    await until(lambda: choices(user)['run'] != before)


def lose(services):
    games.finish(services, services.runs.free('ada', 'classic', 'demo'))


def test_next_changes_the_drill_and_the_address_once_for_a_double_press(simulate, services):
    async def scenario(user):
        page, given = await user.open('/drills/900'), addresses(user)
        await solve(user)
        twice = UserInteraction(user, {await find(user, 'next')}, None)
        twice.trigger('click').trigger('click')
        following = load_drill(int(services.drills.next_for('ada')))
        await sees_board(user, following.start)
        await sees(user, 'rating', '1 in a row')
        await solve(user)
        await until(lambda: given)
        assert (user.client, given) == (page, [f'/drills/{following.number}'])
        assert (page.resolve_title(), services.drills.progress('ada').solved) == ('Drills · Eightfold', 2)

    simulate(scenario)


def test_both_buttons_of_a_practice_pressed_together_move_on_once(simulate):
    async def scenario(user):
        await user.open('/drills/900')
        given = addresses(user)
        await solve(user)
        await press(user, 'try-again')
        await find(user, 'skip')
        await play(user, load_drill(900).answer)
        UserInteraction(user, {await find(user, 'skip'), await find(user, 'next')}, None).trigger('click')
        await until(lambda: given)
        await solve(user)
        await until(lambda: given)
        assert len(given) == 1

    simulate(scenario)


def test_a_second_tab_stays_where_it_is_and_its_next_joins_the_drill_under_way(simulate):
    async def scenario(user):
        other = tab_of('ada')
        for tab in (user, other):
            await tab.open('/drills/900')
        await solve(user)
        await go_on(user)
        drill = on_show(user)
        await play(user, drill.answer[:1])
        await sees(other, 'caption', 'Practice')
        await sees(other, 'caption', 'Drill 900')
        await press(other, 'skip')
        await sees_board(other, drill.start.play(drill.answer[0]))
        await play(other, drill.answer[1:2])
        await sees_board(user, drill.start.play(drill.answer[0]).play(drill.answer[1]))

    simulate(scenario)


def test_a_failing_store_leaves_the_result_and_a_later_press_goes_on(simulate):
    async def scenario(user):
        await user.open('/drills/900')
        given = addresses(user)
        await solve(user)
        with outage(DrillStore, 'waiting'):
            await press(user, 'next')
            await sees(user, 'notice', 'can’t reach the saved games')
        assert (bool(named(user, 'solved')), given) == (True, [])
        await go_on(user)
        assert 'can’t reach' not in shown(user, 'notice')

    simulate(scenario)


def test_a_loss_is_found_while_a_drill_is_solved_even_one_from_another_tab(simulate, services):
    async def scenario(user):
        await user.open('/drills/900')
        await solve(user)
        lose(services)
        await until(lambda: services.drills.next_for('ada').startswith('own-'))
        await go_on(user)
        await sees(user, 'caption', 'From your game')

    simulate(scenario)


def test_next_does_not_wait_for_a_slow_or_busy_coach_and_the_loss_comes_up_later(simulate, services, monkeypatch):
    lose(services)
    asked = []

    async def slow_then_busy(*_):
        asked.append(True)
        if len(asked) == 1:
            await asyncio.Event().wait()
        raise RefusedError(Refusal.COACH_BUSY)

    async def scenario(user):
        with monkeypatch.context() as crowd:
            crowd.setattr(Workers, 'run', slow_then_busy)
            await user.open('/drills/900')
            await until(lambda: asked)
            await solve(user)
            await go_on(user)
            await until(lambda: len(asked) > 1)
            await solve(user)
        await go_on(user)
        await until(lambda: services.drills.next_for('ada').startswith('own-'))
        await solve(user)
        await go_on(user)
        await sees(user, 'caption', 'From your game')

    simulate(scenario)


def test_a_long_sitting_holds_one_drill(simulate, services):
    def held(page):
        gc.collect()
        return {
            'drills': sum(type(one) is DrillPage for one in gc.get_objects()),
            'listeners': sum(map(len, services.channel._listeners.values())),
            'bindings': len(binding.bindings),
            'handlers': len(page.delete_handlers) + len(page.connect_handlers) + len(page.disconnect_handlers),
        }

    async def scenario(user):
        page, after = await user.open('/drills/900'), []
        for _ in range(2):
            for _ in range(3):
                await solve(user)
                await go_on(user)
            await play(user, on_show(user).answer[:1])  # by its answer, the last drill's tasks have ended
            after.append(held(page))
        assert after[0] == after[1]
        assert after[1]['drills'] == 1

    simulate(scenario)
