"""The Journey's harness: it judges a pack in the export format, and imports nothing else of the project.

The shapes, the rules and the simulated players are written here a second time, from their statements, so that a
mistake in the engine or the maker is not repeated by the code that checks them.
"""

from engine.journey.harness.exported import Fault
from engine.journey.harness.verdict import Chapter, Report, check

__all__ = ['Chapter', 'Fault', 'Report', 'check']
