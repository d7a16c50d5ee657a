"""A race against the computer has nothing of a party for people, and a party for people keeps all of it."""

from datetime import UTC, datetime

from engine.party import hosting
from engine.party.rules import IDLE_SECONDS, Phase
from engine.party.service import MAX_HOSTED
from tests.support.games import drop
from tests.support.simulated import until
from tests.support.tabs import find, named, page_text, parts, press
from ui.party import watch
from ui.party.entrance import ONLY_THIS_MACHINE

FOR_PEOPLE = ['party-code', 'qr', 'party-link', 'Settings', 'big-screen', 'results']
OF_A_PARTY = [*FOR_PEOPLE, 'Host controls', 'earlier-games', 'start', 'reopen', 'step-off', 'leave', 'take-over']


def pass_time(services, clock, seconds):
    clock.utc = datetime.fromtimestamp(services.calendar.now() + seconds, UTC).replace(tzinfo=None).isoformat()


def test_no_stage_of_a_race_has_a_code_settings_or_a_download(simulate, services, clock, monkeypatch):
    monkeypatch.setattr(watch, 'CHECK_SECONDS', 0.05)
    parties = services.parties

    async def scenario(user):
        async def is_plain(once_there_is, path=None):
            if path:
                await user.open(path)
            await find(user, once_there_is)
            assert [name for name in OF_A_PARTY if named(user, name)] == []
            assert [words for words in (code, ONLY_THIS_MACHINE, 'host') if words in page_text(user)] == []

        code = parties.race_alone('ada', 'Otter').code
        page = f'/party/{code}'
        await is_plain('count', page)
        pass_time(services, clock, 3)
        lives = parties.lives('ada', code)
        parties.play('ada', lives, drop(lives.run, lives.run.game.legal_moves()[0]))
        await is_plain('time', page)
        pass_time(services, clock, 180)
        await is_plain('race-again')
        await is_plain('race-again', f'{page}/screen')
        await is_plain('review', page)
        assert [one.props['data-testid'] for one in parts(user) if 'primary' in one.classes] == ['race-again']
        await press(user, 'review')
        await is_plain('Back to the race')
        await is_plain('race-alone', '/party')

        await user.open(page)
        await press(user, 'race-again')
        await is_plain('count')
        await press(user, 'End the race')
        await press(user, 'confirm')
        await is_plain('last-game')
        await press(user, 'race-again')
        await is_plain('count')
        pass_time(services, clock, 183)
        await is_plain('last-game')
        await user.open('/party')
        pass_time(services, clock, IDLE_SECONDS + 1)
        await is_plain('race-alone', '/party')
        await is_plain('race-again', page)
        await press(user, 'race-again')
        await until(lambda: user.back_history[-1] != page)
        await is_plain('count')

    simulate(scenario)


def test_a_locked_party_of_one_host_and_the_computer_is_still_for_people(simulate, services, clock):
    parties = services.parties
    code = parties.open('ada', 'Otter').code
    parties.hosting.set_rival('ada', code, 'easy', True)
    parties.hosting.set_locked('ada', code, True)
    assert parties.race_alone('ada', 'Otter').code != code
    parties.hosting.start_round('ada', code)

    async def scenario(user):
        await user.open(f'/party/{code}')
        await find(user, 'Host controls')
        assert not named(user, 'End the race')
        pass_time(services, clock, 183)
        await user.open(f'/party/{code}')
        assert [name for name in FOR_PEOPLE if not named(user, name)] == []

    simulate(scenario)


def test_races_take_no_partys_place_and_one_that_is_used_up_is_closed(services, clock, monkeypatch):
    monkeypatch.setattr(hosting, 'MAX_ROUNDS', 1)
    parties = services.parties
    first = parties.race_alone('ada', 'Otter')
    for _ in range(MAX_HOSTED):
        parties.open('ada', 'Otter')
    assert parties.race_alone('ada', 'Otter').round == first.round
    pass_time(services, clock, 183)
    second = parties.race_alone('ada', 'Otter')
    assert second.code != first.code
    assert parties.read(first.code).party.phase(services.calendar.now()) is Phase.CLOSED
    assert not parties.hosting.set_locked('ada', second.code, False).against_computer
