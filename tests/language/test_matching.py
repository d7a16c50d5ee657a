"""Which language a browser gets."""

import pytest

from ui.language.matching import accepted, closest

TAGS = ('en', 'ar', 'de', 'es', 'pt-BR')


@pytest.mark.parametrize(
    ('header', 'tag'),
    [
        ('es-MX,es;q=0.9,en;q=0.8', 'es'),
        ('de-AT', 'de'),
        ('pt-PT', 'pt-BR'),
        ('EN-gb, de', 'en'),
        ('en;q=0.5, ar ; Q=0.8', 'ar'),
        ('it, de;q=0.1', 'de'),
        ('de;q=0, es;q=0.001', 'es'),
        ('de;q=0', None),
        ('*', 'en'),
        ('it, *;q=0.5, de;q=0.1', 'en'),
        ('en;q=0, *', 'ar'),
        ('de;q=nan, es;q=7, ar;q=', None),
        ('', None),
        (';;,,=', None),
        ('it,' * 1000 + 'de', None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_accept_language(header, tag):
    assert accepted(header, TAGS) == tag


@pytest.mark.parametrize('wanted', ['', 'xx', 'de-', '../de', 'de\n', 'de,es', '"><b>', '*', 'de-' + 'a' * 9])
def test_an_unknown_or_malformed_tag_matches_nothing(wanted):
    assert closest(wanted, TAGS) is None


def test_the_same_region_wins_and_then_the_plain_language():
    tags = ('en', 'pt-BR', 'pt')
    assert [closest(wanted, tags) for wanted in ('pt-br', 'pt', 'pt-AO')] == ['pt-BR', 'pt', 'pt']
