"""A class and a guesser behind one address, over HTTP."""

import segno

from engine.party.service import invitation_key
from tests.support.hosts.server import Server
from tests.support.hosts.wire import Wire, run
from ui import paths

WRONG = '000000'


def test_a_class_gets_in_once_its_address_has_used_up_its_tries(tmp_path):
    with Server(tmp_path) as server:
        party = server.services.parties.open('host', 'Otter')
        link, invitation = paths.party(party.code), paths.party_invitation(party.code, invitation_key(party))
        assert any(server.get(paths.party(WRONG))[0] != 404 for _ in range(300))

        status, headers, _ = server.get(link)
        assert (status, headers['refresh']) == (server.get(paths.party(WRONG))[0], '1')
        assert server.get(link, Cookie=headers['set-cookie'].partition(';')[0])[0] == 200
        assert server.get(invitation)[0] == 200

        async def pictures():
            async with Wire(server.url) as screen:
                await screen.meet()
                await screen.open(paths.big_screen(party.code))
                return screen.elements[screen.find('data-testid', 'qr')]['props']['src']

        assert run(pictures()) == segno.make_qr(server.url + invitation).svg_data_uri(
            light='#fff', border=3, omitsize=True
        )
