"""What a teacher needs of a party: ending a round, keeping the party, the results, and guests who come and go."""

import csv

import pytest

from engine.errors import NotFoundError, StaleError
from engine.party import hosting, rivals
from engine.party.rules import Phase
from engine.refusals import Refusal
from tests.support.games import drop, poor_moves
from tests.support.hosts.server import NOON, timestamp
from tests.support.refusals import refused
from ui.language import ENGLISH
from ui.party.results_file import results_csv


class Clock:
    now = timestamp(NOON)

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


class Lesson:
    """Otter hosts Heron and Lynx. Each player's id is their name."""

    def __init__(self, services, clock):
        self.parties, self.hosting, self.clock = services.parties, services.parties.hosting, clock
        self.code = self.parties.open('Otter', 'Otter').code
        for name in ('Heron', 'Lynx'):
            self.parties.join(name, self.code, name)

    @property
    def scene(self):
        return self.parties.read(self.code).scene(self.clock())

    def seat(self, player):
        return self.scene.party.seat_of(player).number

    def start(self):
        self.hosting.start_round('Otter', self.code)
        self.clock.now += 3

    def move(self, player, lives=None):
        lives = lives or self.parties.lives(player, self.code)
        return self.parties.play(player, lives, drop(lives.run, next(poor_moves(lives.run.game))))[0]

    def round_won_by(self, player):
        self.start()
        score = self.move(player).score
        self.clock.now += 20
        self.hosting.end_round('Otter', self.code)
        return score

    def ranking(self):
        return [(one.name, one.score) for one in self.scene.ranking]


@pytest.fixture
def lesson(services, clock):
    return Lesson(services, clock)


def test_ending_a_round_keeps_the_scores_that_stand_whatever_a_late_page_sends(lesson, services):
    lesson.start()
    begun, unbegun = lesson.move('Heron'), lesson.parties.lives('Lynx', lesson.code)
    with refused(Refusal.NOT_THE_HOST):
        lesson.hosting.end_round('Heron', lesson.code)
    lesson.hosting.end_round('Otter', lesson.code)
    with pytest.raises(StaleError):
        lesson.move('Heron', begun)
    lesson.move('Lynx', unbegun)
    assert (lesson.scene.phase, lesson.ranking()) == (Phase.RESULTS, [('Heron', begun.score), ('Lynx', 0)])
    assert services.replays.open('Lynx', begun.run.id).run.ended
    lesson.start()
    assert [line.rounds for line in lesson.parties.results('Otter', lesson.code)] == [[begun.score], [0]]


def test_a_round_ended_in_its_countdown_does_not_count_and_closing_ends_one_too(lesson):
    lesson.hosting.start_round('Otter', lesson.code)
    assert lesson.hosting.end_round('Otter', lesson.code).rounds == ()
    lesson.start()
    score = lesson.move('Lynx').score
    lesson.hosting.end('Otter', lesson.code)
    assert (lesson.scene.is_over, lesson.ranking()[0]) == (True, ('Lynx', score))


def test_after_the_last_round_the_podium_is_overall_and_the_same_people_can_play_again(lesson):
    lesson.hosting.set_planned_rounds('Otter', lesson.code, 3)
    won = [lesson.round_won_by(player) for player in ('Heron', 'Heron')]
    assert (lesson.scene.is_over, lesson.ranking()[0]) == (False, ('Heron', won[1]))
    last = lesson.round_won_by('Lynx')
    assert (lesson.scene.is_over, dict(lesson.ranking())) == (True, {'Heron': sum(won), 'Lynx': last})
    with refused(Refusal.PARTY_OVER):
        lesson.start()
    lesson.hosting.end('Otter', lesson.code)
    lesson.hosting.play_again('Otter', lesson.code)
    assert (lesson.scene.phase, lesson.ranking()) == (Phase.LOBBY, [('Otter', 0), ('Heron', 0), ('Lynx', 0)])


def test_whoever_opened_it_cannot_be_removed_and_takes_it_back_and_a_locked_one_is_not_taken(lesson):
    lesson.hosting.set_locked('Otter', lesson.code, True)
    lesson.clock.now += 61
    with refused(Refusal.PARTY_LOCKED):
        lesson.hosting.take_over('Heron', lesson.code)
    lesson.hosting.set_locked('Otter', lesson.code, False)
    lesson.clock.now += 61
    lesson.hosting.hand_over('Otter', lesson.code, lesson.seat('Heron'))
    with refused(Refusal.FOUNDER_KEEPS_NAME):
        lesson.hosting.rename('Heron', lesson.code, lesson.seat('Otter'), 'Fox')
    assert lesson.hosting.rename_all('Heron', lesson.code, ['Fox 10', 'Owl 11']).seat_of('Otter').name == 'Otter'
    with refused(Refusal.FOUNDER_STAYS):
        lesson.hosting.remove('Heron', lesson.code, lesson.seat('Otter'))
    lesson.hosting.set_locked('Heron', lesson.code, True)
    assert lesson.hosting.take_over('Otter', lesson.code).is_host('Otter')
    assert lesson.hosting.hand_over('Otter', lesson.code, lesson.seat('Lynx')).is_host('Lynx')


def test_results_are_for_the_host_after_closing_too_and_names_stay_text(lesson):
    lesson.hosting.rename('Otter', lesson.code, lesson.seat('Heron'), '=1+1')
    lesson.hosting.rename('Otter', lesson.code, lesson.seat('Lynx'), 'さくら, "ليلى";@x')
    score = lesson.round_won_by('Heron')
    lesson.hosting.end('Otter', lesson.code)
    with refused(Refusal.NOT_THE_HOST, NotFoundError):
        lesson.parties.results('Heron', lesson.code)
    file = results_csv(ENGLISH, lesson.parties.results('Otter', lesson.code))
    assert file.startswith(b'\xef\xbb\xbfplace,name,total,round 1\r\n')
    rows = list(csv.reader(file.decode('utf-8-sig').splitlines()))[1:]
    assert rows == [['1', "'=1+1", str(score), str(score)], ['2', 'さくら, "ليلى";\'@x', '0', '0']]


def test_a_guest_who_leaves_or_is_removed_has_their_points_on_coming_back(lesson, services):
    score = lesson.round_won_by('Heron')
    lesson.parties.leave('Heron', lesson.code)
    assert (lesson.scene.entrants[0].is_away, lesson.parties.joined_by('Heron')) == (True, [])
    lesson.parties.join('Heron', lesson.code, 'Heron')
    lesson.hosting.remove('Otter', lesson.code, lesson.seat('Heron'))
    assert lesson.ranking() == [('Lynx', 0)]
    lesson.hosting.let_back_in('Otter', lesson.code, lesson.seat('Heron'))
    lesson.hosting.rename_all('Otter', lesson.code, ['Fox 10', 'Owl 11'])
    assert (lesson.ranking(), services.names.of('Heron')) == ([('Fox 10', score), ('Owl 11', 0)], 'Heron')
    with refused(Refusal.NAME_FIXED_IN_PARTY):
        lesson.parties.correct_name('Heron', lesson.code, 'Heron')
    with refused(Refusal.HOST_CANNOT_LEAVE):
        lesson.parties.leave('Otter', lesson.code)


def test_those_who_have_gone_are_away_and_do_not_fill_the_party(lesson, monkeypatch):
    monkeypatch.setattr(hosting, 'MAX_PLAYERS', 3)
    with refused(Refusal.PARTY_FULL):
        lesson.parties.join('Wren', lesson.code, 'Wren')
    lesson.clock.now += 20
    lesson.hosting.note_presence(lesson.scene.party, [lesson.seat('Otter'), lesson.seat('Heron')])
    assert [one.name for one in lesson.scene.entrants if one.is_away] == ['Lynx']
    lesson.parties.join('Wren', lesson.code, 'Wren')
    assert lesson.parties.correct_name('Wren', lesson.code, 'heron').seat_of('Wren').name == 'heron 2'
    assert lesson.parties.leave('Wren', lesson.code).seat_of('Wren') is None


def test_a_later_coach_cannot_change_a_finished_round(lesson, monkeypatch):
    lesson.hosting.set_rival('Otter', lesson.code, 'easy', True)
    lesson.round_won_by('Heron')
    lesson.hosting.set_minutes('Otter', lesson.code, 1)
    lesson.start()
    lesson.clock.now += 60
    before = lesson.scene.standings, lesson.parties.results('Otter', lesson.code)
    monkeypatch.setitem(rivals.RIVALS, 'easy', rivals.Rival('Easy bot', 100, 1))
    for cached in (rivals.play_round, rivals.final_score):
        cached.cache_clear()
    assert (lesson.scene.standings, lesson.parties.results('Otter', lesson.code)) == before
    assert all(before[1][0].rounds)


def test_racing_alone_starts_at_once_and_can_be_done_again_and_again(services, clock):
    codes = set()
    for _ in range(4):
        party = services.parties.race_alone('ada', 'You')
        assert (party.phase(clock()), party.round.rivals, len(party.rounds)) == (
            Phase.COUNTDOWN,
            tuple(rivals.RIVALS),
            1,
        )
        codes.add(party.code)
        services.parties.hosting.set_minutes('ada', party.code, 1)
        clock.now += 200
    assert (len(codes), services.names.of('ada')) == (1, '')
