"""The services, wired to one database, one clock and one channel."""

from engine.service.calendar import Calendar
from engine.service.challenges import Challenges
from engine.service.channel import Channel
from engine.service.daily import Daily
from engine.service.drills import Drills
from engine.service.parties import Parties
from engine.service.players import Players
from engine.service.progress import WordProgress
from engine.service.replays import Replays
from engine.service.reviews import Reviews
from engine.service.runs import Runs
from engine.service.today import Today
from engine.store.challenges import ChallengeStore
from engine.store.database import Database
from engine.store.devices import DeviceStore
from engine.store.news import NewsStore
from engine.store.runs import RunStore


class Services:
    """Everything that a page may ask for."""

    def __init__(self, database: Database, calendar: Calendar) -> None:
        run_store = RunStore(database)
        self.database = database
        self.calendar = calendar
        self.channel = channel = Channel(NewsStore(database), calendar)
        self.runs = Runs(run_store, DeviceStore(database), calendar, channel)
        self.daily = Daily(database, calendar, channel)
        self.challenges = Challenges(ChallengeStore(database), run_store, self.runs)
        self.replays = Replays(run_store, self.daily, calendar)
        self.parties = Parties(database, calendar, channel, self.runs)
        self.players = Players(database, calendar, channel, self.daily)
        self.drills = Drills(database, calendar, channel)
        self.reviews = Reviews(database, calendar)
        self.progress = WordProgress(database, calendar, channel)
        self.today = Today(calendar, self.daily, self.progress, self.drills)

    def check_writable(self) -> None:
        """Raise `StoreError` unless the store takes a write."""
        self.database.check_writable()
