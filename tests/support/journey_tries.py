"""Tries at the Journey's levels, whatever those hold: stored at once, or played on a page."""

from playwright.sync_api import expect

from engine.journey.level import level, pack
from engine.runs.drop import Drop


def teaching(thing):
    return next(one for one in pack() if one.teaches == thing)


def stored(services, run, moves):
    for slot, row, col in moves:
        run, _ = services.runs.play(
            run.player, run, Drop(run=run.id, move=run.game.played, slot=slot, row=row, col=col)
        )
    return run


def won(services, player, number, *, hinted=False):
    run = services.journey.open(player, number)
    return stored(services, services.runs.assist(run) if hinted else run, level(number).solution)


def lost(services, player, number):
    """It scores as little as it can. A level that teaches may be won even so."""
    run = services.journey.open(player, number)
    while not run.ended:
        after = {move: run.game.play(move) for move in run.game.legal_moves()}
        run = stored(services, run, [min(after, key=lambda move: (after[move].won, after[move].score))])
    assert not run.game.won
    return run


def drag(player, game, moves):
    for move in moves:
        player.drag(*move)
        game = game.play(move)
        expect(player['pieces-left']).to_have_attribute('data-left', str(game.pieces_left))
        player.at_rest()
    return game
