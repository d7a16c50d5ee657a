"""Free play's page: the game, the choice of rules, and the way back to the last finished run."""

from contextlib import suppress
from functools import partial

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
from ui.shell.view import Watcher
from ui.shell.widgets import box, button, link, named, sheet, text


class FreePage:
    """The 8×8 game as free play."""

    def __init__(self, frame: PageFrame, services: Services, workers: Workers, start: Run) -> None:
        self._frame = frame
        self._services = services
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_lesson()
        with game.caption:
            rules = start.game.rules
            named(button(rules.title(), partial(_choose_rules, rules), 'small menu-button'), f'{rules.title()} rules')
            new_game = button('New game', partial(game.ask_to_start_over, 'New game'), 'small')
            new_game.bind_visibility_from(game.state, 'saved', lambda run: not run.ended)
            assisted = text('Assisted', 'badge assisted', 'span')
            assisted.bind_visibility_from(game.state, 'saved', lambda run: run.assisted)
        with game.hud:
            self._last = link('', '', 'left-over last-run').props('data-testid=last-run')
            self._last.visible = False
            Watcher(self._on_new_pieces).bind_from(game.state, 'saved', lambda run: run.series)
        game.add_ending(self._draw_ending)

    async def load(self) -> None:
        await self._game.load()
        await self._link_last_run()

    async def _on_new_pieces(self) -> None:
        run = self._game.session.saved
        browser.push_address(self._frame.client, paths.series(run))  # a reload resumes, and Back is the last run
        with suppress(StoreError):  # it is only a link
            await self._link_last_run()

    async def _link_last_run(self) -> None:
        last = await in_thread(self._services.runs.last_finished_free, self._frame.player)
        if last and last.series != self._game.session.saved.series and not self._last.is_deleted:
            self._last.text, self._last.visible = f'Last run: {last.game.score:,}', True
            self._last.props['href'] = paths.resume(last)

    def _draw_ending(self, run: Run) -> None:
        with ResultCard(run, self._game.scores.best, self._game.play_again, again='New game').actions:
            button('Share', partial(share_challenge, self._frame, self._services.challenges, run))
            button('Same pieces', self._game.same_pieces)


def _choose_rules(current: Rules) -> None:
    with sheet('Rules'), named(box('rule-sets', 'nav'), 'Rule set'):
        for rules in RULE_SETS.values():
            with link('', f'/free?rules={rules.name}').props('aria-current' if rules.name == current else ''):
                text(rules.name.title(), tag='b')
                text(rules.summary, 'quiet', 'span')
        text('Each rule set keeps its own run and its own best.', 'quiet')
