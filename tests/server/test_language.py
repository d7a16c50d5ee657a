"""A request's language, from a real server."""

import http.client
import json
import re
from contextlib import closing

import pytest

from tests.support.hosts.server import Server
from tests.support.pseudo import PSEUDO, PSEUDO_RTL, bypassed

KEPT = f'eightfold_language={PSEUDO_RTL}'


@pytest.fixture(scope='module')
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('language'), PSEUDO_LANGUAGES='1') as running:
        yield running


def kept(headers):
    return [cookie.partition(';')[0] for cookie in headers.get_all('set-cookie', []) if 'language' in cookie]


@pytest.mark.parametrize(
    ('path', 'headers', 'tag', 'cookies'),
    [
        ('/rules', {}, 'en', []),
        ('/rules', {'Accept_Language': f'xx, {PSEUDO_RTL};q=0.5, en;q=0.4'}, PSEUDO_RTL, []),
        ('/rules', {'Accept_Language': 'en', 'Cookie': KEPT}, PSEUDO_RTL, [KEPT]),
        ('/rules', {'Accept_Language': PSEUDO, 'Cookie': 'eightfold_language=%00'}, PSEUDO, []),
        ('/rules?lang=en', {'Accept_Language': PSEUDO, 'Cookie': KEPT}, 'en', ['eightfold_language=en']),
        ('/rules?lang=%22%3E%00', {'Accept_Language': PSEUDO, 'Cookie': KEPT}, 'en', []),
        ('/nowhere?lang=AR-xb', {}, PSEUDO_RTL, [KEPT]),
    ],
)
def test_the_first_html_has_the_language_and_a_choice_is_kept(server, path, headers, tag, cookies):
    _, answer, html = server.get(path, **headers)
    assert f'<html lang="{tag}" dir="{"rtl" if tag == PSEUDO_RTL else "ltr"}">' in html
    assert (answer['content-language'], kept(answer)) == (tag, cookies)
    assert 'Accept-Language, Cookie' in answer['vary']


def test_a_redirect_keeps_the_choice(server):
    with closing(http.client.HTTPConnection('127.0.0.1', server.port, timeout=30)) as connection:
        connection.request('GET', f'/free?lang={PSEUDO_RTL}')
        answer = connection.getresponse()
        assert (answer.status, kept(answer.headers)) == (307, [KEPT])


def test_the_manifest_is_translated_and_chooses_nothing(server):
    _, headers, body = server.get(f'/manifest.webmanifest?lang={PSEUDO_RTL}')
    manifest = json.loads(body)
    assert (manifest['lang'], manifest['dir'], bypassed(manifest['description'])) == (PSEUDO_RTL, 'rtl', [])
    assert kept(headers) == []


def test_a_page_that_fails_says_so_in_the_players_language(server):
    status, _, html = server.get(f'/_test/broken?lang={PSEUDO_RTL}')
    assert (status, 'dir="rtl"' in html, 'secret' in html) == (500, True, False)
    assert bypassed(re.sub('<[^>]*>', ' ', html)) == ['Eightfold']
    assert 'a secret of the server' in server.log


def test_niceguis_own_notices_are_translated(server):
    html = server.get(f'/rules?lang={PSEUDO}')[2]
    notices = ' '.join(re.findall('<span>(.*)</span>', html[html.index('<div id="popup"') :]))
    assert (notices.count('⟦'), bypassed(notices)) == (4, [])
    assert ('This page needs JavaScript' in html, '/static/lang/' in html) == (False, False)
