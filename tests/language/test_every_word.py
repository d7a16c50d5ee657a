"""No page has a word that bypassed the catalogues. What needs a browser is in tests/site/browser/test_every_page.py."""

import re

import httpx2
import pytest
from nicegui import Client, core

from engine.errors import StoreError
from tests.support.places import PLACES
from tests.support.pseudo import PSEUDO, PseudoTranslator
from tests.support.simulated import element, until
from tests.support.wording import STYLES, markup_of, untranslated, words_in_styles
from ui import paths
from ui.server import limits
from ui.server.http.admission import Admission, request_queue
from ui.server.runtime.memory import Budget
from ui.shell import frame

t = PseudoTranslator(PSEUDO)


async def english_at(user, path, test_id):
    user.http_client.headers['accept-language'] = PSEUDO
    if test_id == 'problem':  # `User` opens only what has status 200
        answer = await user.http_client.get(path)
        user.client = Client.instances[re.search("'client_id': '([^']+)'", answer.text)[1]]
    else:
        await user.open(path)
    await until(lambda: element(user, test_id))
    return untranslated(markup_of(user.client))


def test_every_page_and_ending_is_worded_by_the_catalogues(simulate, services):
    found = {}

    async def scenario(user):
        for place in PLACES:
            user.http_client.headers['test-player'] = player = place.__name__
            found[player] = await english_at(user, *place(services, player))

    simulate(scenario)
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_so_is_the_page_of_a_store_that_fails(simulate, services, monkeypatch, caplog):
    def fail(_player):
        raise StoreError('down')

    async def scenario(user):
        assert await english_at(user, paths.HOME, 'problem') == []
        assert user.client.status_code == 503

    monkeypatch.setattr(services.runs, 'current_daily', fail)
    with caplog.at_level('CRITICAL', 'ui.server.runtime.threads'):  # it rightly logs an error
        simulate(scenario)


@pytest.mark.parametrize(('limit', 'status'), [(None, 503), ('PAGES_PER_PLAYER', 429), ('WAITING_REQUESTS', 503)])
def test_so_are_the_pages_of_a_busy_server(simulate, monkeypatch, limit, status):
    async def full_server(scope, receive, send):
        state = {'t': t, 'device': 'ada', 'player': 'ada', 'returning': True}
        await Admission(core.app, request_queue(), Budget(0), max_pages=0)(scope | {'state': state}, receive, send)

    async def scenario(_user):
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(full_server), base_url='http://test') as client:
            answer = await client.get(paths.HOME)
        assert (answer.status_code, '⟦' in answer.text, untranslated(answer.text)) == (status, True, [])

    if limit:
        monkeypatch.setattr(limits, limit, 0)
    simulate(scenario)


def test_the_styles_hold_no_words():
    assert words_in_styles(STYLES) == []
    assert words_in_styles('a { align-content: end; content: "+" } b::after { content: "·" "No; room" }') == [
        'No; room'
    ]


def test_a_label_that_no_catalogue_has_is_found(simulate, monkeypatch):
    async def scenario(user):
        assert await english_at(user, paths.PARTIES, 'create') == ['Forgotten']

    monkeypatch.setitem(frame.TABS, paths.FREE, 'Forgotten')
    simulate(scenario)


@pytest.mark.parametrize(
    'markup',
    [
        '<title>Oops · Eightfold</title>',
        '<meta name="description" content="Oops">',
        f'<p hidden>{t("Close")} Oops</p>',
        f'<p>{t("{rules} rules", rules="Oops")}</p>',
        '<b lang="en">cat</b><p data-testid="voice">cat Oops</p>',
        '<p><b lang="en">cat</b><br>Oops</p>',
        *(
            f'<i {name}="Oops"></i>'
            for name in ('aria-label', 'title', 'alt', 'placeholder', 'data-story', 'data-words')
        ),
    ],
)
def test_a_word_is_found_wherever_it_is(markup):
    assert ['Oops' in text for text in untranslated(markup)] == [True]
