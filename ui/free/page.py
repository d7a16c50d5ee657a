"""Free play's page: the game, the choice of rules or drills, and a link to the last finished run."""

from contextlib import suppress
from functools import partial

from nicegui import html, ui

from engine.blocks import RULE_SETS, Rules
from engine.errors import StoreError
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.blocks.ending import again_button, review_link, run_card
from ui.blocks.game import BlocksGame
from ui.blocks.samples import rules_sample
from ui.blocks.titles import rules_line, rules_name
from ui.blocks.verdict import Chances, Verdict
from ui.challenges.page import share_challenge
from ui.language import Translator
from ui.server.runtime.threads import in_thread
from ui.server.runtime.workers import Workers
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import sheet
from ui.shell.state import OnChange, Section, State, bind_visibility, whole
from ui.shell.widgets import button, named


class FreePage:
    """The block game as free play."""

    def __init__(self, frame: PageFrame, services: Services, workers: Workers, chances: Chances, start: Run) -> None:
        t = frame.t
        self._frame = frame
        self._services = services
        self._chances = chances
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_lesson()
        with game.caption:
            rules, name = start.game.rules, rules_name(t, start.game.rules)
            chooser = button(name, partial(_choose_rules, t, rules)).classes('small menu-button')
            named(chooser, t('{rules} rules', rules=name))
            new_game = button(t('New game'), game.ask_to_start_over).classes('small')
            bind_visibility(new_game, game.state, lambda run: not run.ended)
            badge = html.span(t('With hints')).classes('badge assisted')
            bind_visibility(badge, game.state, lambda run: run.assisted and not run.ended)  # the result says it too
        with game.hud:
            self._last = State[Run | None](None)
            Section(self._show_last_run).classes('left-over last-run').bind_from(self._last, whole)
            OnChange(self._on_new_pieces).bind_from(game.state, lambda run: run.series)
        game.add_ending(self._draw_ending)

    async def load(self) -> None:
        await self._game.load()
        await self._link_last_run()
        await self._note_rules()

    async def _note_rules(self) -> None:
        """A visit stores nothing, so until the next move only the browser can bring Play back to these rules."""
        run = self._game.session.saved
        if not run.ended and run.game.rules != await last_rules(self._frame, self._services):
            self._frame.prefer(opened_rules=run.game.rules, opened_at=self._services.calendar.now())

    async def _on_new_pieces(self) -> None:
        run = self._game.session.saved
        # With the new address a reload resumes this run, and Back opens the previous one.
        browser.push_address(self._frame.client, self._frame.links.local(paths.series(run)))
        with suppress(StoreError):  # the game works without the link
            await self._link_last_run()

    async def _link_last_run(self) -> None:
        last = await in_thread(self._services.runs.last_finished_free, self._frame.player)
        if last and last.series != self._game.session.saved.series:
            self._last.value = last

    def _show_last_run(self, last: Run) -> None:
        label = self._frame.t('Last game: {score}', score=last.game.score)
        ui.link(label, paths.resume(last)).props('data-testid=last-run')

    def _draw_ending(self, run: Run) -> None:
        t = self._frame.t
        card = run_card(t, run, self._game.scores.best)
        with card.actions:
            again_button(t('New game'), self._game.play_again).classes('primary')
            review_link(t, run)
            button(t('Share'), partial(share_challenge, self._frame, self._services.challenges, run))
            # Translators: A button that starts the game again with the same pieces.
            button(t('Same pieces'), self._game.same_pieces)
        with card.below:
            Verdict(self._frame, self._chances, run)


async def last_rules(frame: PageFrame, services: Services) -> Rules:
    opened, opened_at = frame.preferences.opened_rules or None, frame.preferences.opened_at
    return await in_thread(services.runs.last_rules, frame.player, opened, opened_at)


def _choose_rules(t: Translator, current: Rules) -> None:
    with sheet(t('Ways to play')):
        # First, since the rule sets fill a small phone's screen.
        ui.link(t('Drills'), paths.DRILLS).classes('button').props('data-testid=to-drills')
        _list_rules(t, current)


def _list_rules(t: Translator, current: Rules) -> None:
    with named(html.nav().classes('rule-sets'), t('Rules')):
        for rules in RULE_SETS:
            with ui.link(target=paths.free(rules)).classes('sample').props('aria-current' if rules == current else ''):
                rules_sample(t, rules, rules_line)
        html.p(t('Each of these has its own saved game and its own best score.')).classes('quiet')
