"""What a group's page says of each day."""

import re
from datetime import date

from tests.support.careers import store_career
from tests.support.simulated import element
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
        assert re.sub('<.+?>', ' ', yesterday).split()[3:] == ['Ada', '500', '3', '&lt;bo&gt;', '100', 'Compare', '1']

        assert (await user.http_client.get(paths.group(group.id, date.min))).status_code == 404

    simulate(scenario)
