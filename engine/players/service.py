"""Who a browser is, and what a player may do with their own data."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime

from engine.blocks import Record
from engine.calendar import Calendar
from engine.channel import Channel, leaderboard_topic
from engine.daily.service import Daily
from engine.errors import ConflictError, StaleError
from engine.groups.news import GroupNews
from engine.party.hosting import party_topic
from engine.players.device_store import DeviceStore
from engine.players.history import History, run_at_its_start
from engine.players.identity import Identity, announce_retired
from engine.players.linking import Linking
from engine.players.store import DeletionStore, PlayerStore
from engine.refusals import Refusal
from engine.runs.history_store import HistoryStore, RunSummary
from engine.store.database import Database


class Players:
    """A player's identity, history, devices, download and deletion."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel, daily: Daily) -> None:
        self.history = History(database, calendar, daily)
        self.linking = Linking(database, calendar, channel)
        self._deletions = DeletionStore(database)
        self._devices = DeviceStore(database)
        self._runs = HistoryStore(database)
        self._store = PlayerStore(database)
        self._groups = GroupNews(database, calendar, channel)
        self._calendar = calendar
        self._channel = channel

    def player_of(self, device: str) -> str:
        """The player that a cookie stands for."""
        return self.identity(device).player

    def identity(self, device: str) -> Identity:
        return self._devices.identity(device)

    def mark_told(self, device: str, player: str) -> None:
        """A page has shown the device its notice, and has done what that asks."""
        self._devices.mark_told(device, player)

    def notice_retired(self, player: str) -> bool:
        """Whether a page's player id is no longer in use. If so its pages are told again, in case they missed it."""
        is_retired = self._devices.is_retired(player)
        if is_retired:
            announce_retired(self._channel, player)
        return is_retired

    def download(self, player: str) -> Iterator[str]:
        """All of a player's data as one JSON object, in pieces. Making each piece is a few short reads.

        It raises `StaleError`, before the object is closed, if the player is linked, unlinked or deleted meanwhile.
        """
        devices = self._devices.count(player)

        def check_unchanged() -> None:
            # Linking, unlinking and deleting retire the id. Only a link to this player keeps it, and adds a device.
            if self._devices.count(player) != devices or self._devices.is_retired(player):
                raise StaleError(Refusal.PLAYER_CHANGED)

        head = {'version': 1, 'downloaded': _moment(self._calendar.now())} | self._store.export(player)
        check_unchanged()
        yield json.dumps(head).removesuffix('}') + ', "runs": ['
        last = None
        while batch := self._runs.batch(player, last):
            lines = ',\n'.join(json.dumps(self._exported(player, run, moves)) for run, moves in batch)
            yield f',\n{lines}' if last else f'\n{lines}'
            last = batch[-1][0]
        check_unchanged()
        yield '\n]}\n'

    def erase(self, device: str, player: str) -> None:
        """Delete a player, at once as far as any list or name goes. Each of their devices becomes a new one.

        Their runs are then due to be deleted, whatever becomes of this instance: see `erase_some_runs`.
        """
        parties, groups = self._store.party_codes(player), self._groups.topics(player)
        try:
            days = self._store.erase(device, player, self._calendar.now())
        except ConflictError:
            raise StaleError(Refusal.PLAYER_CHANGED) from None
        announce_retired(self._channel, player)
        # Anybody watching an older leaderboard reads it again within seconds.
        open_days = [day for day in days if not self._calendar.is_closed(day)]
        for topic in (*map(leaderboard_topic, open_days), *map(party_topic, parties), *groups):
            self._channel.announce(topic)

    def erase_some_runs(self) -> bool:
        """Delete a few runs of deleted players, too few to hold up anybody's move. Call it until it is False."""
        return self._deletions.erase_batch()

    def _exported(self, player: str, summary: RunSummary, moves: list[tuple[int, int, int]]) -> dict[str, object]:
        run = run_at_its_start(player, summary)
        is_secret = run.mode.hides_seed(self._calendar.now())
        return {
            'id': run.id,
            'mode': summary.mode,
            'day': run.day.isoformat() if run.day else None,
            'ranked': run.ranked,
            'assisted': run.assisted,
            'ended': run.ended,
            'score': summary.score,
            'started': _moment(summary.started),
            'updated': _moment(summary.updated),
            'record': None if is_secret else Record.of(run.game, moves).model_dump(mode='json'),
        }


def _moment(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).isoformat(timespec='seconds')
