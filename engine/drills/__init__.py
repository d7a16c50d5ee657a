"""Drills: a board, three pieces and one goal.

>>> drill = load_drill(1)
>>> attempt = Attempt.begin(drill)
>>> for move in drill.answer:
...     attempt = attempt.play(move)
>>> attempt.result
'solved'
"""

from engine.drills.attempt import Attempt, Result
from engine.drills.drill import GOALS, GRADES, Drill, Goal
from engine.drills.pack import load_drill, shipped

__all__ = ['GOALS', 'GRADES', 'Attempt', 'Drill', 'Goal', 'Result', 'load_drill', 'shipped']
