"""The services, wired to one database, one clock and one channel."""

from engine.admin.service import Admin
from engine.calendar import Calendar
from engine.challenges.service import Answers, Challenges
from engine.challenges.store import ChallengeStore
from engine.channel import Channel
from engine.daily.service import Daily
from engine.drills.service import Drills
from engine.groups.news import GroupNews
from engine.groups.service import Groups
from engine.groups.tables import GroupTableReader
from engine.journey.service import Journey
from engine.leaderboard.reports import Reports
from engine.party.service import Parties
from engine.players.device_store import DeviceStore
from engine.players.name_store import NameStore
from engine.players.names import Names
from engine.players.service import Players
from engine.players.store import NAME_HOLDERS
from engine.review.service import Bylines, Replays, Reviews
from engine.runs.service import Runs
from engine.runs.store import RunStore
from engine.store.database import Database
from engine.store.news import NewsStore
from engine.today.service import Today
from engine.word_play.service import WordProgress


class Services:
    """Everything that a page may ask for."""

    def __init__(self, database: Database, calendar: Calendar) -> None:
        run_store = RunStore(database)
        self.database = database
        self.calendar = calendar
        self.channel = channel = Channel(NewsStore(database), calendar)
        self.runs = Runs(run_store, DeviceStore(database), calendar, channel)
        self.journey = Journey(database, self.runs)
        group_news = GroupNews(database, calendar, channel)
        self.names = Names(NameStore(database, NAME_HOLDERS), calendar, channel, group_news)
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
        self.bylines = Bylines(database)
        self.progress = WordProgress(database, calendar, channel)
        self.today = Today(calendar, self.daily, self.progress, self.drills, self.group_tables)
        self.admin = Admin(database, calendar, channel, self.parties.hosting)
        self.runs.milestone_listeners += [group_news.hear, self.answers.hear]
        self.progress.daily_listeners.append(group_news.played)

    def check_writable(self) -> None:
        """Raise `StoreError` unless the store takes a write."""
        self.database.check_writable()
