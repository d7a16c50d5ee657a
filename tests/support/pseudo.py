"""Two made-up languages that bracket and lengthen each catalogued message, so that any other text stands out.

A server has them if it is started with `PSEUDO_LANGUAGES='1'`, and the pages of `tests/pages` always do.
Either way, `?lang=en-XA` chooses the first, and `?lang=ar-XB` the one that runs from right to left.
"""

import re
from functools import cache
from gettext import NullTranslations

from babel import Locale

from ui.language import Translator, update
from ui.language.catalogues import FOLDER, Languages

PSEUDO, PSEUDO_RTL = 'en-XA', 'ar-XB'
LONGER = 0.4  # German and Russian run about this much longer than English
_BRACKETED = re.compile('⟦[^⟦⟧]*⟧')
_OPEN, _CLOSE = '\N{INVISIBLE TIMES}', '\N{INVISIBLE PLUS}'  # around each text that fills a placeholder
_FIELD = re.compile(f'{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}')


def bracket(text):
    """The padding comes in short words, so that a line can wrap as a real one would."""
    padding = ' '.join(re.findall('.{1,6}', '~' * round(len(text) * LONGER)))
    return f'⟦{text}{padding}⟧'


def bypassed(text):
    """The words that came through no translator. What fills a message's placeholder counts as part of the message."""
    while _BRACKETED.search(text):
        text = _BRACKETED.sub(' ', text)
    return re.findall(r'[^\W\d_]{2,}', text)


def fields_of(text):
    """The texts that fill the placeholders of its messages, the innermost first."""
    while fields := _FIELD.findall(text):
        yield from fields
        text = _FIELD.sub(' ', text)


@cache
def _catalogued():
    return {(message.context, message.id) for message in update.extract() if message.id}


class PseudoCatalogue(NullTranslations):
    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return bracket(message) if (context, message) in _catalogued() else message

    def ngettext(self, one, other, count):
        form = one if count == 1 else other
        return bracket(form) if (None, (one, other)) in _catalogued() else form


class PseudoTranslator(Translator):
    """It also brackets the words that Babel supplies."""

    def __init__(self, tag):
        super().__init__(tag, PseudoCatalogue())
        self.locale = Locale('en')
        self.direction = 'rtl' if tag == PSEUDO_RTL else 'ltr'

    def _fill(self, pattern, fields):
        marked = {name: f'{_OPEN}{value}{_CLOSE}' for name, value in fields.items() if isinstance(value, str)}
        return super()._fill(pattern, fields | marked)

    def _date(self, day, skeleton):
        return bracket(super()._date(day, skeleton))

    def weekday(self, day, *, short=False):
        return f'⟦{super().weekday(day, short=short)}⟧'

    def duration(self, time):
        return bracket(super().duration(time))

    def join(self, items, *, either=False):
        return (' ⟦or⟧ ' if either else ' ⟦and⟧ ').join(items)


class WithPseudoLanguages(Languages):
    def __init__(self):
        super().__init__(FOLDER)
        self.tags += (PSEUDO, PSEUDO_RTL)

    def name(self, tag):
        return f'⟦{tag}⟧' if tag in {PSEUDO, PSEUDO_RTL} else super().name(tag)

    def _read(self, tag):
        if tag not in {PSEUDO, PSEUDO_RTL}:
            return super()._read(tag)
        _catalogued()  # here, off the event loop
        return PseudoTranslator(tag)
