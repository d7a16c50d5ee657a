"""Every test here runs on SQLite and on PostgreSQL."""

from contextlib import closing

import pytest

from engine.service.calendar import Calendar
from engine.service.services import Services
from engine.store.database import Database
from tests.support.server import NOON, timestamp


class Clock:
    utc = NOON

    def __call__(self):
        self.ticks = getattr(self, 'ticks', 0) + 1  # so that one write is later than the last
        return timestamp(self.utc) + self.ticks / 1000


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def services(migrated, database_url, tmp_path, clock):
    with closing(Database.open(database_url, tmp_path)) as database:
        yield Services(database, Calendar(clock))
