"""Finding a party by its code, and what a host does to it."""

import re
from datetime import UTC, datetime
from html import unescape

from nicegui import ui

from tests.support.simulated import sees, until
from tests.support.tabs import find, named, open_refusal, page_text, parts, press, reads, submit, tab_of
from ui.party import watch


def roster(user):
    tables = (one for one in parts(user, 'roster') if isinstance(one, ui.html))
    cells = (cell for table in tables for cell in re.findall('<td>(.*?)</td>', table.content))
    return [unescape(cell).strip('\u2068\u2069') for cell in cells]


async def join(user, code, name):
    await user.open(f'/party/{code}')
    await submit(user, 'join', name)
    await until(lambda: not named(user, 'join'))


def test_the_host_locks_removes_and_is_replaced(simulate, services, clock, monkeypatch):
    monkeypatch.setattr(watch, 'CHECK_SECONDS', 0.1)
    parties = services.parties

    def pass_time(seconds):
        clock.utc = datetime.fromtimestamp(services.calendar.now() + seconds, UTC).replace(tzinfo=None).isoformat()

    async def scenario(host):
        guest, other = tab_of('bo'), tab_of('cy')
        await host.open('/party')
        await submit(host, 'create', 'Otter')
        await until(lambda: host.back_history[-1] != '/party')
        code = host.back_history[-1][-6:]
        await open_refusal(guest, '/party/12345')
        await sees(guest, 'problem', 'six digits')
        await submit(guest, 'find', '000 000')
        await until(lambda: 'can’t find party 000000' in page_text(guest))
        await submit(guest, 'find', f'Join my Eightfold party: http://test/party/{code}.')
        await until(lambda: guest.back_history[-1] == f'/party/{code}')
        await join(guest, code, 'Heron')

        await press(host, 'I’m only hosting')
        await until(lambda: roster(guest) == ['Heron'])
        await press(host, 'Players')
        await press(host, 'Locked')
        await other.open(f'/party/{code}')
        await sees(other, 'status', 'locked')
        assert not named(other, 'join')
        await press(host, 'Open')
        await join(other, code, 'Lynx')
        await press(host, 'Remove Lynx')
        await press(host, 'confirm')
        await sees(other, 'status', 'removed you')

        pass_time(100)
        now = services.calendar.now()
        await until(lambda: parties.read(code).party.host_seen >= now)
        await until(lambda: not named(guest, 'take-over'))
        host.client.delete()
        pass_time(10)  # the host's last note of presence may still be on its way, and the guest's next one follows it
        await until(lambda: max(parties.read(code).party.seen.values()) > parties.read(code).party.host_seen)
        pass_time(61)
        await press(guest, 'take-over')
        await press(guest, 'start')
        await sees(guest, 'count', '3')
        pass_time(3)
        await until(lambda: not named(guest, 'count'))
        await reads(guest, 'gap', 'Nobody else is playing')
        pass_time(180)
        await sees(guest, 'status', 'you can only start and end rounds')
        assert not named(guest, 'Close party')
        parties.hosting.hand_over('ada', code, parties.hosting.take_over('ada', code).seat_of('bo').number)
        await press(guest, 'Close party')
        await press(guest, 'confirm')
        assert (await find(guest, 'This party has closed')).tag == 'h1'

    simulate(scenario)
