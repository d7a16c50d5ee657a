"""One frame for the board, the pause before a result, the strip "Today", the themes, and links in a chat."""

import re

import pytest
from playwright.sync_api import expect

from engine.blocks import Game
from tests.support import games, places
from tests.support.player import DESKTOP, PHONE
from tests.support.words import fill_in

SHORT_PHONE = PHONE | {'viewport': {'width': 390, 'height': 664}}


@pytest.mark.parametrize('device', [SHORT_PHONE, DESKTOP], ids=['phone', 'laptop'])
def test_the_board_keeps_its_place_from_play_to_the_ending_to_the_review(visit, server, device):
    player = visit(server.url, device)
    run = server.services.runs.daily(player.id)
    *moves, last = games.poor_moves(run.game)
    games.play(server.services, run, moves)
    player.open('/')
    board = player.page.locator('.board')
    in_play = board.bounding_box()
    player.page.add_style_tag(content='.no-fit { animation-play-state: paused !important }')
    player.drag(*last)
    expect(player['no-fit']).to_be_visible()
    expect(player.page.locator('.ending')).to_have_css('opacity', '0')
    player.page.keyboard.press('x')
    expect(player.page.locator('.ending')).to_have_css('opacity', '1')
    expect(player['game-over'].locator('.primary').first).to_have_text('Share')
    again = player['play-again'].bounding_box()
    expect(player['today'].get_by_role('link')).to_have_count(3)
    expect(player['name']).to_be_attached()
    assert (board.bounding_box(), player['play-again'].bounding_box()) == (in_play, again)
    player.tap(player['review'])
    expect(player.button('Next move')).to_be_in_viewport(ratio=1)
    if device is DESKTOP:
        assert board.bounding_box() == pytest.approx(in_play, abs=1)
    else:  # a phone puts the findings above the board
        expect(player['learn']).to_be_in_viewport(ratio=1)
        expect(board).to_be_in_viewport(ratio=1)


def test_today_follows_another_tab_and_gives_the_next_daily_in_local_time(visit, server):
    player, services = visit(server.url, timezone_id='America/Los_Angeles'), server.services
    games.finish(services, services.runs.daily(player.id))
    player.open('/me')
    expect(player['today'].locator('[aria-current]')).to_contain_text('Words')
    fill_in(services, services.progress.daily(player.id))
    for number in '123':
        services.drills.give_up(services.drills.open(player.id, number))
    services.channel.exchange()
    expect(player['today-note']).to_have_text('All done for today! The next daily games come at 16:00.')
    expect(player['today'].locator('[data-done]')).to_have_count(3)


def test_the_calendar_opens_a_missed_day_as_practice_and_a_phone_shows_its_date(finger):
    finger.open('/me')
    finger.button('Earlier').tap()
    finger.page.get_by_role('link', name='Daily game, 5 Nov 2026').tap()
    expect(finger['caption'].get_by_text('5 Nov 2026')).to_be_visible()
    expect(finger['caption']).to_contain_text('Practice')


def test_the_picker_offers_the_daily_first_and_keeps_its_filter_after_back(visit, server):
    finger = visit(server.url, SHORT_PHONE)
    fill_in(server.services, server.services.progress.open(finger.id, 1))
    fill_in(server.services, server.services.progress.open(finger.id, 200), but=1)
    finger.open('/words')
    expect(finger.page.locator('.primary')).to_have_text('Today’s puzzle')
    expect(finger.button('Under 3 stars')).to_be_in_viewport(ratio=1)
    finger.button('Under 3 stars').tap()
    expect(finger.page.locator('.levels a b')).to_have_text(['200'])
    finger.page.locator('.levels a').tap()
    finger.page.wait_for_url('**/words/200')
    finger.page.go_back()
    expect(finger.button('Under 3 stars')).to_have_attribute('aria-pressed', 'true')


def test_a_theme_changes_the_blocks_at_once_and_is_kept(mouse):
    mouse.open('/')
    board = mouse.page.locator('.board')
    mouse.button('Menu').click()
    mouse.button('Sea').click()
    expect(board).to_have_css('background-color', 'rgb(13, 52, 70)')
    mouse.page.wait_for_function('document.cookie.includes("blocks=sea")')
    mouse.page.emulate_media(color_scheme='dark')
    mouse.reload()
    expect(board).to_have_css('background-color', 'rgb(4, 20, 28)')


def test_a_score_is_grouped_for_the_eye_and_plain_for_a_program(mouse, server):
    mouse.open(server.set_position(mouse.id, Game.new('classic', 'demo').model_copy(update={'score': 1234567})))
    expect(mouse['score']).to_have_text('1234567')
    drawn = 'score => [...score.children].map(group => getComputedStyle(group, "::before").content)'
    assert mouse['score'].evaluate(drawn) == ['""', '","', '","']


@pytest.mark.parametrize(
    ('place', 'title', 'picture'),
    [
        (places.daily, 'Eightfold daily game, 25 Dec 2026', 'daily'),
        (places.word_daily, 'Eightfold daily word puzzle, 25 Dec 2026', 'words'),
        (places.challenge, 'Beat 268 · Eightfold', 'challenge'),
        (places.party_invitation, r'Party \d{6} · Eightfold', 'party'),
    ],
)
def test_a_shared_link_has_a_title_and_a_picture_in_its_first_html(server, place, title, picture):
    page = server.get(place(server.services, f'sender-of-{picture}')[0])[2]
    assert re.search(f'"og:title" content="{title}"', page)
    address = re.search(f'"og:image" content="{server.url}(/[^"]+-{picture}.png)"', page)[1]
    assert server.get(address)[1]['content-type'] == 'image/png'
