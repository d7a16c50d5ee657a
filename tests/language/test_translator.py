"""Numbers, dates and placeholders in each kind of language."""

from datetime import date, timedelta
from gettext import NullTranslations

import pytest
from babel import numbers

from ui.language import ENGLISH, Translator

DAY = date(2026, 9, 25)


def bare(tag):
    return Translator(tag, NullTranslations())


def test_english_dates_put_the_day_first():
    t = ENGLISH
    written = [t.day(DAY), t.short_day(DAY), t.short_day(DAY, weekday=True), t.month(DAY)]
    assert written == ['25 Sep 2026', '25 Sep', 'Fri 25 Sep', 'September 2026']
    assert [t.weekday(DAY), t.weekday(DAY, short=True), t.weekday_initial(DAY)] == ['Friday', 'Fri', 'F']


@pytest.mark.parametrize(
    ('tag', 'expected'),
    [
        ('en', '12,345 1.5 25 Sep 2026 012345'),
        ('de', '12.345 1,5 25. Sept. 2026 012345'),
        ('ja', '12,345 1.5 2026年9月25日 012345'),
        ('ar', '12,345 1.5 25 سبتمبر 2026 012345'),
    ],
)
def test_fields_follow_the_language_and_keep_latin_digits(tag, expected):
    assert bare(tag)('{a} {b} {day} {code}', a=12345, b=1.5, day=DAY, code='012345') == expected


@pytest.mark.parametrize('tag', ['en', 'es', 'pt-BR', 'fr', 'de', 'id', 'ru', 'ja', 'ar', 'hi'])
def test_the_quick_way_to_write_a_number_agrees_with_babel(tag):
    t = bare(tag)
    for value in (0, 999, 1000, 123_456_789, -1234):
        assert t.number(value) == numbers.format_decimal(value, locale=t.locale)


def test_shares_decimals_lists_and_durations():
    t, german = ENGLISH, bare('de')
    assert (t.percent(0.256), german.percent(0.256)) == ('26%', '26\N{NO-BREAK SPACE}%')
    assert (german.number(2, decimals=1), t.number(1234.6, decimals=0)) == ('2,0', '1,235')
    assert (t.join('abc'), t.join('ab', either=True), german.join('abc')) == ('a, b and c', 'a or b', 'a, b und c')
    assert [t.duration(timedelta(seconds=seconds)) for seconds in (61, 3599)] == ['2 min', '1 hr 0 min']


def test_ordinals_and_plurals():
    places = [ENGLISH.ordinal(place) for place in (1, 2, 3, 4, 11, 12, 21, 113, 1002)]
    assert places == ['1st', '2nd', '3rd', '4th', '11th', '12th', '21st', '113th', '1,002nd']
    counts = [ENGLISH.plural('{count} point', '{count} points', count) for count in (0, 1, 2000)]
    assert counts == ['0 points', '1 point', '2,000 points']


def test_japanese_sentences_take_no_space():
    assert (ENGLISH.sentences('One.', '', None, 'Two.'), bare('ja').sentences('一。', '二。')) == (
        'One. Two.',
        '一。二。',
    )


def test_a_name_is_isolated_where_directions_meet():
    assert (ENGLISH.name('Zoë'), ENGLISH.name('ليلى')) == ('Zoë', '\u2068ليلى\u2069')
    assert (bare('ar').direction, bare('ar').name('Zoë')) == ('rtl', '\u2068Zoë\u2069')


def test_a_placeholder_reaches_no_attribute_and_a_field_stays_text():
    assert ENGLISH('{a.__class__} {a[0]} {a!r} {a}', a='{b}', b='no') == '{a.__class__} {a[0]} {a!r} {b}'
