"""Free play's page: the game, the choice of rules, and the way back to the last finished run."""

from contextlib import suppress
from functools import partial

from nicegui import html, ui

from engine.blocks import RULE_SETS, Rules
from engine.runs import Run
from engine.service.errors import StoreError
from engine.service.services import Services
from ui import paths
from ui.blocks.ending import ResultCard
from ui.blocks.game import BlocksGame
from ui.free.share import share_challenge
from ui.server.threads import in_thread
from ui.server.workers import Workers
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import sheet
from ui.shell.state import OnChange, Text, bind_visibility
from ui.shell.widgets import button, named


class FreePage:
    """The 8×8 game as free play."""

    def __init__(self, frame: PageFrame, services: Services, workers: Workers, start: Run) -> None:
        self._frame = frame
        self._services = services
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_lesson()
        with game.caption:
            rules = start.game.rules
            named(
                button(rules.title(), partial(_choose_rules, rules)).classes('small menu-button'),
                f'{rules.title()} rules',
            )
            new_game = button('New game', partial(game.ask_to_start_over, 'New game')).classes('small')
            bind_visibility(new_game, game.state, lambda run: not run.ended)
            assisted = Text('Assisted', 'span').classes('badge assisted')
            bind_visibility(assisted, game.state, lambda run: run.assisted)
        with game.hud:
            self._last = ui.link(target='').classes('left-over last-run').props('data-testid=last-run')
            self._last.visible = False
            OnChange(self._on_new_pieces).bind_from(game.state, lambda run: run.series)
        game.add_ending(self._draw_ending)

    async def load(self) -> None:
        await self._game.load()
        await self._link_last_run()

    async def _on_new_pieces(self) -> None:
        run = self._game.session.saved
        # A reload resumes, and Back is the last run.
        browser.push_address(self._frame.client, self._frame.links.local(paths.series(run)))
        with suppress(StoreError):  # it is only a link
            await self._link_last_run()

    async def _link_last_run(self) -> None:
        last = await in_thread(self._services.runs.last_finished_free, self._frame.player)
        if last and last.series != self._game.session.saved.series:
            self._last.text, self._last.visible = f'Last run: {last.game.score:,}', True
            self._last.props['href'] = paths.resume(last)

    def _draw_ending(self, run: Run) -> None:
        with ResultCard(run, self._game.scores.best, self._game.play_again, again='New game').actions:
            button('Share', partial(share_challenge, self._frame, self._services.challenges, run))
            button('Same pieces', self._game.same_pieces)


def _choose_rules(current: Rules) -> None:
    with sheet('Rules'), named(html.nav().classes('rule-sets'), 'Rule set'):
        for rules in RULE_SETS.values():
            with ui.link(target=paths.free(rules.name)).props('aria-current' if rules.name == current else ''):
                html.b(rules.name.title())
                html.span(rules.summary).classes('quiet')
        html.p('Each rule set keeps its own run and its own best.').classes('quiet')
