"""What a guest needs to come in: the QR code, the link and the code."""

from functools import lru_cache

import segno
from nicegui import ui

from ui.shell.widgets import box, text

ONLY_THIS_MACHINE = 'Only this computer can open this link. Start the server with --lan to let phones in.'


def party_link(origin: str, code: str) -> str:
    return f'{origin}/party/{code}'


def is_local(origin: str) -> bool:
    return origin.partition('://')[2].startswith(('localhost', '127.', '[::1]'))


def qr_code(address: str) -> None:
    picture = ui.element('img').classes('party-qr').props('alt="QR code of the party’s link" data-testid=qr')
    picture.props['src'] = _qr_source(address)


def big_code(code: str) -> None:
    """In two groups, as it is read aloud."""
    with box('party-code', 'p').props('data-testid=party-code translate=no'):
        text(code[:3], tag='span')
        text(code[3:], tag='span')


def where_to_type(origin: str) -> str:
    return f'{origin.partition("://")[2]}/party'


@lru_cache(maxsize=64)
def _qr_source(address: str) -> str:
    """Making one takes milliseconds, and every phone in a party shows the same."""
    return segno.make_qr(address[:500]).svg_data_uri(light='#fff', border=3, omitsize=True)
