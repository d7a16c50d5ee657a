"""Playing a drill or a lesson in a browser. Neither shows a score."""

from playwright.sync_api import expect

from engine.drills import DrillTry
from tests.support.axe import axe_violations
from tests.support.player import PHONE

SMALL_PHONE = PHONE | {'viewport': {'width': 390, 'height': 664}}


def squares_of(board, size=8):
    return {divmod(index, size) for index in range(size**2) if board >> index & 1}


def filled(game):
    return squares_of(game.board, game.size)


def marked(player):
    return player.squares('[data-mark=reason]')


def place(player, game, moves):
    """Tap each move in, and wait until its piece has left the tray."""
    for slot, row, col in moves:
        down, across = game.tray[slot].shape.handle
        player.tap(player.slot(slot))
        expect(player.slot(slot)).to_have_attribute('aria-pressed', 'true')
        player.tap(player.square(row + down, col + across))
        expect(player.page.locator(f'[data-slot="{slot}"][data-shape]')).to_have_count(0)
        game = game.play((slot, row, col))
    assert player.squares('[data-filled]') == filled(game)
    return game


def losing_move(drill):
    """One that leaves pieces which still fit."""
    attempts = ((move, DrillTry.begin(drill).play(move)) for move in drill.start.legal_moves())
    return next(move for move, attempt in attempts if attempt.result == 'failed' and not attempt.game.over)


def axe_findings(player):
    assert player.page.evaluate('document.documentElement.scrollWidth <= innerWidth')
    violations = axe_violations(player.page)
    return [(violation['id'], node['html'][:160]) for violation in violations for node in violation['nodes']]
