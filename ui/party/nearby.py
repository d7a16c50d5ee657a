"""Pages that a player is on while still at a party: a review, or the practice board."""

import secrets
from typing import NamedTuple

from nicegui import html, ui

from engine.blocks import Game, Turn
from engine.review.lesson_try import turn_in_try
from engine.runs.drop import Drop
from engine.services import Services
from ui import paths
from ui.blocks.exercise import Exercise
from ui.blocks.playfield import Position
from ui.party.race import HOW_TO_PLAY
from ui.party.watch import Step, WatchedParty
from ui.shell.frame import PageFrame
from ui.shell.state import Text


class WayBack:
    """A link to the party, which stays on the screen and tells the player when a round starts."""

    def __init__(self, frame: PageFrame, watched: WatchedParty, *, goes_by_itself: bool = False) -> None:
        self._frame = frame
        self._watched = watched
        self._goes_by_itself = goes_by_itself
        self._path = paths.party(watched.scene.party.code)
        self._is_racing = False
        with ui.link(target=self._path).classes('button way-back').props('data-testid=way-back') as self._link:
            self._label = Text(tag='span').props('role=status')
        self._word()
        watched.follow(frame, self._next_step)

    def _next_step(self) -> Step | None:
        scene = self._watched.scene
        is_racing = scene.phase.is_racing and scene.party.round_for(self._frame.player) is not None
        return self._change if is_racing != self._is_racing and self._frame.client.has_socket_connection else None

    def _change(self) -> None:
        self._is_racing = not self._is_racing
        self._word()
        if self._is_racing:
            self._frame.play('clear3', buzz=120)
            if self._goes_by_itself:
                ui.navigate.to(self._path)

    def _word(self) -> None:
        t, party = self._frame.t, self._watched.scene.party
        back = t('Back to the race') if party.against_computer else t('Back to party {code}', code=party.code)
        self._label.text = t('A round has started. Go and play!') if self._is_racing else back
        self._link.classes(replace='button way-back primary' if self._is_racing else 'button way-back')


class Practice(NamedTuple):
    """A game that is never stored."""

    id: str
    game: Game

    @property
    def stamp(self) -> str:
        return f'{self.id}/{self.game.played}'


def practice_page(frame: PageFrame, services: Services, watched: WatchedParty) -> None:
    def after_move(turn: Turn) -> None:
        if turn.game.over:
            frame.say(t.sentences(t('No piece fits.'), t('Here is your new board.')))
            exercise.begin(_new_practice())

    t = frame.t
    exercise = Exercise(
        frame,
        services,
        _new_practice(),
        position_of=lambda practice: Position(practice.id, practice.game, open=True),
        commit=_play,
        reload=lambda practice: practice,
    )
    with exercise.brief:
        html.h1(t('This game does not count'))
        ui.label(t(HOW_TO_PLAY))
    exercise.playfield.moved.subscribe(after_move)
    WayBack(frame, watched, goes_by_itself=True)


def _new_practice() -> Practice:
    seed = secrets.token_hex(8)
    return Practice(seed, Game.new('classic', seed))


def _play(practice: Practice, drop: Drop) -> tuple[Practice, Turn]:
    _, turn = turn_in_try(drop, practice.id, practice.game, is_open=True)
    return practice._replace(game=turn.game), turn
