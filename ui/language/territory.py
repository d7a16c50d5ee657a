"""A visitor's territory, which decides the first day of the week."""

import re
from calendar import FRIDAY, MONDAY, SATURDAY, SUNDAY

from babel.core import get_global

from ui.language.matching import language_of, wanted_tags

_TERRITORY = re.compile(r'[a-z]+(?:-[a-z]{4})?-([a-z]{2})\b')  # after the language, and perhaps a script

# From CLDR. Babel has this only inside each locale's data, which it would keep in memory for every territory asked for.
FIRST_WEEKDAYS = {
    territory: weekday
    for weekday, territories in [
        (FRIDAY, 'MV'),
        (SATURDAY, 'AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY'),
        (SUNDAY, 'AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN IS JM JP KE KH KR LA MH MM MO MT MX'),
        (SUNDAY, 'MZ NI NP PA PE PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW'),
    ]
    for territory in territories.split()
}


def territory_of(header: str, page_tag: str) -> str:
    """The territory of the first language in an `Accept-Language` header, or without one, of the page's language.

    A later language says nothing: browsers everywhere add `en-US`.

    >>> [territory_of(header, 'en') for header in ('ja-JP', 'de,en-US;q=0.7', 'es,es-MX;q=0.9', 'zh-Hant-TW', '')]
    ['JP', 'DE', 'MX', 'TW', 'GB']
    """
    tags = [tag for tag, weight in wanted_tags(header) if weight and tag != '*'] or [page_tag]
    language = language_of(tags[0])
    named = (_territory_in(tag) for tag in tags if language_of(tag) == language)
    likely = 'en-GB' if language == 'en' else get_global('likely_subtags').get(language, '')  # our English is British
    return next(filter(None, named), _territory_in(likely))


def first_weekday(territory: str) -> int:
    return FIRST_WEEKDAYS.get(territory, MONDAY)


def _territory_in(tag: str) -> str:
    found = _TERRITORY.match(tag.lower().replace('_', '-'))
    return found[1].upper() if found else ''
