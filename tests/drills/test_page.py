"""A drill's page: what is rated, what another tab sees, and what comes back."""

from functools import reduce

from engine.blocks import Game
from engine.drills import shipped
from tests.support import games
from tests.support.exercises import losing_move
from tests.support.simulated import play, sees, until
from tests.support.tabs import colours, named, new_day, press, sees_board, tab_of, tray


async def place(user, game, moves):
    await play(user, moves)
    game = reduce(Game.play, moves, game)
    await until(lambda: colours(user) == game.colours)


def first_of(goal):
    return next(drill for drill in shipped() if drill.goal == goal and drill.rating >= 1400)


def test_a_failure_shows_at_once_and_a_second_try_is_not_rated(simulate, services):
    drill = first_of('lines')

    async def scenario(user):
        await user.open(f'/drills/{drill.number}')
        await sees(user, 'goal', f'clear {drill.lines} line')
        await place(user, drill.start, [losing_move(drill)])
        await sees(user, 'failed', 'Rating −')
        failed = services.drills.progress('ada')
        await press(user, 'try-again')
        await until(lambda: not named(user, 'failed'))
        await place(user, drill.start, drill.answer)
        await sees(user, 'solved', 'Only your first try')
        await user.open(f'/drills/{drill.number}')
        await sees(user, 'caption', 'Practice')
        assert services.drills.progress('ada') == failed

    simulate(scenario)


def test_a_reload_or_a_second_tab_takes_no_move_back(simulate, services):
    drill = first_of('place')

    async def scenario(user):
        other = tab_of('ada')
        for tab in (user, other):
            await tab.open(f'/drills/{drill.number}')
        await place(other, drill.start, drill.answer[:1])
        await until(lambda: sum(map(bool, tray(user))) == 2)
        await user.open(f'/drills/{drill.number}')
        await sees_board(user, drill.start.play(drill.answer[0]))
        await place(user, drill.start.play(drill.answer[0]), drill.answer[1:])
        await sees(user, 'solved', 'Rating +')
        await sees(other, 'caption', 'Practice')
        assert services.drills.progress('ada').attempts == 1

    simulate(scenario)


def test_a_loss_and_a_failed_drill_come_back(simulate, services, clock):
    games.finish(services, services.runs.free('ada', 'classic', 'demo'))

    async def scenario(user):
        await user.open('/drills')
        await sees(user, 'caption', 'From your game')
        own = user.client.request.url.path
        for control in ('Show me', 'confirm', 'next'):
            await press(user, control)
        await sees(user, 'caption', 'Drill ')
        new_day(services, clock, '2026-12-26T00:01')
        await user.open('/drills')
        assert user.client.request.url.path == own
        await sees(user, 'caption', 'Another chance')
        assert (await tab_of('bo').http_client.get(own)).status_code == 404

    simulate(scenario)
