"""A move reaches a party's other pages from the page that made it, and the store is read only for the others."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from engine.calendar import Calendar
from engine.coach.players import careless
from engine.services import Services
from tests.support.games import drop
from tests.support.simulated import until
from ui.party import watch


@pytest.fixture
def race(services):
    """A round under way, on a clock that the test sets."""
    race = SimpleNamespace(now=services.calendar.now())
    race.services = Services(services.database, Calendar(lambda: race.now))
    race.parties = race.services.parties
    race.code = race.parties.open('host', 'Otter').code
    race.parties.join('guest', race.code, 'Heron')
    race.now = race.parties.hosting.start_round('host', race.code).round.opens
    return race


def move(race, player='guest'):
    lives = race.parties.lives(player, race.code)
    return race.parties.play(player, lives, drop(lives.run, careless(lives.run.game)[0]))[0]


def best_score(watched):
    return watched.scene.entrants[0].score


@pytest.fixture
def watching(simulate, race, monkeypatch):
    monkeypatch.setattr(watch, 'CHECK_SECONDS', 600)

    def watching(scenario):
        async def run(_user):
            watched = watch.WatchedParty(race.services, race.parties.read(race.code), asyncio.Lock())
            first = watched.snapshot
            try:
                await until(lambda: watched.snapshot is not first)
                await scenario(watched)
            finally:
                watched.stop()

        simulate(run)

    return watching


def test_a_snapshot_with_each_move_is_what_a_read_finds_over_several_lives(race):
    snapshot, lives = race.parties.read(race.code), move(race)
    while len(lives.runs) < 3:
        snapshot = snapshot.with_move(lives)
        assert snapshot == race.parties.read(race.code)
        race.now += 5 if lives.run.ended else 0
        lives = move(race)


def test_an_old_move_or_one_that_cannot_count_changes_no_snapshot(race):
    first, _ = move(race), move(race)
    snapshot = race.parties.read(race.code)
    assert snapshot.with_move(first) is snapshot

    late = move(race, 'host')
    race.parties.hosting.end_round('host', race.code)
    ended = race.parties.read(race.code)._replace(round_scores={})
    assert ended.with_move(late) is ended


def test_a_move_that_is_passed_on_is_shown_without_a_read(watching, race, monkeypatch):
    async def scenario(watched):
        reads = []
        monkeypatch.setattr(race.parties, 'read_moves', lambda before: reads.append(before) or before)
        for _ in range(3):
            watched.pass_on(lives := move(race))
            await until(lambda lives=lives: best_score(watched) == lives.score)
        assert reads == []

    watching(scenario)


def test_a_move_that_no_page_passes_on_is_read(watching, race):
    async def scenario(watched):
        lives = move(race)
        await until(lambda: best_score(watched) == lives.score)

    watching(scenario)


def test_a_slow_read_does_not_undo_a_later_move(watching, race, monkeypatch):
    read_moves, has_read, may_answer = race.parties.read_moves, threading.Event(), threading.Event()

    def slow_read(before):
        found = read_moves(before)
        has_read.set()
        may_answer.wait(3)
        return found

    async def scenario(watched):
        monkeypatch.setattr(race.parties, 'read_moves', slow_read)
        hosts = move(race, 'host')
        await until(has_read.is_set)
        watched.pass_on(guests := move(race))
        may_answer.set()
        await until(lambda: [one.score for one in watched.scene.entrants] == [hosts.score, guests.score])

    watching(scenario)
