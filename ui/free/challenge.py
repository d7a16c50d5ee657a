"""A challenge's page: the sharer's score to beat, who is ahead, and the result."""

from functools import partial

from nicegui import html, ui

from engine.runs import Run
from engine.runs.challenge import Challenge
from engine.service.services import Services
from ui import paths
from ui.blocks.ending import ResultCard
from ui.blocks.game import BlocksGame
from ui.free.share import share_challenge
from ui.server.workers import Workers
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.state import Text, bind_visibility
from ui.shell.widgets import button


class ChallengePage:
    """The 8×8 game against a shared run."""

    def __init__(
        self, frame: PageFrame, services: Services, workers: Workers, start: Run, challenge: Challenge | None
    ) -> None:
        """`challenge` is None once its sender has deleted it."""
        self._frame = frame
        self._services = services
        self._challenge = challenge
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_start_over()
        game.add_lesson()
        game.add_ending(self._draw_ending)
        if challenge is None:
            with game.caption:
                html.span('This challenge was deleted. You can still play.').classes('quiet')
            return
        self._frame.set_title(f'Beat {challenge.score:,}')
        with game.caption.classes('versus'):
            html.b(f'Beat {challenge.score:,}').props('data-testid=beat')
            if challenge.name:
                html.bdi(challenge.name).classes('sharer').props('translate=no')
            lead = Text(tag='span').classes('badge').props('data-testid=lead translate=no')
            lead.bind_from(game.state, partial(lead_words, challenge))
            bind_visibility(lead, game.state, lambda run: run.game.played > 0 and not run.ended)

    async def load(self) -> None:
        await self._game.load()

    def _draw_ending(self, run: Run) -> None:
        card = ResultCard(run, self._game.scores.best, self._game.play_again, again='Rematch')
        if self._challenge:
            with card.middle:
                _head_to_head(run, self._challenge)
        with card.actions:
            button('Challenge back', partial(share_challenge, self._frame, self._services.challenges, run))
            ui.link('New game', paths.new_free_game(run.game.rules)).classes('button')


def _head_to_head(run: Run, challenge: Challenge) -> None:
    with html.div().classes('head-to-head').props('data-testid=head-to-head'):
        html.h3(result_words(run.game.score - challenge.score))
        html.span('You')
        html.b(f'{run.game.score:,}')
        html.bdi(challenge.name or 'The challenger')
        with html.b():
            with_hints = ', with hints' if challenge.assisted else ''
            ui.link(f'{challenge.score:,}{with_hints}', paths.review(challenge.run)).props('title="Their replay"')


def lead_words(challenge: Challenge, run: Run) -> str:
    """Against the sharer's score after as many moves."""
    lead = run.game.score - challenge.score_after(run.game.played)
    if lead == 0:
        return 'Level'
    return f'{lead:,} ahead' if lead > 0 else f'{-lead:,} behind'


def result_words(lead: int) -> str:
    if lead == 0:
        return 'A draw'
    return f'You win by {counted(lead, "point")}' if lead > 0 else f'They win by {counted(-lead, "point")}'
