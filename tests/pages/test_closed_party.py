"""Finding a party again after it has closed."""

from tests.support.games import drop, poor_moves
from tests.support.simulated import element, shown, until


def played_party(services, clock, host):
    parties = services.parties
    code = parties.open(host, 'Otter').code
    parties.join('ada', code, 'Ada')
    parties.hosting.start_round(host, code)
    clock.utc = '2026-12-25T12:01'
    lives = parties.lives('ada', code)
    lives, _ = parties.play('ada', lives, drop(lives.run, next(poor_moves(lives.run.game))))
    return code, lives.run


def test_a_guest_finds_it_listed_and_has_a_way_back_from_a_review(simulate, services, clock):
    code, run = played_party(services, clock, 'bo')
    services.parties.hosting.end('bo', code)

    async def scenario(user):
        await user.open('/party')
        assert f'Party {code}' in shown(user, 'closed-parties')
        await user.open(f'/replay/{run.id}')
        await until(lambda: element(user, 'way-back'))
        assert element(user, 'way-back').props['href'] == f'/party/{code}'

    simulate(scenario)


def test_its_host_reads_that_the_operator_closed_it_and_still_has_the_results(simulate, services, clock):
    code, _ = played_party(services, clock, 'ada')
    services.parties.hosting.close_for_operator(code)

    async def scenario(user):
        await user.open(f'/party/{code}')
        assert shown(user, 'status') == 'The person who runs this site has closed this party.'
        await user.should_not_see('Play again')
        address = element(user, 'results').props['href']
        assert (await user.http_client.get(address)).content.startswith(b'PK')
        for game in ('2', 'x'):
            assert (await user.http_client.get(f'{address}?game={game}')).status_code == 404

    simulate(scenario)
