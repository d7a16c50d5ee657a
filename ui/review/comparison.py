"""Two games with the same pieces, side by side, move by move."""

from functools import partial

from nicegui import html, ui

from engine.blocks import Game
from engine.review.service import Replay
from ui import paths
from ui.blocks.board import Board
from ui.review.slider import MoveSlider
from ui.shell.frame import PageFrame
from ui.shell.state import State, Text, whole
from ui.shell.widgets import icon_button, named


def comparison_page(frame: PageFrame, replays: tuple[Replay, Replay], names: list[str]) -> None:
    """A game that ended earlier stays on its last board. A name is empty unless the viewer is to see it."""

    def go(to: int) -> None:
        number.value = max(0, min(to, last))

    t, number, last = frame.t, State(0), max(len(replay.moves) for replay in replays)
    with html.div().classes('page comparison'):
        html.h1(t('Compare the two games'))
        with html.div().classes('compared'):
            for replay, name in zip(replays, names, strict=True):
                with html.section():
                    who = t('You') if replay.run.player == frame.player else t.name(name) if name else t('Your friend')
                    with html.h2():
                        link = ui.link(who, paths.review(replay.run.id)).props('data-testid=compared-player')
                        link.props.set_optional('translate', 'no' if name else None)
                    Text().props('data-testid=compared-score').bind_from(number, partial(_standing, frame, replay))
                    with html.div().classes('board'):
                        board = Board(replay.run.game.size, replay.run.game.rule_set.box_side)
                        named(board.bind_from(number, partial(_colours, replay)), who)
        with html.div().classes('transport'):
            icon_button('first', t('First move'), lambda: go(0))
            icon_button('back', t('Previous move'), lambda: go(number.value - 1))
            step = Text().props('role=status data-testid=step translate=no')
            step.bind_from(number, lambda now: t('Move {number} of {total}', number=now, total=last))
            icon_button('forward', t('Next move'), lambda: go(number.value + 1))
            icon_button('last', t('Last move'), lambda: go(last))
        with html.div().classes('timeline'):
            MoveSlider(last, go).bind_from(number, whole)


def _position(replay: Replay, number: int) -> Game:
    return replay.position(min(number, len(replay.moves)))


def _colours(replay: Replay, number: int) -> str:
    return _position(replay, number).colours


def _standing(frame: PageFrame, replay: Replay, number: int) -> str:
    points = frame.t.plural('{count} point', '{count} points', _position(replay, number).score)
    return f'{points} · ' + frame.t('Game over') if number >= len(replay.moves) else points
