"""Stars for the Journey's map, stored without playing, and what the map's markup shows of them."""

import re
from typing import NamedTuple

from nicegui import ui

from engine.journey.level import LEVELS
from engine.journey.store import StarStore

EVERY_LEVEL = range(1, LEVELS + 1)


class Shown(NamedTuple):
    stars: dict[int, int]
    uncovered: set[int]
    current: list[int]
    counts: list[str]
    """The total of stars, and then each chapter's."""
    tags: int


def award_stars(database, player, stars):
    """The levels count as won in the order given."""
    store = StarStore(database)
    with database.write() as connection:
        for moment, (number, count) in enumerate(stars.items()):
            store.award(connection, player, number, count, moment)


def shown_on(client):
    markup = ''.join(one.content for one in client.layout.descendants() if isinstance(one, ui.html))
    stops = re.findall(r'href="/journey/(\d+)" data-stars=(\d)([^>]*)', markup)
    return Shown(
        stars={int(number): int(count) for number, count, _ in stops},
        uncovered=set(map(int, re.findall(r'data-level=(\d+) data-won', markup))),
        current=[int(number) for number, _, rest in stops if 'aria-current' in rest],
        counts=re.findall(r'class=star-count[^>]*>([^<]*)', markup),
        tags=markup.count('<'),
    )
