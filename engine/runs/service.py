"""Starting, resuming and playing runs of the block game. What differs between modes is asked of the mode."""

import re
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import reduce

from engine.blocks import Game, Move, Rules, Turn
from engine.calendar import DAY, Calendar
from engine.challenges.mode import ChallengeMode
from engine.channel import Channel, player_topic
from engine.daily.mode import DailyMode
from engine.errors import ConflictError, NotFoundError, RefusedError, StaleError, StoreError, refuse_if
from engine.party.mode import PartyMode
from engine.players.device_store import DeviceStore
from engine.players.identity import save_for
from engine.refusals import Refusal
from engine.review.mode import RetryMode
from engine.runs.drop import Drop, turn_of
from engine.runs.mode import Mode, Next, Opening
from engine.runs.modes import FreeMode
from engine.runs.run import Run, is_run_id
from engine.runs.store import RunStore

SEED_LETTERS = 'abcdefghjkmnpqrstuvwxyz23456789'  # none that look alike, since people read seeds aloud
RECENT_SECONDS = 3600
MOST_LINKS = 20  # followed back at once, along a chain of second chances


def read_seed(text: str) -> str:
    """The seed in a link. It cannot hold a colon, so no link deals a daily.

    >>> read_seed('Demo7')
    'demo7'
    """
    if not re.fullmatch('[A-Za-z0-9]{1,32}', text):
        raise RefusedError(Refusal.BAD_SEED)
    return text.lower()


class Runs:
    """All that a player may do with a run. Where a method takes a `run_id`, that names one attempt of a series."""

    def __init__(self, store: RunStore, devices: DeviceStore, calendar: Calendar, channel: Channel) -> None:
        self._store = store
        self._devices = devices
        self._calendar = calendar
        self._channel = channel
        self.milestone_listeners: list[Callable[[Run], None]] = []
        """Each is called once a run has begun, and once it has ended. No other move costs them anything.

        A ranked run is `ranked` to them as it ends, even if it ends below the one that counts.
        """

    def find(self, player: str, mode: Mode, run_id: str = '') -> Run | None:
        """The player's stored run in a mode's series: the one named if it is theirs, or else the latest."""
        named = self._store.get(run_id) if is_run_id(run_id) else None
        if named and (named.player, named.series) == (player, mode.series):
            return named
        return self._store.latest(player, mode.series)

    def resume(self, fresh: Run, run_id: str = '') -> Run:
        """The player's run in the same series as a fresh one, or else the fresh one."""
        return self.find(fresh.player, fresh.mode, run_id) or fresh

    def daily(self, player: str, day: date | None = None, run_id: str = '') -> Run:
        """The player's run of a daily, by default today's. A day that has closed opens as practice."""
        today = self._calendar.today()
        mode = DailyMode(day or today)
        if mode.day > today:
            raise NotFoundError(Refusal.DAILY_NOT_OPEN, day=mode.day)
        first, found = mode.first_attempt(self._calendar.now()), self.find(player, mode, run_id)
        if found and run_id and self._move_refusal(found):  # it has ended, or its day has closed
            latest = self.find(player, mode)
            if latest and (not found.ended or found.attempt < first or self._is_ranked_and_open(latest)):
                found = latest
        if found is None:
            return mode.new_run(player, first)
        is_out_of_time = found.ranked and self._calendar.is_closed(mode.day)
        if is_out_of_time or (found.ended and found.attempt < first):
            return mode.new_run(player, max(first, found.attempt + 1))
        return found

    def current_daily(self, player: str) -> Run:
        """Today's daily, unless the player was in the middle of yesterday's within the last hour."""
        today = self._calendar.today()
        todays = self.daily(player, today)
        if not todays.stored:
            last = self.find(player, DailyMode(today - DAY))
            recent = last and last.updated and self._calendar.now() - last.updated < RECENT_SECONDS
            if last and recent and last.game.played and not last.ended:
                return last
        return todays

    def free(self, player: str, rules: Rules, seed: str | None = None, run_id: str = '') -> Run:
        """The player's run with this seed, or a new one. Without a seed, a random one."""
        seed = ''.join(secrets.choice(SEED_LETTERS) for _ in range(8)) if seed is None else read_seed(seed)
        return self.resume(FreeMode(rules, seed).new_run(player), run_id)

    def resume_free(self, player: str, rules: Rules) -> Run:
        """The free run that the player left unfinished under these rules, or a new one."""
        last = self._store.last_touched(player, FreeMode, rules, self._calendar.now(), ended=False)
        return last if last and not last.size_refusal else self.free(player, rules)

    def last_rules(self, player: str, opened: Rules | None = None, opened_at: float = 0) -> Rules:
        """Those of the last free move, unless others were opened since. Before any free play, the last challenge's."""
        now = self._calendar.now()
        last = self._store.last_touched(player, FreeMode, None, now)
        moved_at = last.updated if last and last.updated else 0
        if opened and moved_at <= opened_at <= now:
            return opened
        last = last or self._store.last_touched(player, ChallengeMode, None, now)
        return last.game.rules if last else 'classic'

    def last_finished_free(self, player: str) -> Run | None:
        return self._store.last_touched(player, FreeMode, None, self._calendar.now(), ended=True)

    def saved_retry(self, player: str, source: str, move: int, run_id: str = '') -> Run | None:
        """The player's stored retry of a run, which goes on though that run is deleted."""
        return self.find(player, RetryMode(source, move), run_id) if is_run_id(source) else None

    def first_game(self, run: Run) -> Run | None:
        """The player's lost run that this one is a second chance at, or the first of a chain of them."""
        first = None
        for _ in range(MOST_LINKS):
            source = self._store.get(run.mode.source) if isinstance(run.mode, RetryMode) else None
            if not (source and source.player == run.player and _takes_over_last_tray(run, source)):
                break
            first = run = source
        return first

    def going_on_from(self, player: str, lost: Run) -> Run | None:
        """The player's unfinished practice that a second chance at a run became, or the last of a chain of them."""
        for _ in range(MOST_LINKS):
            retry = self.saved_retry(player, lost.id, _last_tray_start(lost)) if lost.lost else None
            if retry is None or not retry.ended:
                return retry
            lost = retry
        return None

    def best(self, player: str, rules: Rules) -> int:
        return self._store.best(player, rules)

    def refresh(self, run: Run) -> Run:
        """The true state of a run, or once it is over, of an attempt played since. A deleted run begins afresh."""
        latest = self._store.latest(run.player, run.series)
        own = self._store.get(run.id) if latest and latest.id != run.id else latest
        if own and latest and own.player == run.player:
            was_cut_short = not run.ended and not own.game.over  # in another tab, or by linking a device
            was_set_aside = own.mode.ranks_first_attempt and own.attempt < 0
            gives_way = was_cut_short or was_set_aside or _is_later(latest, own) or self._is_ranked_and_open(latest)
            return latest if self._move_refusal(own) and gives_way else own
        lowest = run.mode.first_attempt(self._calendar.now()) if run.stored else run.attempt
        if latest and latest.attempt >= lowest:
            return latest
        return _from_the_start(run, lowest, None) if run.stored else run

    def next_after(self, run: Run) -> Run:
        """The run that "Play again" starts."""
        match run.mode.next:
            case Next.SAME_PIECES:
                return self.again(run)
            case Next.NEW_PIECES:
                return self.free(run.player, run.game.rules)
            case Next.NOTHING:
                raise RefusedError(Refusal.NO_PLAYING_AGAIN)

    def instead_of(self, run: Run) -> Run | None:
        """Other pieces in place of a run that has no move yet, if its mode has any."""
        if run.mode.next is not Next.NEW_PIECES:
            return None
        self.give_up(run)  # a hint may have stored it
        return self.next_after(run)

    def again(self, run: Run) -> Run:
        """A new attempt at the same pieces, from where this run began. It is stored, so that a reload keeps it."""
        if not run.stored:
            return run
        latest = self.resume(run)
        if latest.id != run.id and self._is_ranked_and_open(latest):
            return latest  # a linked device has begun it, and practice waits until it has ended
        if latest.id != run.id and not latest.ended and not latest.ranked and _is_later(latest, run):
            return latest  # another tab has begun it
        return self._begin(_from_the_start(run, latest.attempt + 1, self._opening_of(run)))

    def begin_afresh(self, fresh: Run) -> Run:
        """A run that stands where a fresh one does: the latest of its series if untouched, or else a new attempt."""
        latest = self.resume(fresh)
        if latest.ended or latest.assisted or latest.game.played > latest.began:
            return self._begin(fresh.model_copy(update={'attempt': latest.attempt + 1}))
        return latest

    def go_on(self, fresh: Run, moves: Sequence[Move]) -> Run:
        """Store a new attempt that begins with these moves, which its player found in a lesson."""
        run = self.begin_afresh(fresh)
        if run.game != fresh.game:  # another tab has just begun one, and moved in it
            raise StaleError
        for move in moves:
            run = self._save(run, run.after(run.game.turn(move)), move)
        return run

    def play(self, player: str, run: Run, drop: Drop) -> tuple[Run, Turn]:
        """Judge a drop and commit it. Once this returns, the move cannot be lost."""
        if player != run.player:
            raise RefusedError(Refusal.NOT_YOUR_RUN)
        move, turn = turn_of(drop, run.id, run.game, self._move_refusal(run))
        return self._save(run, run.after(turn), move), turn

    def give_up(self, run: Run) -> Run:
        """End a run at its present score."""
        if run.ended or not run.stored:
            return run
        refuse_if(self._move_refusal(run))
        return self._save(run, run.model_copy(update={'ended': True}))

    def check_hint(self, run: Run) -> None:
        """Raise `RefusedError` unless this run may have a hint."""
        refuse_if(run.mode.hint_refusal() or self._move_refusal(run) or run.size_refusal)

    def assist(self, run: Run) -> Run:
        """Mark a run as assisted, before its hint is shown."""
        self.check_hint(run)
        return run if run.assisted else self._save(run, run.model_copy(update={'assisted': True}))

    def _begin(self, fresh: Run) -> Run:
        with suppress(StaleError):  # another tab has begun it
            self._save(fresh, fresh)
        return self.refresh(fresh)

    def _move_refusal(self, run: Run) -> RefusedError | None:
        return RefusedError(Refusal.RUN_ENDED) if run.ended else run.mode.move_refusal(run, self._calendar.now())

    def _is_ranked_and_open(self, run: Run) -> bool:
        return run.ranked and not self._move_refusal(run)

    def _opening_of(self, run: Run) -> Opening | None:
        moves = self._store.moves(run.id)[: run.began] if run.began else ()
        if not moves:
            return None
        return Opening(moves, run.id, run.mode.columns.takeover or reduce(Game.play, moves, run.first_position))

    def _save(self, before: Run, after: Run, move: Move | None = None) -> Run:
        def save(player: str) -> Run:
            saved = self._store.save(_played_by(before, player), _played_by(after, player), move, self._calendar.now())
            for topic in (player_topic(player), *saved.mode.topics):
                self._channel.announce(topic, saved.stamp)
            if saved.ended or not before.stored:
                was_outscored = before.ranked and not saved.ranked
                for listener in self.milestone_listeners:
                    with suppress(StoreError):  # the move itself is committed
                        listener(saved.model_copy(update={'contends': True}) if was_outscored else saved)
            return saved

        try:
            return _played_by(save_for(self._devices, before.player, save), before.player)
        except ConflictError:
            if before.stored and self._store.get(before.id) is None:
                raise StaleError(Refusal.RUN_CLEARED_AWAY) from None
            raise StaleError from None


def _is_later(run: Run, other: Run) -> bool:
    """Whether a run was last played after another, or in the same instant."""
    return (run.updated or 0) >= (other.updated or 0)


def _takes_over_last_tray(retry: Run, source: Run) -> bool:
    if isinstance(source.mode, PartyMode) or not source.lost:
        return False
    return retry.began == _last_tray_start(source)


def _last_tray_start(run: Run) -> int:
    return run.game.played - run.game.tray.count(None)


def _played_by(run: Run, player: str) -> Run:
    return run if run.player == player else run.model_copy(update={'player': player})


def _from_the_start(run: Run, attempt: int, opening: Opening | None) -> Run:
    game = opening.position if opening else run.first_position
    return Run(player=run.player, attempt=attempt, mode=run.mode.taking_over(opening), game=game, start=run.start)
