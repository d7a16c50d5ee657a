"""The services, wired to one database, one clock and one channel."""

from engine.service.admin import Admin
from engine.service.answers import Answers
from engine.service.calendar import Calendar
from engine.service.challenges import Challenges
from engine.service.channel import Channel
from engine.service.daily import Daily
from engine.service.drills import Drills
from engine.service.group_news import GroupNews
from engine.service.group_tables import GroupTableReader
from engine.service.groups import Groups
from engine.service.names import Names
from engine.service.parties import Parties
from engine.service.players import Players
from engine.service.progress import WordProgress
from engine.service.replays import Replays
from engine.service.reports import Reports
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
        group_news = GroupNews(database, calendar, channel)
        self.names = Names(database, calendar, channel, group_news)
        self.daily = Daily(database, calendar, channel, self.names)
        self.reports = Reports(database, calendar)
        self.challenges = Challenges(ChallengeStore(database), run_store, self.runs, self.names)
        self.answers = Answers(database, channel)
        self.groups = Groups(database, calendar, channel, self.names)
        self.group_tables = GroupTableReader(database, calendar, self.groups)
        self.replays = Replays(run_store, self.daily, calendar)
        self.parties = Parties(database, calendar, channel, self.runs, self.names)
        self.players = Players(database, calendar, channel, self.daily)
        self.drills = Drills(database, calendar, channel)
        self.reviews = Reviews(database, calendar)
        self.progress = WordProgress(database, calendar, channel, group_news)
        self.today = Today(calendar, self.daily, self.progress, self.drills, self.group_tables)
        self.admin = Admin(database, calendar, channel, self.parties.hosting)
        self.runs.milestone_listeners += [group_news.hear, self.answers.hear]

    def check_writable(self) -> None:
        """Raise `StoreError` unless the store takes a write."""
        self.database.check_writable()
