"""The visitor's territory, and its first day of the week."""

from calendar import MONDAY, SATURDAY, SUNDAY

import pytest
from babel import Locale

from ui.language.territory import first_weekday, territory_of


@pytest.mark.parametrize(
    ('header', 'page', 'weekday'),
    [
        ('ja-JP', 'ja', SUNDAY),
        ('ja-JP,ja;q=0.9', 'de', SUNDAY),
        ('de-DE', 'ja', MONDAY),
        ('ja,en-GB;q=0.9', 'ja', SUNDAY),
        ('de,en-US;q=0.7,en;q=0.3', 'de', MONDAY),
        ('en-GB;q=0.5,en-us', 'en', SUNDAY),
        ('en-US;q=0,en', 'en', MONDAY),
        ('es-419', 'es', MONDAY),
        ('de-u-ca-gregory', 'de', MONDAY),
        ('ar-EG', 'en', SATURDAY),
        ('', 'pt-BR', SUNDAY),
        ('*', 'ja', SUNDAY),
        ('zz-,;;,-', 'en', MONDAY),
    ],
)
def test_the_week_starts_as_in_the_visitors_territory(header, page, weekday):
    assert first_weekday(territory_of(header, page)) == weekday


@pytest.mark.parametrize(
    'tag', ['en-US', 'en-AU', 'en-IN', 'es-MX', 'es-AR', 'pt-PT', 'fr-CA', 'ar-SA', 'ar-AE', 'ar-DZ']
)
def test_the_first_days_are_those_of_cldr(tag):
    assert first_weekday(territory_of(tag, 'en')) == Locale.parse(tag, sep='-').first_week_day
