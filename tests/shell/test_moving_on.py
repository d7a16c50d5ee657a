"""A page that moves on in place."""

import asyncio
from functools import partial

from nicegui import Event, app, html, ui

from tests.support.simulated import element, sees, until
from tests.support.tabs import addresses, press
from ui.server.http.addresses import Addresses
from ui.server.runtime.following import follow
from ui.server.runtime.page_tasks import start_task
from ui.shell.frame import framed
from ui.shell.sheets import ask
from ui.shell.widgets import button


class Steps:
    """A page of numbered steps, each of which starts one of everything that must end."""

    def __init__(self, channel):
        self.channel = channel
        self.ticked = Event[[]]()
        self.tasks, self.timers, self.reads, self.ticks, self.connections = {}, {}, [], [], []

    def add_route(self):
        @ui.page('/steps')
        def page():
            with framed(Addresses(), 'Steps') as self.frame:
                self.draw(0)
                with self.frame.lasting():
                    ui.label('Always').props('data-testid=lasting')
                    self.listen('lasting')

        app.routes.insert(0, app.routes.pop())  # before the route that matches any path

    def draw(self, step):
        html.h1(f'Step {step}').props('data-testid=step')
        onward = partial(self.frame.move_on, f'/steps/{step + 1}', partial(self.draw, step + 1), title='Onward')
        button('Next', onward).props('data-testid=next')
        button('Ask', partial(ask, 'Sure?', '', 'Yes', list)).props('data-testid=ask')
        self.timers[step] = ui.timer(60, list)
        self.listen(step)

    def listen(self, name):
        async def read():
            self.reads.append(name)

        follow(self.channel, ['steps'], read)
        self.ticked.subscribe(lambda: self.ticks.append(name))
        self.frame.client.on_connect(lambda: self.connections.append(name))
        self.tasks[name] = start_task(self.frame.client, asyncio.Event().wait(), is_lasting=name == 'lasting')


async def open_steps(user, services):
    steps = Steps(services.channel)
    steps.add_route()
    await user.open('/steps')
    return steps


async def go_to(user, step):
    await press(user, 'next')
    await sees(user, 'step', f'Step {step}')


def test_the_old_content_ends_and_what_is_lasting_stays(simulate, services):
    async def scenario(user):
        steps, pushed = await open_steps(user, services), addresses(user)
        page = user.client
        steps.frame.say('About step 0', stays=True)
        await press(user, 'ask')
        await go_to(user, 1)
        await go_to(user, 2)
        await until(lambda: pushed == ['/steps/1', '/steps/2'])
        assert (user.client, page.title) == (page, 'Onward · Eightfold')
        assert element(user, 'lasting')
        assert not element(user, 'notice').text
        assert not element(user, 'confirm')
        assert [step for step, timer in steps.timers.items() if not timer.is_deleted] == [2]
        assert {name for name, task in steps.tasks.items() if not task.done()} == {'lasting', 2}
        assert steps.connections == [0, 'lasting', 1, 2]
        steps.ticked.emit()
        assert steps.ticks == ['lasting', 2]
        services.channel.announce('steps')
        await until(lambda: 2 in steps.reads)
        assert set(steps.reads) == {'lasting', 2}

        page.delete()
        await until(lambda: all(task.done() for task in steps.tasks.values()))
        assert not steps.ticked.callbacks

    simulate(scenario)


def test_the_address_is_under_the_sites_prefix(simulate, services):
    async def scenario(user):
        user.http_client.headers['x-forwarded-prefix'] = '/games'
        await open_steps(user, services)
        pushed = addresses(user)
        await go_to(user, 1)
        await until(lambda: pushed)
        assert pushed == ['/games/steps/1']

    simulate(scenario)
