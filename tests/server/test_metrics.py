"""`/metrics`, the log, `/privacy`, and pruning by itself, on a real server."""

import re

from prometheus_client.parser import text_string_to_metric_families

from tests.support import games
from tests.support.hosts.forks import ROOT
from tests.support.hosts.server import Server, wait_for
from tests.support.hosts.wire import Bot, run

TOKEN = 'a-token-for-this-test'


def test_metrics_answer_only_to_the_token_and_hold_no_name(tmp_path):
    async def play(server):
        async with Bot(server.url) as bot:
            await bot.open('/free?seed=demo')
            await bot.play(games.good_moves('demo', 1)[0])
            return server.get('/metrics', Authorization=f'Bearer {TOKEN}')[2]

    with Server(tmp_path, EIGHTFOLD_METRICS_TOKEN=TOKEN, EIGHTFOLD_LOG_LEVEL='DEBUG') as server:
        refusals = [server.get('/metrics', Authorization=given)[0] for given in ('', TOKEN, 'Bearer é', 'Bearer ')]
        link = server.services.admin.new_link()
        assert (server.get('/party/123456')[0], server.get('/admin')[0], server.get(f'/admin/{link}')[0]) == (
            404,
            404,
            200,
        )
        text = run(play(server))
    samples = {
        (one.name, *one.labels.values()): one.value
        for family in text_string_to_metric_families(text)
        for one in family.samples
    }
    assert (refusals, '123456' in text) == ([401] * 4, False)
    counted = [
        ('eightfold_moves_total',),
        ('eightfold_move_seconds_count',),
        ('eightfold_pages',),
        ('eightfold_refusals_total', 'no_such_page'),
    ]
    assert [samples[name] for name in counted] == [1] * 4
    assert samples['eightfold_page_limit',] == 2000
    used = re.findall(r'\beightfold_\w+_(?:total|bucket)', (ROOT / 'docs/operating.md').read_text())
    used += re.findall(r'\beightfold_\w+', (ROOT / 'docs/alerts.yml').read_text())
    assert set(used) <= {name for name, *_ in samples}
    assert re.search(r'^\d{4}-\d\d-\d\dT[\d:]+Z INFO .*Eightfold \S+ is starting', server.log, re.M)
    assert [secret for secret in (TOKEN, link, 'ookie', 'Traceback') if secret in server.log] == []


def test_by_default_there_are_no_metrics_and_nothing_is_pruned_and_privacy_follows_the_settings(tmp_path):
    with Server(tmp_path) as server:
        server.set_clock('2026-01-01T12:00')
        old = games.finish(server.services, server.services.runs.free('ada', 'classic'))
        assert server.get('/metrics', Authorization='Bearer ')[0] == 404
        assert 'Your games and results stay until you delete them.' in server.get('/privacy')[2]
    with Server(tmp_path, EIGHTFOLD_KEEP_DAYS='30', EIGHTFOLD_CONTACT='The office, room 4') as server:
        page = server.get('/privacy')[2]
        assert ('deleted after 30 days' in page, 'The office, room 4' in page) == (True, True)
        wait_for(lambda: server.runs.get(old.id) is None, 'the old run to be pruned')
