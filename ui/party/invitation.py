"""What a guest needs to come in: the QR code, the link and the code."""

from nicegui import html

from engine.party.party import Party
from engine.service.party_codes import invitation_key
from ui import paths
from ui.language import Translator, later
from ui.paths import Links
from ui.shell.widgets import qr_code

# Translators: Keep --lan as it is.
ONLY_THIS_MACHINE = later('Only this computer can open this link. To let phones join, start Eightfold with --lan.')


def party_qr_code(t: Translator, links: Links, party: Party) -> None:
    address = links.public(paths.party_invitation(party.code, invitation_key(party)))
    qr_code(address, t('QR code for joining this party')).classes('party-qr').props('data-testid=qr')


def big_code(code: str) -> None:
    """In two groups, as it is read aloud."""
    with html.p().classes('party-code').props('data-testid=party-code translate=no'):
        html.span(code[:3])
        html.span(code[3:])


def where_to_type(links: Links) -> str:
    return links.public(paths.PARTIES).partition('://')[2]
