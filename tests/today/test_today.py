"""A day's round, and the texts that share it."""

from engine.blocks import Game
from engine.daily.service import course
from tests.support import games
from tests.support.words import fill_in
from ui.language.catalogues import LANGUAGES
from ui.paths import Links
from ui.today.stories import blocks_story, day_story, words_story

LINKS = Links('https://example.org')


def do_drills(services, *numbers):
    for number in numbers:
        services.drills.give_up(services.drills.open('ada', str(number)))


def test_the_round_fills_up_and_is_empty_again_the_next_day(services, clock):
    def state():
        today = services.today.round('ada')
        return bool(today.blocks), bool(today.words), today.drills, today.is_done, today.streak

    run = games.play(services, services.runs.daily('ada'), [(0, 0, 0)])
    assert state() == (False, False, 0, False, 0)
    games.finish(services, run)
    fill_in(services, services.progress.daily('ada'))
    do_drills(services, 1, 2)
    assert state() == (True, True, 2, False, 1)
    do_drills(services, 3, 4)
    assert state() == (True, True, 3, True, 1)
    clock.utc = '2026-12-26T00:01'
    assert state() == (False, False, 0, False, 1)


def test_a_course_has_a_stage_for_each_eighth_or_for_each_move():
    start = Game.new('classic', 'demo')
    moves = tuple(games.poor_moves(start))
    assert (course(start, ()), course(start, moves[:2])) == ((), ('open', 'open'))
    stages = course(start, moves)
    assert (len(stages), stages[0]) == (8, 'open')
    assert stages[-1] in {'half full', 'crowded'}


def test_each_text_has_five_lines_at_most_and_ends_with_its_link(services):
    games.finish(services, services.runs.daily('ada'))
    fill_in(services, services.progress.daily('ada'))
    do_drills(services, 1)
    t, today = LANGUAGES.load('en'), services.today.round('ada')
    blocks = blocks_story(t, LINKS, today.blocks, today.course, today.streak, '2nd of 3').splitlines()
    words, day = words_story(t, LINKS, today.words).splitlines(), day_story(t, LINKS, today).splitlines()
    assert [len(lines) for lines in (blocks, words, day)] == [5, 5, 5]
    assert blocks[3:] == ['🔥 1-day streak · 2nd of 3', f'https://example.org/?day={today.day}']
    assert (len(blocks[2]), set(blocks[2]) - set('🟩🟨🟥⭐')) == (8, set())
    assert words[2] == '🟦' * 8
    assert day[1:4] == [f'{blocks[1]} {blocks[2]}', f'★★★ {words[2]}', '🎯 Drills: 1 of 3 · 🔥 1-day streak']
