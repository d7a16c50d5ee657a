"""Cookies, addresses and files, without a browser."""

import asyncio
import gzip
import io
import json
import re
import socket
import urllib.request
import wave
from contextlib import closing
from http.client import HTTPConnection

import brotli
import nicegui
import pytest
import sqlalchemy as sa

from engine.channel import GREETING
from engine.store import schema
from engine.store.news import news
from tests.support.games import finish
from tests.support.hosts.server import DIRECT, Server
from tests.support.hosts.wire import run
from ui import paths
from ui.server.http.middleware import AnswerDisconnected
from ui.shell.sounds import SOUNDS, clear_sound, wav


@pytest.fixture(scope='module')
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('http')) as running:
        yield running


def test_the_cookie_is_long_lived_renewed_and_signed(server):
    cookie, *terms = server.get('/')[1]['set-cookie'].split('; ')
    assert set(terms) == {'HttpOnly', 'Max-Age=34560000', 'Path=/', 'SameSite=Lax'}
    assert server.get('/rules', Cookie=cookie)[1]['set-cookie'].startswith(cookie)
    name, value = cookie.split('=')
    forged = f'{name}=x{value}'
    assert not server.get('/', Cookie=forged)[1]['set-cookie'].startswith(forged.rpartition('.')[0])


def test_a_secret_given_later_keeps_the_players(tmp_path):
    with Server(tmp_path) as first:
        cookie = first.get('/')[1]['set-cookie'].partition(';')[0]
    with Server(tmp_path, EIGHTFOLD_SECRET='a secret of some length') as second:
        renewed = second.get('/', Cookie=cookie)[1]['set-cookie'].partition(';')[0]
    assert renewed != cookie
    assert re.search(r'=(.+)\.', renewed)[1] == re.search(r'=(.+)\.', cookie)[1]


def test_behind_an_https_proxy_the_cookie_is_secure_and_links_are_public(server):
    _, headers, html = server.get('/', X_Forwarded_Proto='https', Host='eightfold.example')
    assert headers['set-cookie'].endswith('; Secure')
    assert 'og:image" content="https://eightfold.example/assets/' in html


def answer(server, path, method='GET', **headers):
    """With no redirect followed."""
    with closing(HTTPConnection('127.0.0.1', server.port, timeout=30)) as connection:
        connection.request(method, path, headers={name.replace('_', '-'): value for name, value in headers.items()})
        response = connection.getresponse()
        return response.status, response.headers, response.read()


@pytest.mark.parametrize(
    ('setting', 'redirect', 'origin', 'own_domain', 'visitor'),
    [
        ({'DYNO': 'web.1', 'FORWARDED_ALLOW_IPS': '*'}, 307, 'https://a.herokuapp.com', 200, '192.0.2.2'),
        (
            {'FLY_APP_NAME': 'a', 'EIGHTFOLD_PUBLIC_URL': 'https://a.example'},
            308,
            'https://a.example',
            308,
            '192.0.2.9',
        ),
    ],
)
def test_behind_a_platform_s_proxy(tmp_path, setting, redirect, origin, own_domain, visitor):
    with Server(tmp_path, EIGHTFOLD_TEMPORARY='1', **setting) as server:
        status, headers, _ = answer(server, '/free?seed=a%2Db', X_Forwarded_Proto='http', Host='a.herokuapp.com')
        assert (status, headers['location'], headers['set-cookie']) == (redirect, f'{origin}/free?seed=a%2Db', None)
        assert answer(server, '/', X_Forwarded_Proto='http', Host='dokku.example')[0] == own_domain
        assert answer(server, '/', X_Forwarded_Proto='https')[0] == 200
        assert answer(server, '/healthz', X_Forwarded_Proto='http')[0] == 200
        chain = {'X_Forwarded_For': '192.0.2.1, 192.0.2.2, 10.0.0.3', 'Fly_Client_IP': '192.0.2.9'}
        assert json.loads(server.get('/_test/inside', **chain)[2])['address'] == visitor


def test_elsewhere_only_a_proxy_on_loopback_is_believed(server):
    chain = {'X_Forwarded_For': '192.0.2.2, 10.0.0.3', 'Fly_Client_IP': '192.0.2.9', 'X_Real_IP': '192.0.2.9'}
    assert json.loads(server.get('/_test/inside', **chain)[2])['address'] == '10.0.0.3'


def test_a_page_on_plain_http_polls_first_unless_it_is_on_this_machine(server):
    def first_transport(**headers):
        return re.search(r"transports: \['(\w+)'", server.get('/rules', **headers)[2])[1]

    assert first_transport(Host='192.0.2.5:8080') == 'polling'
    assert first_transport(Host='a.example', X_Forwarded_Proto='https') == first_transport() == 'websocket'


@pytest.mark.parametrize('path', ['/favicon.ico', '/assets/old/icon.svg', '/_nicegui_ws/socket.io/?EIO=4', '/rules'])
def test_a_browser_that_leaves_before_its_answer_is_no_error_of_the_server(server, path):
    for _ in range(10):
        with socket.create_connection(('127.0.0.1', server.port), 30) as link:
            link.sendall(f'GET {path} HTTP/1.1\r\nHost: here\r\n\r\n'.encode())
    assert server.get('/rules')[0] == 200  # it waits behind those
    assert 'Traceback' not in server.log


def test_an_answer_that_stops_after_its_headers_is_ended_for_a_browser_that_left():
    heard, sent = [{'type': 'http.request'}, {'type': 'http.disconnect'}], []

    async def receive():
        return heard.pop(0)

    async def send(message):
        sent.append(message['type'])

    async def file(scope, receive, send):
        await send({'type': 'http.response.start'})
        while (await receive())['type'] != 'http.disconnect':
            pass

    run(AnswerDisconnected(file)({'type': 'http'}, receive, send))
    assert sent == ['http.response.start', 'http.response.body']


def test_a_file_hears_that_its_browser_left_only_once_the_send_under_way_is_done():
    heard, sent = [{'type': 'http.request'}, {'type': 'http.disconnect'}], []

    async def receive():
        return heard.pop(0)

    async def send(message):
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        sent.append(message.get('status'))

    async def file(scope, receive, send):
        sending = asyncio.create_task(send({'type': 'http.response.start', 'status': 200}))
        await asyncio.sleep(0)
        while (await receive())['type'] != 'http.disconnect':
            pass
        sending.cancel()

    run(AnswerDisconnected(file)({'type': 'http'}, receive, send))
    assert sent == [200, None]


def test_elsewhere_plain_http_is_served_and_only_a_visit_by_https_binds_the_browser(server):
    def visit(proto, host):
        status, headers, _ = answer(server, '/rules', X_Forwarded_Proto=proto, Host=host)
        return status, headers['strict-transport-security']

    assert visit('https', 'eightfold.example') == (200, 'max-age=34560000')
    assert visit('http', 'eightfold.example') == visit('https', 'localhost:8443') == (200, None)


@pytest.mark.parametrize('path', ['/', '/words/1', '/healthz', '/robots.txt', '/favicon.ico', '/nowhere'])
def test_head_answers_as_get_does(server, path):
    status, headers, body = answer(server, path, 'HEAD')
    expected = answer(server, path)
    assert (status, headers['content-type'], body) == (expected[0], expected[1]['content-type'], b'')


@pytest.mark.parametrize(
    'path',
    [
        '/assets/logo.png',
        '/assets/',
        '/assets/a/b/c/d',
        '/assets/a/..%2Fsettings.py',
        '/healthz/',
        '/healthzz',
        '/favicon.ico/x',
        '/robots.txt.bak',
        '/_nicegui/x',
        '/_nicegui_ws/x',
        f'/_nicegui/{nicegui.__version__}/static/none.js',
        f'/_nicegui/{nicegui.__version__}/components/none.js',
    ],
)
def test_a_missing_file_is_404_and_builds_no_page(server, path):
    status, headers, body = answer(server, path)
    assert (status, headers['set-cookie'], b'<html' in body) == (404, None, False)
    assert 'Traceback' not in server.log


def test_odd_requests_are_no_error_of_the_server(server):
    odd = [{'Host': '['}, {'X_Forwarded_Host': '"><'}, {'Cookie': '=;;\xe9=%'}, {'Accept_Encoding': ';q=,'}]
    assert all(answer(server, '/', X_Forwarded_Proto='https', **headers)[0] in {200, 400} for headers in odd)
    assert {answer(server, '/', method)[0] for method in ('POST', 'PUT', 'DELETE', 'OPTIONS')} == {405}
    assert answer(server, '/favicon.ico', Range='bytes=99999-')[0] == 416
    assert 'Traceback' not in server.log


def test_crawlers_may_preview_shared_links_and_list_only_the_pages_that_are_the_same_for_all(server):
    lines = server.get('/robots.txt')[2].splitlines()
    assert {'User-agent: *', 'Allow: /$', 'Allow: /free?', 'Allow: /party/', 'Disallow: /'} <= set(lines)
    assert 'Allow: /journey$' in lines
    marks = [server.get(path)[1]['x-robots-tag'] for path in ('/free?seed=a&vs=b', '/party/482915', '/', '/rules')]
    assert marks == ['noindex', 'noindex', None, None]


def may_crawl(robots, path):
    """As in RFC 9309: the longest rule that matches decides, and Allow wins a tie."""
    matching = [
        (len(rule), kind == 'Allow')
        for kind, rule in re.findall(r'^(Allow|Disallow): (.+)', robots, re.M)
        if re.match(re.escape(rule).replace(r'\*', '.*').replace(r'\$', '$'), path)
    ]
    return max(matching)[1]


def test_every_link_that_the_game_shares_may_be_previewed_and_is_not_listed(server):
    shared = [
        paths.daily('2026-12-25'),
        paths.words_daily('2026-12-25'),
        paths.free('classic', 'demo', 'code'),
        paths.party_invitation('482915', 'key'),
        paths.group_invitation('token'),
        paths.review('run'),
        paths.solver('board=0'),
        paths.solver(''),
    ]
    closed = [paths.ME, paths.device_link('token'), paths.admin_link('token'), paths.group('id'), paths.record('run')]
    robots = server.get('/robots.txt')[2]
    assert [path for path in [*shared, *closed] if may_crawl(robots, path)] == shared
    assert [path for path in shared if server.get(path)[1]['x-robots-tag'] != 'noindex'] == []


def test_a_visit_with_no_move_stores_nothing(tmp_path):
    with Server(tmp_path) as server:
        for path in ('/', '/free', '/free?seed=a', '/words', '/words/1', '/table', '/rules', '/solve'):
            assert server.get(path)[0] == 200
        with server.services.database.read() as connection:
            used = [
                name for name, table in schema.metadata.tables.items() if connection.execute(sa.select(table)).first()
            ]
            topics = connection.scalars(sa.select(news.c.topics)).all()
        assert set(used) <= {'settings', 'news'}
        assert topics in ([], [[GREETING]])  # the server's own, as it starts


def test_the_health_check_is_not_a_page(server):
    before = json.loads(server.get('/_test/inside')[2])['pages']
    status, headers, _ = server.get('/healthz')
    assert (status, headers['set-cookie']) == (200, None)
    assert json.loads(server.get('/_test/inside')[2])['pages'] <= before


def test_no_binding_is_polled(server):
    run = finish(server.services, server.services.runs.free('ada', 'classic'))
    for path in ('/', '/free', '/words/1', '/solve', '/table', f'/replay/{run.id}'):
        assert server.get(path)[0] == 200
    inside = json.loads(server.get('/_test/inside')[2])
    assert inside['bound'] > 0
    assert inside['polled'] == 0


@pytest.mark.parametrize(
    ('path', 'status', 'cause'),
    [
        ('/free?seed=daily:2026-12-25', 400, '1 to 32 letters'),
        ('/free?rules=chess', 400, 'classic, tessera'),
        ('/?day=2026-12-26', 404, 'not open'),
        ('/?day=soon', 400, 'not a date'),
        ('/table?day=2027-01-01', 404, 'no leaderboard'),
        ('/table?day=0001-01-01', 404, 'no leaderboard'),
        ('/words/0', 404, 'no level 0'),
        ('/words/%3Cscript%3E', 404, 'not a number'),
        ('/replay/%00', 404, 'find that game'),
        ('/replay/0123456789abcdef/record.json', 404, 'find that game'),
        ('/nowhere', 404, 'no page'),
    ],
)
def test_a_bad_address_names_its_cause(server, path, status, cause):
    answer = server.get(path)
    assert (answer[0], cause in answer[2]) == (status, True)
    assert 'Traceback' not in server.log


def test_the_seed_of_a_daily_and_its_later_pieces_stay_on_the_server(server):
    html = server.get('/')[2]
    assert re.findall(r'"data-shape":"([^"]+)"', html) == ['rect2x2', 'bar3-v', 'rect2x2']
    assert (html.count('"drawing"'), 'daily:2026' in html) == (3, False)


def test_a_cached_file_is_the_same_file(server):
    address = server.url + re.search(r'/assets/\w+/style.css', server.get('/rules')[2])[0]

    def fetch(**headers):
        with DIRECT.open(urllib.request.Request(address, headers=headers)) as response:
            return response.read()

    zipped, plain = [fetch(**{'Accept-Encoding': 'gzip'}) for _ in range(2)], [fetch() for _ in range(2)]
    assert {*map(gzip.decompress, zipped), *plain} == {plain[0]}
    assert brotli.decompress(fetch(**{'Accept-Encoding': 'gzip, br'})) == plain[0]
    assert fetch(**{'Accept-Encoding': 'br;q=0'}) == plain[0]
    address = address.replace('style.css', 'icon.svg')
    assert fetch(Range='bytes=3-6') == fetch()[3:7]


def test_the_manifest_and_its_icons(server):
    manifest = json.loads(server.get('/manifest.webmanifest')[2])
    assert [server.get(icon['src'])[1]['content-type'] for icon in manifest['icons']] == ['image/png'] * 2


def test_the_sound_of_a_clear_rises_with_the_chain():
    def crossings(name):
        with wave.open(io.BytesIO(wav(name))) as sound:
            samples = memoryview(sound.readframes(sound.getframerate() // 20)).cast('h')
        return sum(samples[at] < 0 <= samples[at + 1] for at in range(len(samples) - 1))

    pitches = [crossings(clear_sound(chain)) for chain in range(1, 9)]
    assert pitches == sorted(set(pitches))
    assert all(wav(name).startswith(b'RIFF') for name in SOUNDS)


def test_the_cookies_of_a_site_at_the_root_do_not_shadow_those_under_a_path(server):
    def player_cookie(headers):
        return next(one for one in headers.get_all('set-cookie') if 'HttpOnly' in one).partition(';')[0]

    ours, roots = (player_cookie(server.get('/rules')[1]) for _ in range(2))  # two sites with one secret
    # A browser sends the cookies with the longer path first.
    sent = f'{ours}; eightfold_theme=dark; eightfold_language=de; {roots}; eightfold_theme=light; eightfold_language=fr'
    _, headers, page = server.get('/rules', Cookie=sent, X_Forwarded_Prefix='/games')
    assert (player_cookie(headers), headers['content-language']) == (ours, 'de')
    assert 'data-theme="dark"' in page
