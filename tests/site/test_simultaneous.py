"""Different changes to the same players at the same moment. None may deadlock, which would look like an outage."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from threading import Barrier

import pytest

from engine.admin.pruning import OldRuns
from engine.refusals import RefusedError
from tests.support import games
from tests.support.careers import link, store_career

ROUNDS = 8


@pytest.mark.parametrize('change', ['link', 'unlink', 'delete'])
def test_a_change_of_identity_beside_every_other_kind_of_write(services, clock, change):
    for number in range(ROUNDS):
        actions = mixed_actions(services, clock, number, change)
        random.Random(number).shuffle(actions)
        start = Barrier(len(actions), timeout=30)

        def attempt(action, start=start):
            start.wait()
            with suppress(RefusedError):  # the player has changed meanwhile. A `StoreError` fails the test.
                action()

        with ThreadPoolExecutor(len(actions)) as pool:
            list(pool.map(attempt, actions))


def mixed_actions(services, clock, number, change):
    ada, bo, cy, di, phone = (f'{name}{number}' for name in ('ada', 'bo', 'cy', 'di', 'phone'))
    clock.utc = '2026-12-21T09:00'
    group = services.groups.create(ada, 'Ada', 'Home')
    for score, player in enumerate((ada, bo, cy), start=100):
        services.groups.join(player, group.invitation, 'Pat')
        store_career(services, player, {date(2026, 12, 21): score}, free=1)
    link(services, phone, to=bo)
    clock.utc = '2026-12-30T09:00'  # so that the group has a week to settle
    party = services.parties.open(ada, 'Ada')
    services.parties.join(cy, party.code, 'Cy')
    offer = services.players.linking.offer(cy, cy)
    proposal = services.players.linking.open_link(bo, offer.token)
    changes = {
        'link': lambda: services.players.linking.confirm(bo, bo, proposal),
        'unlink': lambda: services.players.linking.unlink_this(phone, bo),
        'delete': lambda: services.players.erase(bo, bo),
    }
    run = services.runs.daily(bo)
    return [
        changes[change],
        lambda: services.group_tables.read(ada, group.id),
        lambda: services.groups.join(di, group.invitation, 'Di'),
        lambda: services.parties.join(bo, party.code, 'Bo'),
        lambda: games.play(services, run, list(games.poor_moves(run.game))[:3]),
        lambda: OldRuns(services.database).prune(clock() - 3600, ranked_too=False),
    ]
