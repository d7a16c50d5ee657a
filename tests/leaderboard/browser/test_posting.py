"""What a phone shows of the answer to a post."""

from playwright.sync_api import expect

from tests.support import games, places
from tests.support.player import PHONE


def test_on_a_phone_a_refusal_and_the_rank_come_into_view_and_the_focus_is_kept(visit, own_server):
    player = visit(own_server.url, PHONE, viewport={'width': 390, 'height': 720})
    places.fill_leaderboard(own_server.services)
    games.finish(own_server.services, own_server.services.runs.daily(player.id))
    player.open('/')
    player['name'].fill('')
    player['name'].press('Enter')
    expect(player.page.locator('.entry-form .problem:not(:empty)')).to_be_in_viewport(ratio=1)
    expect(player['name']).to_be_focused()

    player['name'].fill('Ada')
    player['name'].press('Enter')
    expect(player['posted-place']).to_contain_text('of 12')
    expect(player['posted-place']).to_be_in_viewport(ratio=1)
    expect(player.page.locator('.entry-box')).to_be_focused()
