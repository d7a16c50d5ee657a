"""Players' names on a page. A computer player's is worded here, in the page's own language."""

import unicodedata

from nicegui import html, ui

from engine.party.scene import Entrant
from ui.language import Translator, later

COMPUTER_NAMES = {
    # Translators: The names of the three computer players. Keep them short.
    'easy': later('Easy bot'),
    'medium': later('Medium bot'),
    'hard': later('Hard bot'),
}


def name_of(t: Translator, entrant: Entrant) -> str:
    return t(COMPUTER_NAMES[str(entrant.who)]) if entrant.simulated else entrant.name


def name_label(t: Translator, entrant: Entrant) -> ui.element:
    """The styles shrink or wrap a long name by its `--width`. They never cut one: two may differ only at the end."""
    name = name_of(t, entrant)
    label: ui.element = html.bdi(name).props('translate=no')
    label.style['--width'] = f'{width_of(name):.1f}'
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
    (2.8, 3.6)
    """

    def tenths(letter: str) -> int:
        if unicodedata.east_asian_width(letter) in {'W', 'F'}:
            return 12
        return 10 if letter in 'MWmw@' else 8 if letter.isupper() else 6

    return sum(map(tenths, name)) / 10
