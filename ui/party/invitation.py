"""What a guest needs to come in: the QR code, the link and the code."""

from nicegui import html

from engine.party.party import Party
from engine.service.parties import invitation_key
from ui import paths
from ui.paths import Links
from ui.shell.widgets import qr_code

ONLY_THIS_MACHINE = 'Only this computer can open this link. Start the server with --lan to let phones in.'


def party_qr_code(links: Links, party: Party) -> None:
    address = links.public(paths.party_invitation(party.code, invitation_key(party)))
    qr_code(address, 'QR code of the party’s link').classes('party-qr').props('data-testid=qr')


def big_code(code: str) -> None:
    """In two groups, as it is read aloud."""
    with html.p().classes('party-code').props('data-testid=party-code translate=no'):
        html.span(code[:3])
        html.span(code[3:])


def where_to_type(links: Links) -> str:
    return links.public(paths.PARTIES).partition('://')[2]
