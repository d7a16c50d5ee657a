"""The coach: it plans a tray, reviews a run, and plays. The names in `__all__` are public.

Importing it does not import NumPy; the first search does. Every argument and result pickles.

>>> [game] = read_positions('#######.' + '/........' * 7 + ' tray: dot')
>>> plan(game)
Plan(moves=(Move(slot=0, row=0, col=7),), points=13)
"""

from engine.coach.notation import PositionFault
from engine.coach.planner import Plan, plan
from engine.coach.players import Player, play_run
from engine.coach.positions import PositionError, read_positions, write_position
from engine.coach.review import TrayReview, costliest, review_trays, room

__all__ = [
    'Plan',
    'Player',
    'PositionError',
    'PositionFault',
    'TrayReview',
    'costliest',
    'plan',
    'play_run',
    'read_positions',
    'review_trays',
    'room',
    'write_position',
]
