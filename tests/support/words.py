"""Setting up positions of Word blocks through the service."""

from engine.runs.drop import Drop
from engine.words import load_level
from engine.words.reading import spread


def put(services, game, block, place):
    row, col = place or (None, None)
    return services.progress.play(game, Drop(run=game.id, move=game.played, slot=block, row=row, col=col))


def fill_in(services, game, *, but=0, places=None):
    """Put the blocks at home, or at the places given, but for the last few."""
    places = places or game.puzzle.level.homes
    for block, place in enumerate(places[: len(places) - but]):
        game = put(services, game, block, place)
    return game


def places_that_spell(level, rows):
    letters = spread(rows)
    return tuple(
        next(square for square in letters if shape.at(*square).items() <= letters.items()) for shape in level.shapes
    )


WESH = places_that_spell(load_level(17), ['war', 'era', 'sip', 'hat'])
"""Level 17 with as many words as its answer has, though one entry is no word."""
