"""Setting up positions of Word blocks through the service."""

from engine.service.drop import Drop


def fill_in(services, game, *, but=0):
    """Put the blocks at home, but for the last few."""
    homes = game.puzzle.level.homes
    for block, (row, col) in enumerate(homes[: len(homes) - but]):
        game = services.progress.play(game, Drop(run=game.id, move=game.played, slot=block, row=row, col=col))
    return game
