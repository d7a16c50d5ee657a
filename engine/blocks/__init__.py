"""The block game. The names in `__all__` are public; the modules behind them are not.

>>> game = Game.new('classic', 'demo').play(Move(slot=0, row=0, col=0))
>>> game.score, game.rows[0]
(6, 'aa......')
"""

from engine.blocks.board import Bitboard, Clearing, Geometry, geometry
from engine.blocks.game import Game, IllegalMoveError, Move, Piece, Turn
from engine.blocks.goal import Goal, Hit
from engine.blocks.record import Outcome, Record, RecordError, read_records
from engine.blocks.rules import RULE_SETS, Rules, RuleSet
from engine.blocks.shapes import COMMON_SHAPES, SHAPES, Shape, ShapeError, shape_from_cells, shape_of

__all__ = [
    'COMMON_SHAPES',
    'RULE_SETS',
    'SHAPES',
    'Bitboard',
    'Clearing',
    'Game',
    'Geometry',
    'Goal',
    'Hit',
    'IllegalMoveError',
    'Move',
    'Outcome',
    'Piece',
    'Record',
    'RecordError',
    'RuleSet',
    'Rules',
    'Shape',
    'ShapeError',
    'Turn',
    'geometry',
    'read_records',
    'shape_from_cells',
    'shape_of',
]
