"""`/me`: the list of games, and the calendar and charts in another locale."""

from datetime import date
from gettext import NullTranslations

import pytest

from tests.support import games
from tests.support.careers import store_career
from tests.support.simulated import element, shown
from ui.language import Translator
from ui.language.catalogues import Languages
from ui.server.runtime.threads import in_thread


def tagged(user, test_id, tag):
    return [one for one in element(user, test_id).descendants() if one.tag == tag]


def test_continue_opens_the_attempt_that_it_names(simulate, services, clock):
    source = games.finish(services, services.runs.free('ada', 'classic', 'demo'))
    clock.utc = '2026-12-25T12:01'
    older = services.replays.retry('ada', source.id, 1)
    older = games.play(services, older, list(games.poor_moves(older.game))[:1])
    clock.utc = '2026-12-25T12:02'
    newer = services.runs.again(older)
    newer = games.play(services, newer, list(games.poor_moves(newer.game))[:2])

    async def scenario(user):
        await user.open('/me')
        links = [one for one in element(user, 'runs').descendants() if 'href' in one.props]
        assert [link.text for link in links] == ['Continue', 'Continue', 'Review']
        for address, run in zip([link.props['href'] for link in links], (newer, older), strict=False):
            await user.open(address)
            assert shown(user, 'score') == str(run.game.score)

    simulate(scenario)


@pytest.mark.parametrize(
    ('tag', 'weekday', 'month', 'score'),
    [('en', 'Monday', 'December 2026', '12,345'), ('pt-BR', 'domingo', 'dezembro de 2026', '12.345')],
)
def test_the_calendar_and_the_chart_follow_the_locale(simulate, services, monkeypatch, tag, weekday, month, score):
    async def without_a_catalogue(*_):
        return Translator(tag, NullTranslations())

    monkeypatch.setattr(Languages, 'translator', without_a_catalogue)
    store_career(services, 'ada', {date(2026, 12, 24): 12_345})

    async def scenario(user):
        await user.open('/me')
        assert tagged(user, 'calendar', 'th')[0].props['abbr'] == weekday
        assert tagged(user, 'calendar', 'table')[0].props['aria-label'] == month
        assert f'latest {score}' in shown(user, 'score-chart')

    simulate(scenario)


@pytest.mark.parametrize(
    ('browser', 'path', 'weekday'),
    [('ja-JP', '/me', '日曜日'), ('ja-JP', '/me?lang=de', 'Sonntag'), ('de-DE', '/me?lang=ja', '月曜日')],
)
def test_the_calendar_starts_as_in_the_visitors_territory(simulate, browser, path, weekday):
    async def scenario(user):
        user.http_client.headers['accept-language'] = browser
        await user.open(path)
        assert tagged(user, 'calendar', 'th')[0].props['abbr'] == weekday

    simulate(scenario)


def test_opening_it_reads_todays_round_once(simulate, services, monkeypatch):
    reads, read = [], services.today.round
    monkeypatch.setattr(services.today, 'round', lambda player: reads.append(player) or read(player))

    async def scenario(user):
        await user.open('/me')
        await in_thread(services.names.of, 'ada')  # a second read would have queued before this one
        assert reads == ['ada']

    simulate(scenario)
