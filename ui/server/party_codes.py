"""Looking up a party's code for a page, under the limit on wrong codes."""

from nicegui import Client

from engine.party.party import Party
from engine.service.guesses import Guesser, NetworkLimitError
from engine.service.parties import Parties
from ui.server.threads import in_thread


async def find_party(client: Client, parties: Parties, typed: str) -> Party:
    request = client.request
    # A page that has connected was given its cookie with its HTML.
    has_cookie = request.state.returning or client.has_socket_connection
    try:
        guesser = Guesser(request.state.player, client.ip, has_cookie)
        return await in_thread(parties.find, guesser, typed, request.query_params.get('key', ''))
    except NetworkLimitError:
        # A first visit comes back by itself with its cookie, and is then no longer counted with the scripts.
        request.state.retry_seconds = 3 if has_cookie else 1
        raise
