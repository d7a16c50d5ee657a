"""Starting, resuming and playing runs of the 8×8 game. What differs between modes is asked of the mode."""

import re
import secrets
from contextlib import suppress
from datetime import date
from functools import reduce

from engine.blocks import Game, IllegalMoveError, Move, Rules, Turn
from engine.refusals import Refusal
from engine.runs import DAILY, FREE, Next, Run, new_run_id
from engine.runs.days import DAY, daily_seed
from engine.service.calendar import Calendar
from engine.service.channel import Channel, player_topic
from engine.service.drop import Drop
from engine.service.errors import RefusedError, StaleError, refuse_if
from engine.store.errors import ConflictError
from engine.store.runs import RunStore

SEED_LETTERS = 'abcdefghjkmnpqrstuvwxyz23456789'  # none that look alike, since people read seeds aloud
RECENT_SECONDS = 3600


def read_seed(text: str) -> str:
    """The seed in a link. It cannot hold a colon, so no link deals a daily.

    >>> read_seed('Demo7')
    'demo7'
    """
    if not re.fullmatch('[A-Za-z0-9]{1,32}', text):
        raise RefusedError(Refusal.BAD_SEED)
    return text.lower()


class Runs:
    """All that a player may do with a run."""

    def __init__(self, store: RunStore, calendar: Calendar, channel: Channel) -> None:
        self._store = store
        self._calendar = calendar
        self._channel = channel

    def resume(self, fresh: Run) -> Run:
        """The player's latest run in the same series as a fresh one, or else the fresh one."""
        return self._store.latest(fresh.player, fresh.series) or fresh

    def daily(self, player: str, day: date | None = None) -> Run:
        """The player's latest run of today's daily, or of an earlier one that they began and that is still open."""
        today = self._calendar.today()
        day = day or today
        if day == today:
            return self.resume(DAILY.new_run(player, day))
        if not self._calendar.is_closed(day) and (latest := self._store.latest(player, daily_seed(day))):
            return latest
        raise RefusedError(Refusal.DAILY_NOT_OPEN, day=day)

    def current_daily(self, player: str) -> Run:
        """Today's daily, unless the player was in the middle of yesterday's within the last hour."""
        todays = self.daily(player)
        if not todays.stored and todays.day:
            last = self._store.latest(player, daily_seed(todays.day - DAY))
            recent = last and last.updated and self._calendar.now() - last.updated < RECENT_SECONDS
            if last and recent and last.game.played and not last.ended:
                return last
        return todays

    def free(self, player: str, rules: Rules, seed: str | None = None) -> Run:
        """The player's latest run with this seed, or a new one. Without a seed, a random one."""
        seed = ''.join(secrets.choice(SEED_LETTERS) for _ in range(8)) if seed is None else read_seed(seed)
        return self.resume(FREE.new_run(player, rules, seed))

    def resume_free(self, player: str, rules: Rules | None) -> Run:
        """The free run that the player left unfinished, or a new one."""
        return self._store.last_free_run(player, rules, ended=False) or self.free(player, rules or 'classic')

    def last_finished_free(self, player: str) -> Run | None:
        return self._store.last_free_run(player, None, ended=True)

    def best(self, player: str, rules: Rules) -> int:
        return self._store.best(player, rules)

    def refresh(self, run: Run) -> Run:
        """The true state of a run, or of the attempt that has followed it. A deleted run gives way to a fresh one."""
        latest = self._store.latest(run.player, run.series)
        if latest and (run.stored or latest.attempt >= run.attempt):
            return latest
        if not run.stored:
            return run
        if run.mode.next_after(run, self._calendar.now()) is Next.TODAYS_DAILY:
            return self.daily(run.player)
        return self._from_the_start(run, attempt=0, opening=())

    def next_after(self, run: Run) -> Run:
        """The run that "Play again" starts."""
        match run.mode.next_after(run, self._calendar.now()):
            case Next.SAME_PIECES:
                return self.again(run)
            case Next.NEW_PIECES:
                return self.free(run.player, run.game.rules)
            case Next.TODAYS_DAILY:
                return self.daily(run.player)
            case Next.NOTHING:
                raise RefusedError(Refusal.NO_PLAYING_AGAIN)

    def instead_of(self, run: Run) -> Run | None:
        """Other pieces in place of a run that has no move yet, if its mode has any."""
        if run.mode.next_after(run, self._calendar.now()) not in {Next.NEW_PIECES, Next.TODAYS_DAILY}:
            return None
        self.give_up(run)  # a hint may have stored it
        return self.next_after(run)

    def again(self, run: Run) -> Run:
        """A new attempt at the same pieces, from where this run began. It is stored, so that a reload keeps it."""
        if not run.stored:
            return run
        opening = self._store.moves(run.id)[: run.began] if run.began else ()
        return self._begin(self._from_the_start(run, run.attempt + 1, opening))

    def begin_afresh(self, fresh: Run) -> Run:
        """A run that stands where a fresh one does: the latest of its series if untouched, or else a new attempt."""
        latest = self.resume(fresh)
        if latest.ended or latest.assisted or latest.game.played > latest.began:
            return self._begin(fresh.model_copy(update={'attempt': latest.attempt + 1}))
        return latest

    def play(self, player: str, run: Run, drop: Drop) -> tuple[Run, Turn]:
        """Judge a drop and commit it. Once this returns, the move cannot be lost."""
        if player != run.player:
            raise RefusedError(Refusal.NOT_YOUR_RUN)
        drop.check(run.id, run.game.played)
        self._check_open(run)
        if drop.row is None or drop.col is None:
            raise RefusedError(Refusal.PIECE_OFF_BOARD)
        move = Move(drop.slot, drop.row, drop.col)
        try:
            turn = run.game.turn(move)
        except IllegalMoveError:
            raise RefusedError(Refusal.PIECE_DOES_NOT_FIT) from None
        return self._save(run, run.after(turn), move), turn

    def give_up(self, run: Run) -> Run:
        """End a run at its present score."""
        if run.ended or not run.stored:
            return run
        self._check_open(run)
        return self._save(run, run.model_copy(update={'ended': True}))

    def check_hint(self, run: Run) -> None:
        """Raise `RefusedError` unless this run may have a hint."""
        refuse_if(run.mode.hint_refusal(run))
        self._check_open(run)

    def assist(self, run: Run) -> Run:
        """Mark a run as assisted, before its hint is shown."""
        self.check_hint(run)
        return run if run.assisted else self._save(run, run.model_copy(update={'assisted': True}))

    def _begin(self, fresh: Run) -> Run:
        with suppress(StaleError):  # another tab has begun it
            self._save(fresh, fresh)
        return self.refresh(fresh)

    def _check_open(self, run: Run) -> None:
        if run.ended:
            raise RefusedError(Refusal.RUN_ENDED)
        refuse_if(run.mode.move_refusal(run, self._calendar.now()))

    def _from_the_start(self, run: Run, attempt: int, opening: tuple[Move, ...]) -> Run:
        game = run.takeover if opening and run.takeover else reduce(Game.play, opening, run.first_position)
        return Run(
            id=new_run_id(),
            player=run.player,
            series=run.series,
            attempt=attempt,
            mode=run.mode,
            game=game,
            start=run.start,
            day=run.day,
            opens=run.opens,
            closes=run.closes,
            began=len(opening),
            takeover=game if opening else None,
            opening=opening,
            opening_of=run.id,
        )

    def _save(self, before: Run, after: Run, move: Move | None = None) -> Run:
        try:
            saved = self._store.save(before, after, move, self._calendar.now())
        except ConflictError:
            if heir := self._store.heir(before.player):  # this browser has just been linked, and its runs have moved
                moved = {'player': heir}
                saved = self._save(before.model_copy(update=moved), after.model_copy(update=moved), move)
                return saved.model_copy(update={'player': before.player})
            if before.stored and self._store.get(before.id) is None:
                raise StaleError(Refusal.RUN_CLEARED_AWAY) from None
            raise StaleError from None
        for topic in (player_topic(saved.player), *saved.mode.topics(saved)):
            self._channel.announce(topic, saved.stamp)
        return saved
