"""Finding a party again after it has closed."""

from engine.players import hidden_name_store
from tests.support.games import drop, poor_moves
from tests.support.simulated import element, shown, until
from tests.support.tabs import page_text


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
        assert shown(user, 'status') == 'The people who run this site have closed this party.'
        await user.should_not_see('Play again')
        address = element(user, 'results').props['href']
        assert (await user.http_client.get(address)).content.startswith(b'PK')
        for game in ('2', 'x'):
            assert (await user.http_client.get(f'{address}?game={game}')).status_code == 404

    simulate(scenario)


def test_a_guest_reviews_their_last_round_and_reads_why_their_name_is_gone(simulate, services, clock):
    code, run = played_party(services, clock, 'bo')
    services.parties.hosting.end_round('bo', code)
    services.parties.hosting.start_round('bo', code)
    clock.utc = '2026-12-25T12:02'
    services.parties.hosting.end('bo', code)
    with services.database.write() as connection:
        hidden_name_store.hide(connection, 'ada', 'Ada', 'a party')

    async def scenario(user):
        await user.open(f'/party/{code}')
        assert element(user, 'review').props['href'] == f'/replay/{run.id}'
        assert 'have hidden that name' in shown(user, 'your-name')

    simulate(scenario)


def test_its_host_is_not_sent_to_a_new_party_and_finds_earlier_games_by_date(simulate, services, clock):
    code, _ = played_party(services, clock, 'ada')
    hosting = services.parties.hosting
    hosting.end('ada', code)
    clock.utc = '2026-12-26T12:00'
    hosting.play_again('ada', code)
    hosting.start_round('ada', code)
    clock.utc = '2026-12-26T12:01'
    hosting.end('ada', code)

    async def scenario(user):
        await user.open(f'/party/{code}')
        await user.should_not_see('Anyone can host')
        user.find('Earlier games').click()
        await until(lambda: 'Download the results of game 1' in page_text(user))
        assert '25' in shown(user, 'game-day')

    simulate(scenario)


def test_a_guest_who_made_no_move_is_told_of_no_place(simulate, services, clock):
    code = services.parties.open('bo', 'Otter').code
    services.parties.join('ada', code, 'Ada')
    services.parties.hosting.start_round('bo', code)
    clock.utc = '2026-12-25T12:01'
    services.parties.hosting.end('bo', code)

    async def scenario(user):
        await user.open(f'/party/{code}')
        await user.should_see('This party has closed')
        await user.should_not_see('place out of')

    simulate(scenario)
