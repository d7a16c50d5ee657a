"""The board, the tray and the controls of the block game, which every mode uses to play a position."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple

from nicegui import Event, html

from engine.blocks import Bitboard, Clearing, Game, Move, Piece, Turn
from engine.blocks.goal import Hit
from engine.runs.drop import Drop
from ui.blocks.board import Board
from ui.blocks.feats import Feat, buzz_for, combo_of, feat_of, feat_words
from ui.blocks.pictures import piece_name
from ui.blocks.tray import Dealt, Tray
from ui.language import Translator
from ui.play.controls import Controls
from ui.play.piece import Clear, Places, Playable, PlayablePiece, mask_of
from ui.play.session import Saved, Session
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sounds import clear_sound, hit_sounds
from ui.shell.state import Text, write_props
from ui.shell.widgets import replay_animation


class Position(NamedTuple):
    """What a playfield shows of a session's state."""

    run: str
    """The id that a drop must name."""
    game: Game
    open: bool
    """Whether it takes a move now."""


class Playfield(Generic[Saved]):
    """Build it inside an element of the classes `play blocks`, after a `.hud`."""

    def __init__(
        self,
        frame: PageFrame,
        session: Session[Saved],
        position_of: Callable[[Saved], Position],
        commit: Callable[[Saved, Drop], tuple[Saved, Turn]],
    ) -> None:
        """`commit` is the service that judges and stores a drop. It runs in a thread."""
        self.moved: Event[Turn] = Event()
        """A move made on this page has been committed and shown."""
        self._frame = frame
        self._session = session
        self._position_of = position_of
        self._commit = commit
        with html.div().classes('board') as self.board_box:
            self.board = Board(self._game.size, self._game.rule_set.box_side)
            self.board.bind_from(session.state, lambda saved: position_of(saved).game.colours)
            self._points = Text().classes('points').props('aria-hidden=true translate=no')
        tray = Tray().bind_from(session.state, lambda saved: Dealt.of(position_of(saved).game))
        self.controls = Controls(frame, session, self.board, tray.pieces, self._play)
        self.controls.bind_from(session.state, lambda saved: playable(frame.t, position_of(saved)))

    def point_out(self, move: Move) -> None:
        """Show a move as a hint: marked, with its piece selected, so that Enter or a tap on it plays it."""
        self.controls.point_out(move.slot, (move.row, move.col))
        browser.focus(self.board)

    @property
    def _game(self) -> Game:
        return self._position_of(self._session.saved).game

    async def _play(self, drop: Drop, has_landed: bool) -> None:
        before = self._game
        after, turn = await in_thread(self._commit, self._session.saved, drop)
        self._frame.say('')
        self._session.show(after)
        move, piece = Move(drop.slot, drop.row or 0, drop.col or 0), before.tray[drop.slot]
        assert piece is not None  # the move was legal
        hit = before.hit(move) if before.goal and turn.emptied else None
        self._show_effects(turn, piece, move, has_landed)
        if hit and not has_landed:
            self._show_hit(hit)
        self._frame.announce(_announcement(self._frame.t, before, turn, hit))
        self.moved.emit(turn)

    def _show_effects(self, turn: Turn, piece: Piece, move: Move, has_landed: bool) -> None:
        game, lines = turn.game, turn.lines
        if not lines:
            self._frame.play(None if has_landed else 'place')
            return
        cleared, combo = turn.cleared, combo_of(game.rule_set, game.chain)
        feat = _feat(cleared, game.board, combo)
        if not has_landed:
            self.board.sweep(turn, piece, move)
            self._frame.play(clear_sound(combo, feat), buzz=buzz_for(lines))
        self._points.text = f'+{self._frame.t.number(turn.points)}'
        words = feat_words(self._frame.t, feat, cleared, game.multiplier)
        write_props(self._points, {'data-feat': feat, 'data-words': words})
        middle = (move.col + piece.shape.width / 2, move.row + piece.shape.height / 2)
        self._points.style.update({'--x': f'{middle[0] / game.size:g}', '--y': f'{middle[1] / game.size:g}'})
        replay_animation(self._points)

    def _show_hit(self, hit: Hit) -> None:
        """Ice needs nothing here: the styles shake a square as it becomes cracked."""
        if hit.gems:
            self.controls.fly_gems(hit.gems)
        for sound in hit_sounds(hit):
            self._frame.play(sound)


def playable(t: Translator, position: Position) -> Playable:
    game = position.game
    tray = game.tray if position.open else ()
    pieces = [piece and _playable_piece(t, game, slot, piece) for slot, piece in enumerate(tray)]
    if sum(mask_of(piece.places, game.size).bit_count() for piece in pieces if piece) != 1:
        return Playable(position.run, game.played, pieces)
    [(slot, row, col)] = game.legal_moves()
    return Playable(position.run, game.played, pieces, only_move=(slot, (row, col)))


def _playable_piece(t: Translator, game: Game, slot: int, piece: Piece) -> PlayablePiece:
    shape, masks, clears = piece.shape, game.geometry, {}
    for place, cleared in masks.clearings(game.board, shape).items():
        chain, _ = game.rule_set.chain_after(game.chain, game.quiet_moves, cleared=True)
        combo = combo_of(game.rule_set, chain)
        lines, emptied, left, hit = cleared.lines, cleared.emptied, cleared.left, None
        if game.goal:
            found = game.hit(Move(slot, *place))
            emptied, left = found.emptied, left | emptied ^ found.emptied  # stone and cracked ice stay
            hit = found if found.gems or found.cracked or found.melted else None
        sound, boxes = clear_sound(combo, _feat(cleared, left, combo)), len(cleared.boxes)
        clears[place] = Clear(emptied, lines - boxes, sound, buzz_for(lines), hit, boxes)
    return PlayablePiece(
        key=game.draws,
        name=piece_name(t, piece),
        drawing=piece.drawing,
        size=(shape.height, shape.width),
        handle=shape.handle,
        colour=piece.colour,
        places=Places(masks.corners(game.board, shape), game.size),
        clears=clears,
    )


def _feat(cleared: Clearing, left: Bitboard, chain: int) -> Feat:
    crossing = len(cleared.cols) if cleared.rows else 0  # a box adds a line, and makes no cross
    return feat_of(cleared.lines - crossing, crossing, left, chain)


def _announcement(t: Translator, before: Game, turn: Turn, hit: Hit | None) -> str:
    """A move, for a screen reader."""
    game, sentences = turn.game, []
    if turn.lines:
        if lines := len(turn.rows) + len(turn.cols):
            sentences.append(t.plural('Cleared {count} line.', 'Cleared {count} lines.', lines))
        if boxes := turn.lines - lines:
            sentences.append(t.plural('Cleared {count} box.', 'Cleared {count} boxes.', boxes))
        if hit:
            sentences.extend(_hit_words(t, hit))
        if game.multiplier > 1:
            sentences.append(t('Combo times {multiplier}.', multiplier=game.multiplier))
    sentences.append(t('Score {score}.', score=game.score))
    if game.over and any(game.tray) and not game.won:
        sentences.append(t('No piece fits. The game is over.'))
    elif game.draws != before.draws:
        sentences.append(
            t('New pieces: {pieces}.', pieces='; '.join(piece_name(t, piece) for piece in game.tray if piece))
        )
    return t.sentences(*sentences)


def _hit_words(t: Translator, hit: Hit) -> Iterator[str]:
    if gems := hit.gems.bit_count():
        yield t.plural('Collected {count} gem.', 'Collected {count} gems.', gems)
    if cracked := hit.cracked.bit_count():
        yield t.plural('Cracked {count} ice block.', 'Cracked {count} ice blocks.', cracked)
    if melted := hit.melted.bit_count():
        yield t.plural('Broke {count} ice block.', 'Broke {count} ice blocks.', melted)
