"""Players' names on a page. A computer player's is worded here, in the page's own language."""

import re
import unicodedata

from nicegui import html, ui

from engine.party.scene import Entrant
from ui.language import Translator, later
from ui.shell.names import shown_name

COMPUTER_NAMES = {
    # Translators: The names of the three computer players. Keep them short.
    'easy': later('Easy bot'),
    'medium': later('Medium bot'),
    'hard': later('Hard bot'),
}
LETTER_TENTHS = dict.fromkeys('MWЖШЩЮ', 11) | dict.fromkeys('mw@жшщю', 10) | dict.fromkeys('ijl', 4)
WIDEST_WHOLE_WORD = 9  # em. A wider one is easier to read in two halves than in one small line.


def name_of(t: Translator, entrant: Entrant) -> str:
    return t(COMPUTER_NAMES[str(entrant.who)]) if entrant.simulated else shown_name(t, entrant.name)


def name_label(t: Translator, entrant: Entrant) -> ui.element:
    """The styles shrink or wrap a long name by its `--width`. They never cut one: two may differ only at the end."""
    name = name_of(t, entrant)
    label: ui.element = html.bdi(name).props('translate=no')
    label.style['--width'] = f'{width_of(name):.1f}'
    label.style['--wrapped'] = f'{wrapped_width_of(name):.1f}'
    return label


def computer_note(t: Translator) -> ui.element:
    # Translators: A small tag beside the name of a computer player.
    note: ui.element = html.span(t('computer'))
    return note


def away_note(t: Translator) -> ui.element:
    # Translators: A small tag beside the name of a player who has closed the page, or left.
    note: ui.element = html.span(t('away'))
    return note


def width_of(name: str) -> float:
    """Roughly, in em, in a bold font.

    >>> width_of('Wren'), width_of('さくら')
    (2.9, 3.6)
    """

    def tenths(letter: str) -> int:
        if unicodedata.category(letter) in {'Mn', 'Cf'}:
            return 0
        if unicodedata.east_asian_width(letter) in {'W', 'F'}:
            return 12
        if letter in LETTER_TENTHS:
            return LETTER_TENTHS[letter]
        return 8 if letter.isupper() else 7 if unicodedata.name(letter, '').startswith('CYRILLIC') else 6

    return sum(map(tenths, name)) / 10


def wrapped_width_of(name: str) -> float:
    """Its width on two lines.

    >>> [wrapped_width_of(name) for name in ('Sara Al-Rashid', 'Salamander', 'さくら' * 4)]
    [5.0, 6.4, 8.4]
    """
    if breaks := [match.end() for match in re.finditer(r' |-(?=[^\W\d])', name)]:
        return min(max(width_of(name[:at].rstrip()), width_of(name[at:])) for at in breaks)
    width = width_of(name)
    return width if width <= WIDEST_WHOLE_WORD else round(width / 2 + 1.2, 1)
