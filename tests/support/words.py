"""Setting up positions of Word blocks through the service."""

from engine.service.drop import Drop


def fill_in(services, attempt, *, but=0):
    """Put the blocks at home, but for the last few."""
    homes = attempt.puzzle.level.homes
    for block, (row, col) in enumerate(homes[: len(homes) - but]):
        attempt = services.progress.play(
            attempt, Drop(run=attempt.id, move=attempt.played, slot=block, row=row, col=col)
        )
    return attempt
