"""Gives a player a past, in the release's own store: `python history.py FOLDER PLAYER TIMES`.

It runs on the release's code, so the modules that it imports are named as they were there.
It prints the address of each page, by name.
"""

import json
import sys
from datetime import timedelta
from pathlib import Path

from engine.service.calendar import Calendar
from engine.service.services import Services
from engine.store.groups import groups, members
from tests.bench.groups import store_days

from engine.store.database import Database
from tests.support import games, places
from tests.support.careers import days_before, store_career
from tests.support.words import fill_in
from ui import paths

# A usual history
DAILIES, FREE_GAMES, LEVELS, DRILLS, FRIENDS = 30, 70, 10, 20, 10
GROUP_DAYS = 21


def store_history(services, player, times):
    yesterday = services.calendar.today() - timedelta(1)
    scores = [37 * number % 3000 for number in range(times * DAILIES)]
    store_career(services, player, days_before(yesterday, scores), times * FREE_GAMES)
    for number in range(1, times * LEVELS + 1):
        fill_in(services, services.progress.open(player, number))
    for number in range(1, times * DRILLS + 1):
        services.drills.give_up(services.drills.open(player, str(number)))


def make_group(services, player, size):
    """Its other members have finished both dailies on each day."""
    group, today = services.groups.create(player, 'Ada', 'Bench'), services.calendar.today()
    days = [today - timedelta(back) for back in range(GROUP_DAYS + today.weekday() + 1)]
    for number in range(1, size):
        services.groups.join(f'{group.id}-{number}', group.invitation, f'Member {number}')
        store_days(services, f'{group.id}-{number}', days)
    with services.database.write() as connection:
        connection.execute(groups.update().filter_by(id=group.id).values(unsettled=days[-1]))
        connection.execute(members.update().filter_by(group_id=group.id).values(joined=days[-1]))
    return group


def addresses(services, player, times):
    group, today = make_group(services, player, max(2, times * FRIENDS)), services.calendar.today()
    games.finish(services, services.runs.daily(player))
    fill_in(services, services.progress.daily(player))
    lost, move = places.lost_game(services, player), places.first_lesson().move
    code = services.parties.open(player, 'Ada').code
    services.admin.use_link(player, services.admin.new_link())
    prepared = places.challenge, places.comparison, places.link_question, places.group_invitation, places.solver
    return {place.__name__.replace('_', ' '): place(services, player)[0] for place in prepared} | {
        'daily': paths.daily(today - timedelta(400)),
        'daily ending': paths.HOME,
        'leaderboard': paths.LEADERBOARD,
        'free play': paths.free('arcade', 'other'),
        'free ending': paths.series(lost),
        'review': paths.review(lost.id, move),
        'lesson': paths.lesson(lost.id, move),
        'retry': paths.retry(lost.id, 3),
        'record': paths.record(lost.id),
        'next drill': paths.DRILLS,
        'drill': paths.drill(str(places.DRILL)),
        'levels': paths.WORDS,
        'level': paths.level(120),
        'word daily ending': paths.WORDS_DAILY,
        'parties': paths.PARTIES,
        'party': paths.party(code),
        'party practice': paths.party_practice(code),
        'big screen': paths.big_screen(code),
        'party results': paths.party_results(code),
        'groups': paths.GROUPS,
        'group': paths.group(group.id),
        'me': paths.ME,
        'link by code': paths.LINK_DEVICE,
        'download': paths.MY_DATA,
        'rules': paths.RULES,
        'privacy': paths.PRIVACY,
        'admin': paths.ADMIN,
    }


if __name__ == '__main__':
    folder, player, times = sys.argv[1:]
    services = Services(Database.open(None, Path(folder)), Calendar())
    store_history(services, player, int(times))
    print(json.dumps(addresses(services, player, int(times))))
