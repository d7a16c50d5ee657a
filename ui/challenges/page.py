"""Sharing a free run as a challenge, and a challenge's page: the score to beat, who is ahead, and the result."""

from functools import partial

from nicegui import html, ui

from engine.challenges.mode import Challenge
from engine.challenges.service import Challenges
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.blocks.ending import again_button, review_link, run_card, summary
from ui.blocks.game import BlocksGame
from ui.blocks.titles import rules_line, rules_name
from ui.blocks.verdict import Chances, Verdict
from ui.language import Translator
from ui.server.runtime.page_tasks import start_task
from ui.server.runtime.threads import in_thread
from ui.server.runtime.workers import Workers
from ui.shell.frame import PageFrame
from ui.shell.names import name_form
from ui.shell.share import share_box
from ui.shell.sheets import sheet
from ui.shell.state import Text, bind_visibility
from ui.shell.widgets import button


async def share_challenge(frame: PageFrame, challenges: Challenges, run: Run) -> None:
    async def sign(typed: str) -> None:
        shown = await in_thread(challenges.sign, run, typed)
        status.text = t('Your friend will see that it is from {name}.', name=t.name(shown)) if shown else ''

    t = frame.t
    challenge = await in_thread(challenges.share, run)
    address = frame.links.public(paths.free(challenge.rules, challenge.seed, challenge.code))
    with sheet(t('Challenge a friend')):
        form = name_form(t, t('Your name (optional)'), t('Add'), 'sign', sign, challenge.name)
        with form:
            status = Text().classes('quiet form-note').props('role=status data-testid=signed')
        title = t('Eightfold, {rules} rules', rules=rules_name(t, run.game.rules))
        share_box('\n'.join([title, summary(t, run), t('Can you beat me with the same pieces?'), address]))


class ChallengePage:
    """The block game with the pieces of a friend's run, whose score is the goal."""

    def __init__(
        self,
        frame: PageFrame,
        services: Services,
        workers: Workers,
        chances: Chances,
        start: Run,
        challenge: Challenge | None,
    ) -> None:
        """`challenge` is None once its sender has deleted it."""
        t = frame.t
        self._frame = frame
        self._services = services
        self._chances = chances
        self._challenge = challenge
        self._is_own = False
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_start_over()
        game.add_lesson()
        game.add_ending(self._draw_ending)
        if challenge is None:
            with game.caption:
                html.span(t('This challenge was deleted. You can still play.')).classes('quiet')
            return
        # Translators: The goal of a challenge: get more than a friend's score.
        goal = t('Beat {score}', score=challenge.score)
        frame.set_title(goal)
        frame.set_preview('challenge', f'{goal} · Eightfold', t('Can you beat me with the same pieces?'))
        with game.caption.classes('versus'):
            html.b(goal).props('data-testid=beat')
            if challenge.name:
                html.bdi(challenge.name).classes('sender').props('translate=no')
            lead = Text(tag='span').classes('badge').props('data-testid=lead translate=no')
            lead.bind_from(game.state, partial(_lead_words, t, challenge))
            bind_visibility(lead, game.state, lambda run: run.game.played > 0 and not run.ended)

    async def load(self) -> None:
        challenge, player = self._challenge, self._frame.player
        if challenge:
            self._is_own = await in_thread(self._services.answers.is_sender, player, challenge.code)
            self._say_who_sees()
        await self._game.load()

    def _say_who_sees(self) -> None:
        t, game = self._frame.t, self._game
        start = game.session.saved.game
        if self._is_own:
            words = t('This is your own challenge. Send the link to a friend.')
        else:  # the friend did not choose the board, and may not know that boxes clear
            about_board = rules_line(t, start.rules) if start.rule_set.box_side else ''
            words = t.sentences(about_board, t('Your friend will see your name, your score and your game.'))
        with game.playfield.board_box:
            told = ui.label(words)
            bind_visibility(
                told.classes('who-sees').props('data-testid=told'), game.state, lambda run: not run.game.played
            )

    def _draw_ending(self, run: Run) -> None:
        t = self._frame.t
        challenge = self._challenge
        lead = run.game.score - challenge.score if challenge else 0
        title = _result_words(t, lead) if challenge and not self._is_own else ''
        card = run_card(t, run, self._game.scores.best, title=title)
        with card.actions:
            again = again_button(t('Rematch'), self._game.play_again)
            share = t('Share') if self._is_own else t('Challenge back')
            back = button(share, partial(share_challenge, self._frame, self._services.challenges, run))
            review_link(t, run)
            (back if lead > 0 else again).classes('primary').move(target_index=0)
        with card.below:
            Verdict(self._frame, self._chances, run)
            if challenge and challenge.run:
                if not self._is_own:
                    _show_friends_game(t, challenge, challenge.run)
                ui.link(t('Compare the two games'), paths.comparison(run.id, challenge.run)).classes('button')
            if challenge:
                start_task(
                    self._frame.client, self._frame.actions.run(partial(self._add_rivalry, html.div(), challenge))
                )
            ui.link(t('New game'), paths.new_free_game(run.game.rules)).classes('button')

    async def _add_rivalry(self, box: ui.element, challenge: Challenge) -> None:
        """Show the wins of each side so far, and a name form to a player who has no name yet."""

        async def sign(typed: str) -> None:
            name = await in_thread(services.names.choose, player, typed)
            self._frame.say(t('Your friend will see that it is from {name}.', name=t.name(name)))

        t, services, player = self._frame.t, self._services, self._frame.player
        tally = await in_thread(services.answers.tally_against, player, challenge.code)
        if tally is None:
            return
        if name := await in_thread(services.names.of, player):
            await in_thread(services.names.choose, player, name)  # `of` may have fallen back on a last-used name
        if not box.is_deleted:
            with box:
                words = t('Wins so far: you {won}, your friend {lost}', won=tally.won, lost=tally.lost)
                ui.label(words).props('data-testid=rivalry')
                if not name:
                    name_form(t, t('Your name (optional)'), t('Add'), 'sign-answer', sign, '')


def _show_friends_game(t: Translator, challenge: Challenge, run: str) -> None:
    with html.div().classes('friends-game').props('data-testid=friends-game'):
        html.bdi(challenge.name or t('Your friend'))
        score = t('{score}, with hints', score=challenge.score) if challenge.assisted else t.number(challenge.score)
        ui.link(score, paths.review(run)).props['title'] = t('Review your friend’s game')


def _lead_words(t: Translator, challenge: Challenge, run: Run) -> str:
    """How far the player is ahead of the sender's score after the same number of moves."""
    lead = run.game.score - challenge.score_after(run.game.played)
    if lead == 0:
        # Translators: The player has as many points as their friend had.
        return t('Tied')
    return t('{points} ahead', points=lead) if lead > 0 else t('{points} behind', points=-lead)


def _result_words(t: Translator, lead: int) -> str:
    if lead == 0:
        return t('It’s a tie!')
    if lead > 0:
        return t.plural('You win by {count} point!', 'You win by {count} points!', lead)
    return t.plural('Your friend wins by {count} point.', 'Your friend wins by {count} points.', -lead)
