"""A party's code, as people type and paste it."""

import pytest

from engine.errors import NotFoundError
from engine.party.service import read_code
from engine.refusals import Refusal


@pytest.mark.parametrize(
    'typed',
    [
        '4 8 2 9 1 5',
        '482\N{EN DASH}915',
        '482\N{NO-BREAK SPACE}915.',
        '４８２ー９１５',
        '४८२ ९१५',
        '\N{RIGHT-TO-LEFT MARK}٤٨٢\N{RIGHT-TO-LEFT MARK} ٩١٥',
        'Code: 482 915, at 7 tonight',
        '192.168.1.20:8080/party/482915/',
        'https://example.org/party/482915?key=123456abcdef',
        '(https://example.org/party/482915/screen)',
        'Race me at Eightfold: http://10.0.0.2:8080/party/482915',
    ],
)
def test_the_code_is_found(typed):
    assert read_code(typed) == '482915'


@pytest.mark.parametrize('typed', ['', '48291', '4829157', '/party/4829157', '482915 or 482916', '48x2915', '²²²²²²'])
def test_anything_but_one_code_is_refused(typed):
    with pytest.raises(NotFoundError) as refused:
        read_code(typed)
    assert refused.value.reason is Refusal.BAD_PARTY_CODE
