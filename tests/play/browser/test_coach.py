from playwright.sync_api import expect

from engine.blocks import Game
from engine.coach import plan

DEMO = Game.new('classic', 'demo')


def test_a_hint_shows_the_coachs_move_and_the_run_sets_no_best(mouse):
    mouse.open('/')
    expect(mouse.button('Hint')).to_have_count(0)
    mouse.open('/free?seed=demo')
    mouse.button('Hint').click()
    expect(mouse['caption'].get_by_text('With hints')).to_be_visible()
    slot, row, col = move = plan(DEMO).moves[0]
    assert mouse.squares('[data-mark=hint]') == {(row + r, col + c) for r, c in DEMO.tray[slot].shape.cells}
    expect(mouse.slot(slot)).to_have_attribute('aria-pressed', 'true')
    expect(mouse.page.get_by_role('grid')).to_be_focused()
    mouse.page.keyboard.press('Enter')
    mouse.sees(DEMO.play(move))
    mouse.reload()
    expect(mouse['caption'].get_by_text('With hints')).to_be_visible()
    expect(mouse['best']).to_have_text('0')
    assert mouse.page.evaluate('localStorage.eightfold_best_classic') is None


def test_a_hint_is_still_played_by_a_tap_on_its_marks_after_its_piece_was_tapped(finger):
    finger.open('/free?rules=classic&seed=hint1')
    finger.button('Hint').tap()
    selected = finger.page.locator('[data-slot][aria-pressed=true]')
    expect(selected).to_have_count(1)
    marked = finger.squares('[data-mark=hint]')
    selected.tap()
    expect(selected).to_have_count(0)
    finger.square(*max(marked)).tap()
    expect(finger['score']).to_have_text(str(3 * len(marked)))
    assert finger.squares('[data-filled]') == marked
