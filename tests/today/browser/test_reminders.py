"""The reminders over the daily's board."""

import pytest
from playwright.sync_api import expect

from engine.calendar import DAY
from engine.daily.mode import DailyMode
from tests.support import games
from tests.support.player import PHONE


def store_ended(services, player, day, **changes):
    run = DailyMode(day).new_run(player)
    game = run.game.model_copy(update={'played': 1, **changes})
    games.store_with_moves(services, run.model_copy(update={'game': game, 'ended': True}), [])


@pytest.mark.parametrize(('width', 'height', 'language'), [(320, 568, 'de'), (390, 664, 'en'), (1280, 800, 'en')])
def test_save_your_streak_shows_after_a_combo_and_no_reminder_moves_the_board(visit, server, width, height, language):
    player, services = visit(server.url, PHONE | {'viewport': {'width': width, 'height': height}}), server.services
    player.open(f'/?lang={language}')
    unreminded = player.square(0, 0).bounding_box()
    store_ended(services, player.id, services.calendar.today() - 2 * DAY)
    store_ended(services, player.id, services.calendar.today(), chain=3)
    player.reload()
    expect(player['combo']).to_contain_text('×')
    player['left-over'].tap(trial=True)  # it is visible, and under nothing
    assert player.square(0, 0).bounding_box() == unreminded
    player.tap(player['play-again'])
    expect(player.page.locator('.left-over a')).to_have_count(2)
    expect(player['left-over']).to_be_in_viewport(ratio=1)
    assert player.square(0, 0).bounding_box() == unreminded


@pytest.mark.parametrize('language', ['en', 'es', 'pt-BR', 'fr', 'de', 'id', 'ru', 'ja', 'ar'])
def test_yesterdays_board_stands_where_todays_does_and_its_ending_leads_to_today(visit, server, language):
    player, services = visit(server.url, PHONE, viewport={'width': 320, 'height': 568}), server.services
    yesterday = services.calendar.today() - DAY

    def board_at(path):
        player.open(path)
        player.page.evaluate('document.fonts.ready')
        return player.square(0, 0).bounding_box()

    place = board_at(f'/?lang={language}')
    assert board_at(f'/?day={yesterday}') == place
    expect(player['todays']).to_be_in_viewport(ratio=1)
    store_ended(services, player.id, yesterday, chain=3)
    assert board_at(f'/?day={yesterday}') == place
    player['todays'].tap(trial=True)
