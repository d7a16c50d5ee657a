"""What a group's page says of each day."""

import re
from datetime import date

from engine.admin import hidden_group_store
from tests.support.careers import store_career
from tests.support.simulated import element, until
from tests.support.tabs import parts, submit
from ui import paths


def test_each_days_points_yesterdays_results_and_somebody_who_has_left(simulate, services, clock):
    clock.utc = '2026-12-21T09:00'
    group = services.groups.create('ada', 'Ada', 'Home')
    for player in ('bo', 'cy'):
        services.groups.join(player, group.invitation, f'<{player}>')
        store_career(services, player, {date(2026, 12, 26): 100})
    store_career(services, 'ada', {date(2026, 12, day): 500 for day in range(21, 27)})
    clock.utc = '2026-12-27T09:00'
    services.groups.leave('cy', group.id)

    async def scenario(user):
        await user.open(paths.group(group.id))
        week, yesterday = (element(user, f'blocks-{part}').content for part in ('table', 'yesterday'))
        assert re.findall('aria-label="(.+?)"', week)[3:6] == [
            'Thursday: 1 point',
            'Friday: 1 point, not one of the best five days',
            'Saturday: 3 points',
        ]
        assert re.search('&lt;cy&gt;</bdi></th><td>Has left</td><td>1<', week)
        assert ' '.join(re.sub('<.+?>', ' ', yesterday).split()[3:]) == (
            'Ada 500 3 &lt;bo&gt; 100 Compare 1 &lt;cy&gt; Has left 1'
        )

        assert (await user.http_client.get(paths.group(group.id, date.min))).status_code == 404

    simulate(scenario)


def test_the_owner_alone_is_told_why_the_group_has_no_name(simulate, services):
    own, other = (services.groups.create(owner, 'Pat', 'Owls') for owner in ('ada', 'bo'))
    services.groups.join('ada', other.invitation, 'Pat')
    with services.database.write() as connection:
        assert all(hidden_group_store.hide(connection, group.id) for group in (own, other))

    async def scenario(user):
        for group in (own, other):
            await user.open(paths.group(group.id))
            assert element(user, 'name-hidden').visible == (group is own)

    simulate(scenario)


def test_each_refusal_of_a_new_group_stands_under_its_own_field(simulate):
    def problems(user):
        return [
            one.text
            for one in parts(user)
            if 'problem' in one.classes and 'entry-form' in one.parent_slot.parent.classes
        ]

    async def scenario(user):
        await user.open(paths.GROUPS)
        await submit(user, 'create', 'x' * 21)
        await until(lambda: [bool(words) for words in problems(user)] == [True, False])
        element(user, 'group-name').value = 'Home'
        await submit(user, 'create', 'x' * 21)
        await until(lambda: '20' in problems(user)[1])
        assert problems(user)[0] == ''

    simulate(scenario)
