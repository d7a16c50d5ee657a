"""Drills: a board, three pieces and one goal.

>>> drill = load_drill(1)
>>> attempt = DrillTry.begin(drill)
>>> for move in drill.answer:
...     attempt = attempt.play(move)
>>> attempt.result
'solved'
"""

from engine.drills.drill import GOALS, GRADES, Drill, Goal, load_drill, shipped
from engine.drills.drill_try import DrillTry, Result

__all__ = ['GOALS', 'GRADES', 'Drill', 'DrillTry', 'Goal', 'Result', 'load_drill', 'shipped']
