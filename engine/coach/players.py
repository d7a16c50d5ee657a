"""Simulated players. Each chooses from the position alone, so a seed always gives the same run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Literal

from engine.blocks import Game, Move, Rules
from engine.coach.planner import plan

Player = Literal['careless', 'thinking', 'coach']
"""The simulated players, from the weakest."""

HOLE = 2  # a one-square hole counts as this many filled squares


def careless(game: Game) -> Sequence[Move]:
    """Any legal move. Its dice are a hash, like the deal's, and share no text with them."""
    moves = game.legal_moves()
    dice = int.from_bytes(sha256(f'{game.seed}/careless:{game.played}'.encode()).digest()[:8])
    return [moves[dice % len(moves)]]


def thinking(game: Game) -> Sequence[Move]:
    """One move at a time: the most lines, then an emptier board with fewer one-square holes."""
    geometry, options = game.geometry, []
    for slot, piece in enumerate(game.tray):
        for place, mask in geometry.placements(piece.shape).items() if piece else ():
            if not game.board & mask:
                board, lines = geometry.sweep(game.board | mask)
                options.append((-lines, board.bit_count() + HOLE * geometry.holes(board).bit_count(), slot, place))
    _, _, slot, place = min(options)
    return [Move(slot, *place)]


def coach(game: Game) -> Sequence[Move]:
    """The whole tray at once."""
    return plan(game).moves


PLAYERS: Mapping[Player, Callable[[Game], Sequence[Move]]] = {
    'careless': careless,
    'thinking': thinking,
    'coach': coach,
}


def play_run(player: Player, rules: Rules, seed: str) -> Iterator[tuple[Move, Game]]:
    """Each move of a run, with the position after it. The coach's runs hardly ever end, so take only what you need.

    >>> move, game = next(play_run('thinking', 'classic', 'demo'))
    >>> game.played, game.score
    (1, 6)
    """
    game = Game.new(rules, seed)
    while not game.over:
        for move in PLAYERS[player](game):
            game = game.play(move)
            yield move, game
