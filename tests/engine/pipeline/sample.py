"""A 4×4 of eight dominoes that keeps every rule, small enough to break by hand.

s t|o w      st ow
l|i|n|e      lo im ne en
o|m|e|n
w e|s t      we st2 (a twin of st)
"""

from engine.pipeline.harness.exported import ExportedLevel
from engine.pipeline.harness.grid import lines_of

LETTERS = ['stow', 'line', 'omen', 'west']
WORDS = frozenset(lines_of(LETTERS))
BLOCKS = {
    'st': [(0, 0), (0, 1)],
    'ow': [(0, 2), (0, 3)],
    'we': [(3, 0), (3, 1)],
    'st2': [(3, 2), (3, 3)],
    'lo': [(1, 0), (2, 0)],
    'im': [(1, 1), (2, 1)],
    'ne': [(1, 2), (2, 2)],
    'en': [(1, 3), (2, 3)],
}
SEATS = {
    'ow': (-1.28, 0),
    'we': (-1.28, 2),
    'st2': (4.28, 0),
    'st': (4.28, 2),
    'im': (0, -1.28),
    'ne': (2, -1.28),
    'en': (0, 4.28),
    'lo': (2, 4.28),
}


def sample(screen='portrait', moved=None, **changes):
    """The level, with some blocks moved to other seats in one layout, or with some fields changed."""

    def origins(seats):
        return [(seats[name][0] - cells[0][0], seats[name][1] - cells[0][1]) for name, cells in BLOCKS.items()]

    layouts = {'portrait': origins(SEATS), 'landscape': origins(SEATS), screen: origins(SEATS | (moved or {}))}
    fields = {'number': 1, 'letters': LETTERS, 'blocks': list(BLOCKS.values()), 'target': 8, 'layouts': layouts}
    return ExportedLevel(**fields | changes)
