"""The block game as a Gymnasium environment: `gymnasium.make('engine.gym:Eightfold-v0', rules='classic')`.

It needs the extra `gym`. See docs/bots.md.
"""

from functools import cache
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from engine.blocks import RULE_SETS, Game, Move, Record, Rules, shape_of
from engine.blocks.deal import TRAY_SIZE
from engine.blocks.shapes import MAX_SIDE

__all__ = ['EightfoldEnv']

LONGEST_CHAIN = 1000

# The picture's sides are multiples of 16, as video encoders want.
SQUARE_PIXELS, MARGIN_PIXELS = 32, 16
GROUND = '15172e'
EMPTIES = ('303466', '4a5090')  # boxes take them in turn, as on a chessboard
TILES = ('ff6f61', 'ffa63d', 'f7d648', '45d39a', '46bdf7', '8f92ff', 'ea84e4')

Observation = dict[str, NDArray[Any]]


class EightfoldEnv(gymnasium.Env[Observation, int]):
    """An action is `slot * size² + row * size + col`, for the rule set's size. Its reward is the points that it scores.

    An illegal action changes nothing. Its reward is 0, and `info['illegal']` is true.
    An observation has `board` (size×size), `pieces` (3×5×5, each at the top left) and `combo` (chain, spare moves).
    """

    metadata = {'render_modes': ['ansi', 'rgb_array'], 'render_fps': 4}  # noqa: RUF012

    def __init__(self, rules: Rules = 'classic', render_mode: str | None = None) -> None:
        if rules not in RULE_SETS:
            raise ValueError(f'rules must be one of {", ".join(RULE_SETS)}, not {rules!r}')
        if render_mode not in {None, *self.metadata['render_modes']}:
            raise ValueError(f"render_mode must be 'ansi', 'rgb_array' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._size = size = RULE_SETS[rules].size
        self.action_space = spaces.Discrete(TRAY_SIZE * size**2)  # type: ignore[assignment]
        self.observation_space = spaces.Dict(  # type: ignore[assignment]
            board=spaces.MultiBinary((size, size)),
            pieces=spaces.MultiBinary((TRAY_SIZE, MAX_SIDE, MAX_SIDE)),
            combo=spaces.Box(0, LONGEST_CHAIN, (2,), np.int32),
        )
        self._begin(Game.new(rules, 'sim0'))

    @property
    def game(self) -> Game:
        """The position."""
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Seed n deals the pieces of `sim<n>`, as game n of `eightfold simulate` does."""
        super().reset(seed=seed)
        number = int(self.np_random.integers(2**62)) if seed is None else seed
        self._begin(Game.new(self._game.rules, f'sim{number}'))
        return self._observation(), self._info(illegal=False)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The episode ends when no piece fits. It is never truncated."""
        action, points = int(action), 0
        is_legal = 0 <= action < len(self._mask) and bool(self._mask[action])
        if is_legal:
            slot, square = divmod(action, self._size**2)
            move = Move(slot, *divmod(square, self._size))
            turn = self._game.turn(move)
            self._moves.append(move)
            self._set_position(turn.game)
            points = turn.points
        return self._observation(), float(points), 1 not in self._mask, False, self._info(illegal=not is_legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal."""
        return np.frombuffer(bytearray(self._mask), np.bool_)

    def record(self) -> Record:
        """The game so far, for `eightfold replay` and `eightfold review`."""
        return Record.of(self._start, self._moves)

    def render(self) -> str | NDArray[np.uint8] | None:
        """For `ansi`, the board, the pieces and the score as text. For `rgb_array`, a picture of the board and tray."""
        if self.render_mode is None:
            return None
        if self.render_mode == 'rgb_array':
            return _picture(self._game)
        rows = [''.join('.' if square == '.' else '#' for square in row) for row in self._game.rows]
        pieces = ' '.join(piece.shape_id if piece else '-' for piece in self._game.tray)
        return '\n'.join([*rows, f'pieces: {pieces}', f'score: {self._game.score}'])

    def _begin(self, game: Game) -> None:
        self._start = game
        self._moves: list[Move] = []
        self._set_position(game)

    def _set_position(self, game: Game) -> None:
        size = self._size
        self._game, self._mask = game, bytearray(TRAY_SIZE * size**2)
        for slot in range(TRAY_SIZE):
            for row, col in game.places(slot):
                self._mask[(slot * size + row) * size + col] = 1

    def _observation(self) -> Observation:
        game, size = self._game, self._size
        packed = np.frombuffer(game.board.to_bytes((size**2 + 7) // 8, 'little'), np.uint8)
        board = np.unpackbits(packed, count=size**2, bitorder='little')
        pieces = bytearray().join(_drawn(piece.shape_id if piece else None) for piece in game.tray)
        return {
            'board': board.view(np.int8).reshape(size, size),
            'pieces': np.frombuffer(pieces, np.int8).reshape(TRAY_SIZE, MAX_SIDE, MAX_SIDE),
            'combo': np.array((min(game.chain, LONGEST_CHAIN), game.spare_moves), np.int32),
        }

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        return {'action_mask': self.action_masks(), 'score': self._game.score, 'illegal': illegal}


@cache
def _drawn(shape_id: str | None) -> bytes:
    cells = shape_of(shape_id).cells if shape_id else ()
    return bytes(divmod(square, MAX_SIDE) in cells for square in range(MAX_SIDE * MAX_SIDE))


def _picture(game: Game) -> NDArray[np.uint8]:
    """The board, and under it each piece in the middle of its slot."""
    side = game.size * SQUARE_PIXELS
    slot_side, piece_square = side // TRAY_SIZE, side // (TRAY_SIZE * MAX_SIDE + 1)
    picture = np.empty((side + 6 * SQUARE_PIXELS, side + 2 * MARGIN_PIXELS, 3), np.uint8)
    picture[:] = tuple(bytes.fromhex(GROUND))

    def paint(top: int, left: int, pixels: int, colour: str) -> None:
        picture[top + 1 : top + pixels - 1, left + 1 : left + pixels - 1] = tuple(bytes.fromhex(colour))

    box = game.rule_set.box_side or game.size
    for row, letters in enumerate(game.rows):
        for col, letter in enumerate(letters):
            colour = EMPTIES[(row // box + col // box) % 2] if letter == '.' else TILES[ord(letter) - ord('a')]
            paint(MARGIN_PIXELS + row * SQUARE_PIXELS, MARGIN_PIXELS + col * SQUARE_PIXELS, SQUARE_PIXELS, colour)
    for slot, piece in enumerate(game.tray):
        if piece:
            top = (MARGIN_PIXELS + side + len(picture) - piece.shape.height * piece_square) // 2
            left = MARGIN_PIXELS + slot * slot_side + (slot_side - piece.shape.width * piece_square) // 2
            for row, col in piece.shape.cells:
                paint(top + row * piece_square, left + col * piece_square, piece_square, TILES[piece.colour])
    return picture


# With no wrapper around it, since a wrapper would hide `action_masks` and `record`.
gymnasium.register('Eightfold-v0', f'{__name__}:EightfoldEnv', disable_env_checker=True, order_enforce=False)
