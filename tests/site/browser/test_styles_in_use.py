"""What the shared styles promise every page: mirroring, and the look of a control that waits."""

from playwright.sync_api import expect


def test_right_to_left_mirrors_the_bar_but_not_the_board_or_the_pieces(finger):
    def runs_left_to_right(selector):
        first, second = finger.page.locator(selector).all()[:2]
        return first.bounding_box()['x'] < second.bounding_box()['x']

    finger.open('/free')
    finger.page.evaluate('document.documentElement.dir = "rtl"')
    assert not runs_left_to_right('.tabs a')
    assert runs_left_to_right('[data-square]')
    assert runs_left_to_right('[data-slot]')
    expect(finger.page.locator('.best-label')).to_have_css('letter-spacing', 'normal')


def test_a_control_that_waits_shows_it_after_a_moment_and_moves_nothing(mouse):
    mouse.open('/party')
    control = mouse['create']
    box = control.bounding_box()
    at_once = control.evaluate('one => { one.dataset.waiting = ""; return getComputedStyle(one).opacity }')
    assert at_once == '1'
    expect(control).to_have_css('opacity', '0.6')
    expect(control).to_have_css('cursor', 'progress')
    assert control.evaluate('one => getComputedStyle(one, "::before").opacity') == '1'
    assert control.bounding_box() == box
