"""Messages, numbers and dates in one language."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from datetime import time as dt_time
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import TYPE_CHECKING

from babel import Locale, dates, lists, numbers, units
from starlette.requests import Request

if TYPE_CHECKING:
    from nicegui import Client

Field = str | int | float | date

# Not `str.format`, which would let a catalogue reach a field's attributes.
PLACEHOLDER = re.compile(r'\{(\w+)\}')

# By CLDR skeleton. CLDR's English puts the month first, and its British English writes "Sept".
ENGLISH_DATES = {'yMMMd': 'd MMM y', 'MMMd': 'd MMM', 'MMMEd': 'EEE d MMM', 'yMMMM': 'MMMM y'}
WRITTEN_WITHOUT_SPACES = {'ja', 'zh'}
RIGHT_TO_LEFT = {'R', 'AL', 'AN', 'RLE', 'RLI', 'RLO'}  # Unicode's bidirectional classes


class Translator:
    """One language. It is always named `t` (or `_t`), which is how Babel finds the messages.

    A message is a literal: a whole sentence or label, with `{named}` placeholders. A field that is a number or a date
    is written as the language writes it, so pass a year or a code as a string.
    """

    def __init__(self, tag: str, catalogue: NullTranslations) -> None:
        self.tag = tag
        self._catalogue = catalogue

    def __call__(self, message: str, /, **fields: Field) -> str:
        return self._fill(self._catalogue.gettext(message), fields)

    def plural(self, one: str, other: str, /, count: int, **fields: Field) -> str:
        """The form that goes with `count`, which is also the field `{count}`."""
        return self._fill(self._catalogue.ngettext(one, other, count), {'count': count, **fields})

    def within(self, context: str, message: str, /, **fields: Field) -> str:
        """For English that means two things, such as "Review" the button and "Review" the heading."""
        return self._fill(self._catalogue.pgettext(context, message), fields)

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.tag, sep='-')

    @cached_property
    def direction(self) -> str:
        """`ltr` or `rtl`."""
        return self.locale.text_direction

    def number(self, value: float, *, decimals: int | None = None) -> str:
        """In Latin digits, with up to three decimals, or exactly `decimals`."""
        if decimals is not None:
            return numbers.format_decimal(value, '#,##0.' + '0' * decimals if decimals else '#,##0', self.locale)
        if isinstance(value, int) and value >= 0 and self._thousands_separator:
            return f'{value:,}'.replace(',', self._thousands_separator)  # each move writes scores, and Babel is slower
        return numbers.format_decimal(value, locale=self.locale)

    def percent(self, share: float) -> str:
        """0.25 is "25%"."""
        return numbers.format_percent(share, locale=self.locale)

    def ordinal(self, number: int) -> str:
        match self.locale.ordinal_form(number):
            case 'one':
                # Translators: A place in a ranking. Each context is one of CLDR's ordinal categories.
                # Where your language lacks a category, repeat the form of "ordinal: other".
                return self.within('ordinal: one', '{number}st', number=number)
            case 'two':
                return self.within('ordinal: two', '{number}nd', number=number)
            case 'few':
                return self.within('ordinal: few', '{number}rd', number=number)
            case 'many':
                return self.within('ordinal: many', '{number}th', number=number)
            case _:
                return self.within('ordinal: other', '{number}th', number=number)

    def day(self, day: date) -> str:
        """As in "25 Dec 2026"."""
        return self._date(day, 'yMMMd')

    def short_day(self, day: date, *, weekday: bool = False) -> str:
        """As in "25 Dec", or "Fri 25 Dec"."""
        return self._date(day, 'MMMEd' if weekday else 'MMMd')

    def month(self, day: date) -> str:
        """As in "December 2026"."""
        return self._date(day, 'yMMMM')

    def weekday(self, day: date, *, short: bool = False) -> str:
        """As in "Friday", or "Fri"."""
        return self.locale.days['stand-alone']['abbreviated' if short else 'wide'][day.weekday()]  # type: ignore[no-any-return]

    def weekday_initial(self, day: date) -> str:
        """As in "F", for the head of a calendar."""
        return self.locale.days['stand-alone']['narrow'][day.weekday()]  # type: ignore[no-any-return]

    def clock(self, moment: dt_time) -> str:
        """As in "16:00", or where the language has it so, "4:00 pm"."""
        return dates.format_time(moment, 'short', locale='en_GB' if self.tag == 'en' else self.locale)

    def duration(self, time: timedelta) -> str:
        """As in "3 hr 5 min", rounded up to a minute."""
        hours, minutes = divmod(math.ceil(time.total_seconds() / 60), 60)
        parts = [units.format_unit(hours, 'duration-hour', 'short', locale=self.locale)] if hours else []
        parts.append(units.format_unit(minutes, 'duration-minute', 'short', locale=self.locale))
        return ' '.join(parts)

    def join(self, items: Iterable[str], *, either: bool = False) -> str:
        """As in "a, b and c", or with `either`, "a, b or c"."""
        return lists.format_list(
            list(items), 'or' if either else 'standard', 'en_GB' if self.tag == 'en' else self.locale
        )

    def sentences(self, *parts: str | None) -> str:
        """Whole sentences in a row, without the empty ones."""
        return ('' if self.locale.language in WRITTEN_WITHOUT_SPACES else ' ').join(filter(None, parts))

    def name(self, text: str) -> str:
        """A player's name or a code, isolated if its direction could reorder the sentence around it."""
        if self.direction == 'rtl' or not RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
            return f'\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}'
        return text

    @cached_property
    def _thousands_separator(self) -> str | None:
        """None in a language that does not group digits by three."""
        in_threes = self.locale.decimal_formats[None].grouping == (3, 3)
        return numbers.get_group_symbol(self.locale) if in_threes else None

    def _date(self, day: date, skeleton: str) -> str:
        pattern = ENGLISH_DATES[skeleton] if self.tag == 'en' else self.locale.datetime_skeletons[skeleton]
        return _format_date(day, pattern, self.locale)

    def _fill(self, pattern: str, fields: dict[str, Field]) -> str:
        if '{' not in pattern:
            return pattern
        parts = list(_split(pattern))
        for index in range(1, len(parts), 2):
            value = fields[parts[index]]
            if not isinstance(value, str):
                value = self.day(value) if isinstance(value, date) else self.number(value)
            parts[index] = value
        return ''.join(parts)


ENGLISH = Translator('en', NullTranslations())


def later(message: str) -> str:
    """Mark a message for the catalogues where there is no translator yet. Word it with `t(message)`."""
    return message


def later_plural(one: str, other: str) -> tuple[str, str]:
    """As `later`. Word it with `t.plural(*forms, count=count)`."""
    return one, other


def translator_of(visit: 'Client | Request') -> Translator:
    """The language of a page or a request. English if no middleware chose one."""
    request = visit if isinstance(visit, Request) else visit.request
    t: Translator = getattr(request.state, 't', ENGLISH)
    return t


@lru_cache(maxsize=4096)
def _format_date(day: date, pattern: str, locale: Locale) -> str:
    """Babel is slow at this, and a chart or a calendar names the same few dozen days for every player."""
    return dates.format_date(day, pattern, locale=locale)


@lru_cache(maxsize=16_384)
def _split(pattern: str) -> tuple[str, ...]:
    """Text and placeholders' names, in turn."""
    return tuple(PLACEHOLDER.split(pattern))
