"""Linking, as a property of random pairs of histories."""

from datetime import date
from itertools import islice
from random import Random

import pytest

from engine.blocks import RULE_SETS
from engine.runs.drop import Drop
from tests.support.careers import link
from tests.support.games import drop, play, poor_moves
from tests.support.words import fill_in

DAYS = [date(2026, 12, day) for day in (25, 26, 27)]
PLAYERS = ('ada', 'bo')


def some_moves(services, run, count):
    return play(services, run, islice(poor_moves(run.game), count))


def play_a_day(services, random, player, day):
    if random.random() < 0.8:
        run = some_moves(services, services.runs.daily(player, day), random.randint(1, 4))
        if random.random() < 0.6:
            run = services.runs.give_up(run)
            if random.random() < 0.5:
                services.daily.post(player, day, player)
            if random.random() < 0.3:
                some_moves(services, services.runs.again(run), 5)
    some_moves(services, services.runs.free(player, random.choice(list(RULE_SETS)), str(day.day)), random.randint(0, 3))

    words = [services.progress.open(player, day.day - 24), services.progress.daily(player, day)]
    if day != DAYS[0]:
        words.append(services.progress.daily(player, DAYS[DAYS.index(day) - 1]))
    for game in words:
        if not game.played and random.random() < 0.7:
            for _ in range(random.choice([0, 0, 1, 3])):
                game, _ = services.progress.hint(game)
            if not any(game.puzzle.places):
                fill_in(services, game, but=random.choice([0, 0, 2]))

    for _ in range(random.randint(0, 2)):
        opened = services.drills.open(player, str(random.randint(1500, 1506)))
        if random.random() < 0.3:
            services.drills.give_up(opened)
        else:
            for move, (slot, row, col) in enumerate(opened.attempt.drill.answer):
                opened, _ = services.drills.play(opened, Drop(run=opened.id, move=move, slot=slot, row=row, col=col))


def race(services, player, code, moves):
    """Play so many moves of the life under way, or fewer if it ends."""
    lives = services.parties.lives(player, code)
    for move in islice(poor_moves(lives.run.game), moves):
        lives, _ = services.parties.play(player, lives, drop(lives.run, move))
    return lives


def play_a_party(services, clock, random):
    host, guest = random.sample(PLAYERS, 2)
    code = services.parties.open(host, host).code
    services.parties.join(guest, code, guest)
    for hour in (13, 14):
        clock.utc = f'2026-12-27T{hour}:00'
        services.parties.hosting.start_round(host, code)
        for second in (10, 30):
            clock.utc = f'2026-12-27T{hour}:00:{second}'
            for player in PLAYERS:
                race(services, player, code, random.choice([0, 1, 6, 99]))
    return code


def shown_to(services, player, code):
    """Every figure that a merge must not lower, by name."""
    career, words = services.players.history.summary(player), services.progress.overview(player)
    drills, snapshot = services.drills.progress(player), services.parties.read(code)
    seat = snapshot.party.seat_of(player).number
    return {
        'streak': career.dailies.streak,
        'longest streak': career.dailies.longest_streak,
        **{f'daily of {day}': score for day, score in career.dailies.scores.items()},
        **{f'{rules} best': best for rules, best in career.bests.items()},
        'word streak': words.streak,
        'longest word streak': words.best_streak,
        **{f'level {level}': stars for level, stars in words.level_stars.items()},
        **{f'word daily of {day}': stars for day, stars in words.daily_stars.items()},
        **{f'grid of {day}': services.progress.daily(player, day).stars for day in DAYS},
        'drills solved': drills.solved,
        'drill streak': drills.streak,
        'longest drill streak': drills.best_streak,
        'first round': snapshot.earlier.get(seat, 0),
        'second round': services.parties.lives(player, code).score,
    }


@pytest.mark.parametrize('seed', range(6))
def test_a_merge_lowers_nothing_and_earns_no_entry(services, clock, seed):
    random = Random(seed)
    for day in DAYS:
        clock.utc = f'{day}T12:00'
        for player in random.sample(PLAYERS, 2):
            play_a_day(services, random, player, day)
    code = play_a_party(services, clock, random)
    before = [shown_to(services, player, code) for player in PLAYERS]
    days_before = {day: [services.daily.player_day(player, day) for player in PLAYERS] for day in DAYS}
    leaderboards = [services.daily.standings(day) for day in DAYS]

    link(services, 'bo', to='ada')

    after = shown_to(services, 'ada', code)
    assert [name for shown in before for name, figure in shown.items() if after[name] < figure] == []
    for name in ('first round', 'second round'):
        assert after[name] == max(shown[name] for shown in before)
    assert [services.daily.standings(day) for day in DAYS] == leaderboards
    for day, both in days_before.items():
        merged, ranked = services.daily.player_day('ada', day), [one.ranked for one in both if one.ranked]
        best = max(((run.ended, run.game.score) for run in ranked), default=None)
        assert (merged.ranked and (merged.ranked.ended, merged.ranked.game.score)) == best
        if posted := [one.entry.run for one in both if one.entry]:
            assert (merged.can_post, merged.posted_another_run) == (False, merged.ranked.id not in posted)


@pytest.mark.parametrize(('ahead', 'behind'), [PLAYERS, PLAYERS[::-1]])
def test_a_round_goes_on_from_the_higher_total_though_the_other_had_more_lives(services, clock, ahead, behind):
    code = services.parties.open(behind, 'Otter').code
    services.parties.join(ahead, code, 'Heron')
    services.parties.hosting.start_round(behind, code)
    clock.utc = '2026-12-25T12:00:10'
    services.runs.give_up(race(services, behind, code, 1).run)
    clock.utc = '2026-12-25T12:00:30'
    assert len(race(services, behind, code, 1).runs) == 2
    total, watched = race(services, ahead, code, 99).score, services.parties.read(code)
    link(services, 'bo', to='ada')

    assert [entrant.score for entrant in services.parties.read(code, watched).scene(clock()).entrants] == [total]
    clock.utc = '2026-12-25T12:00:50'
    assert race(services, 'ada', code, 1).score == services.parties.lives('ada', code).score > total


def test_a_host_who_only_ran_the_screen_takes_over_the_other_devices_score(services, clock):
    code = services.parties.open('ada', 'Otter').code
    services.parties.join('bo', code, 'Heron')
    services.parties.hosting.set_playing('ada', code, False)
    services.parties.hosting.start_round('ada', code)
    clock.utc = '2026-12-25T12:00:10'
    total = race(services, 'bo', code, 2).score
    link(services, 'bo', to='ada')
    assert services.parties.lives('ada', code).score == total > 0
