"""Names in the daily table."""

import unicodedata

import regex

from engine.refusals import Refusal
from engine.service.errors import RefusedError

MAX_NAME = 20
MAX_TYPED = 400
MAX_CODE_POINTS = 12  # in one visible character: enough for any emoji, too few for a tower of accents

# Joiners and tags are invisible too, but Persian, Indic scripts and emoji need them.
_FORBIDDEN = regex.compile(r'[[\p{C}\p{Zl}\p{Zp}]--[\u200c\u200d\U000e0020-\U000e007f]]', regex.V1)
_VISIBLE = regex.compile(r'[[\p{L}\p{N}\p{P}\p{S}]--[\p{Default_Ignorable_Code_Point}\u2800]]', regex.V1)


def clean_name(typed: str) -> str:
    """A name trimmed, with single spaces, in Unicode NFC. Raises `RefusedError` with what to change.

    >>> clean_name('  Zoe\\u0308   K ')
    'Zoë K'
    """
    too_long = RefusedError(Refusal.NAME_TOO_LONG, limit=MAX_NAME)
    if len(typed) > MAX_TYPED:
        raise too_long
    name = regex.sub(r'\p{Zs}+', ' ', unicodedata.normalize('NFC', typed.strip()))
    if forbidden := _FORBIDDEN.search(name):
        raise RefusedError(Refusal.NAME_HAS_CONTROL, character=f'U+{ord(forbidden[0]):04X}')
    if not _VISIBLE.search(name):
        raise RefusedError(Refusal.NAME_EMPTY)
    characters = regex.findall(r'\X', name)
    if len(characters) > MAX_NAME:
        raise too_long
    if any(len(character) > MAX_CODE_POINTS for character in characters):
        raise RefusedError(Refusal.NAME_HAS_TOO_MANY_MARKS)
    return name
