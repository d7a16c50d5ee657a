"""Playing drills: which comes next, which attempts count, and finding drills in a player's own losses."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import partial, reduce
from typing import NamedTuple

from engine.blocks import Game, Move, Turn
from engine.calendar import Calendar
from engine.channel import Channel, player_topic
from engine.drills import Drill, DrillTry, load_drill, shipped
from engine.drills.own import can_be_drill
from engine.drills.progress import Card, next_key
from engine.drills.progress import DrillProgress as DrillProgress
from engine.drills.store import DrillStore
from engine.errors import ConflictError, NotFoundError, StaleError
from engine.players.device_store import DeviceStore
from engine.players.identity import save_for
from engine.refusals import Refusal
from engine.review.lesson_try import turn_in_try
from engine.runs.drop import Drop
from engine.runs.store import RunStore
from engine.store.database import Database

RUNS_TO_EXAMINE = 10
LONGEST_EXAMINED = 20_000
QUEUE = 50


@dataclass(frozen=True)
class OpenDrill:
    """A drill that a player has open: the attempt on their page, and what hangs on it."""

    player: str
    id: str
    """What a drop must name. Each attempt has its own."""
    attempt: DrillTry
    card: Card
    progress: DrillProgress
    counts: bool
    """Whether the attempt is stored, and decides if the drill comes back."""
    rated: bool
    change: int | None = None
    """What the attempt did to the rating."""
    done_today: int = 0
    """How many drills the player has played to a result today."""

    @property
    def stamp(self) -> str:
        return f'{self.id}/{len(self.attempt.moves)}/{self.attempt.result}'


class Loss(NamedTuple):
    """A run that got stuck part way through a tray."""

    run_id: str
    start: Game
    moves: tuple[Move, ...]


class Drills:
    """All that a player may do with drills."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel) -> None:
        self._store = DrillStore(database)
        self._runs = RunStore(database)
        self._devices = DeviceStore(database)
        self._calendar = calendar
        self._channel = channel

    def progress(self, player: str) -> DrillProgress:
        return self._store.progress(player)

    def done_on(self, player: str, day: date) -> int:
        """How many drills the player has played to a result on a day."""
        return self._store.decided_on(player, day)

    def next_for(self, player: str) -> str:
        """The key of the player's next drill: one they began, one that is waiting, or a new one near their rating."""
        waiting = self._store.waiting(player, self._calendar.today(), QUEUE)
        return next_key(player, self._store.progress(player), waiting, self._store.seen(player))

    def open(self, player: str, key: str) -> OpenDrill:
        """A drill by its key. An attempt that counts is resumed, so a reload takes no move back."""
        if re.fullmatch('own-[0-9a-f]{12}', key):
            card = self._store.card(player, key)
            if card is None or card.own is None:
                raise NotFoundError(Refusal.NOT_YOUR_DRILL)
            drill = card.own
        elif re.fullmatch('[0-9]{1,9}', key) and (numbered := load_drill(int(key))):
            drill = numbered
            card = self._store.card(player, drill.key) or Card(drill.key)
        else:
            raise NotFoundError(Refusal.NO_SUCH_DRILL, last=len(shipped()))
        counts = card.counts_on(self._calendar.today())
        return OpenDrill(
            player=player,
            id=f'{drill.key}/{card.decided}' if counts else secrets.token_hex(8),
            attempt=reduce(DrillTry.play, card.moves, DrillTry.begin(drill)),
            card=card,
            progress=self._store.progress(player),
            counts=counts,
            rated=card.own is None and card.decided == 0,
            done_today=self.done_on(player, self._calendar.today()),
        )

    def open_next(self, player: str) -> OpenDrill:
        return self.open(player, self.next_for(player))

    def refresh(self, opened: OpenDrill) -> OpenDrill:
        """The true state of an open drill. Practice and a result on show are the page's own, and stay."""
        if opened.counts and opened.attempt.result == 'open':
            return self.open(opened.player, opened.card.drill)
        return replace(opened, progress=self._store.progress(opened.player))

    def play(self, opened: OpenDrill, drop: Drop) -> tuple[OpenDrill, Turn]:
        """Judge a drop, and commit it if the attempt counts."""
        move, turn = turn_in_try(drop, opened.id, opened.attempt.game, is_open=opened.attempt.result == 'open')
        return self._commit(replace(opened, attempt=opened.attempt.play(move))), turn

    def give_up(self, opened: OpenDrill) -> OpenDrill:
        """Fail an open attempt. It comes before the answer is shown."""
        if opened.attempt.result != 'open':
            return opened
        return self._commit(replace(opened, attempt=opened.attempt.model_copy(update={'result': 'failed'})))

    def next_loss(self, player: str) -> Loss | None:
        """One of the player's last few runs that may hold a drill. Pass what it holds to `add_own`."""
        for run_id in self._store.unexamined(player, RUNS_TO_EXAMINE):
            run = self._runs.get(run_id)
            is_loss = run and run.game.over and not all(run.game.tray) and can_be_drill(run.game)
            if run and is_loss and run.game.played <= LONGEST_EXAMINED:
                return Loss(run.id, run.first_position, self._runs.moves(run.id))
            self.add_own(player, run_id, None)
        return None

    def add_own(self, player: str, run_id: str, drill: Drill | None) -> None:
        """Note that a run has been examined, and queue its drill if it had one."""
        card = Card(drill.key, drill, version=1, due=self._calendar.today()) if drill else None
        with suppress(ConflictError):  # another tab got there first
            self._store.save_examined(player, run_id, card, self._calendar.now())

    def _commit(self, opened: OpenDrill) -> OpenDrill:
        if not opened.counts:
            return opened
        try:
            return save_for(self._devices, opened.player, partial(self._save, opened))
        except ConflictError:
            raise StaleError(Refusal.DRILL_CHANGED) from None

    def _save(self, opened: OpenDrill, player: str) -> OpenDrill:
        save = self._save_move if opened.attempt.result == 'open' else self._save_result
        saved = save(opened, player)
        self._channel.announce(player_topic(player), saved.stamp)
        return saved

    def _save_move(self, opened: OpenDrill, player: str) -> OpenDrill:
        card = opened.card.after_move(opened.attempt.moves[-1], self._calendar.today())
        self._store.save(player, card, self._calendar.now())
        return replace(opened, card=card)

    def _save_result(self, opened: OpenDrill, player: str) -> OpenDrill:
        solved = opened.attempt.result == 'solved'
        card = opened.card.after_result(solved, self._calendar.today())
        rate = partial(DrillProgress.after_first_attempt, drill=opened.attempt.drill, solved=solved)
        advance = rate if opened.rated else DrillProgress.after_waiting_drill
        before, after = self._store.save_result(player, card, advance, self._calendar.now())
        change = round(after.rating.value) - round(before.rating.value) if opened.rated else None
        done = self.done_on(player, self._calendar.today())
        return replace(opened, card=card, progress=after, change=change, done_today=done)
