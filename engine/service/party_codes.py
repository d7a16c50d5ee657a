"""A party's code: making one, reading one as people pass it on, and the key that goes with it."""

import re
import secrets
import unicodedata
from hashlib import sha256

from engine.party.party import Party
from engine.refusals import Refusal
from engine.service.errors import NotFoundError
from engine.service.names import MAX_TYPED

UNLUCKY = re.compile('69|88|420|666|911')  # numbers that a room would read something into
GROUPED_DIGITS = re.compile(r'\d(?:[\s.\-\u2010-\u2015\u2212\u30fc\uff0d]*\d)*')  # with spaces, stops or any dashes


def new_code() -> str:
    """Six digits: they spell nothing, can be read aloud in any language, and bring up a phone's number pad."""
    while UNLUCKY.search(code := str(100_000 + secrets.randbelow(900_000))):
        pass
    return code


def read_code(typed: str) -> str:
    """A code as people pass it on: in the digits of any script, in groups, in a sentence, or in a link.

    >>> read_code(' 482-915'), read_code('٤٨٢ ٩١٥'), read_code('Join me: http://10.0.0.2:8080/party/482915.')
    ('482915', '482915', '482915')
    """
    text = ''.join(str(unicodedata.decimal(one, one)) for one in typed[:MAX_TYPED] if unicodedata.category(one) != 'Cf')
    if in_links := re.findall(r'/(\d{6})(?!\d)', text):
        return str(in_links[-1])
    numbers = {re.sub(r'\D', '', number) for number in GROUPED_DIGITS.findall(text)}
    codes = [number for number in numbers if len(number) == 6]
    if len(codes) != 1:
        raise NotFoundError(Refusal.BAD_PARTY_CODE)
    return codes[0]


def invitation_key(party: Party) -> str:
    """For the party's QR code. It is too long to guess, so whoever has it is let past the limit on wrong codes."""
    founder = party.seats[0].player  # a random id that no guest is shown
    return sha256(f'{party.code}/{party.opened}/{founder}'.encode()).hexdigest()[:12]
