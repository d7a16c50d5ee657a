import json
from datetime import date

import pytest

from engine.errors import NotFoundError, RefusedError, StaleError
from engine.refusals import Refusal
from engine.word_play.service import next_level
from engine.word_play.store import PuzzleStore, SavedPuzzle, erase_player, export_player, merge_players
from engine.words import LEVEL_COUNT, dictionary, load_level
from tests.support.refusals import refused
from tests.support.words import WESH, fill_in, put


def test_every_placement_resumes_and_the_best_result_outlives_a_restart(services):
    game = services.progress.open('ada', 1)
    assert services.progress.stars('ada') == {}
    for block, home in enumerate(game.puzzle.level.homes):
        game = put(services, game, block, home)
        assert services.progress.open('ada', 1) == game
    assert (game.stars, next_level(services.progress.stars('ada'))) == (3, 2)
    game = services.progress.restart(game)
    while not game.solved:
        game, _ = services.progress.hint(services.progress.open('ada', 1))
    assert (game.stars, services.progress.stars('ada'), services.progress.stars('bo')) == (2, {1: 3}, {})


def test_a_block_goes_back_to_its_seat(services):
    start = services.progress.open('ada', 1)
    put(services, put(services, start, 0, (0, 0)), 0, None)
    assert services.progress.open('ada', 1).puzzle == start.puzzle


def test_a_stale_tab_and_an_illegal_place_change_nothing(services):
    start = services.progress.open('ada', 1)
    first = put(services, start, 0, (0, 0))
    second = put(services, first, 0, None)
    for stale in (start, first):
        with pytest.raises(StaleError):
            services.progress.hint(stale)
    for block, place in [(0, (9, 9)), (99, (0, 0)), (99, None)]:
        with pytest.raises(RefusedError):
            put(services, second, block, place)
    assert services.progress.open('ada', 1) == second


@pytest.mark.parametrize('number', [0, LEVEL_COUNT + 1])
def test_an_unknown_level(services, number):
    with refused(Refusal.NO_SUCH_LEVEL, NotFoundError, number=number):
        services.progress.open('ada', number)


def test_hints_say_what_they_did_and_their_marks_are_stored(services):
    game, kind = services.progress.hint(services.progress.open('ada', 100))
    assert (kind, game.clue.squares[0], any(game.puzzle.places)) == ('clue', (0, 0), False)
    game, kind = services.progress.hint(game)
    assert (kind, services.progress.open('ada', 100)) == ('placed', game)
    block = game.marks.block
    game = put(services, game, block, game.puzzle.legal_places(block)[-1])
    assert game.marks.block is None
    game, kind = services.progress.hint(game)
    assert (kind, services.progress.open('ada', 100).marks) == ('misplaced', (0, block, True))


def test_continue_prefers_a_begun_level_and_shuns_three_stars(services):
    def place():
        return services.progress.overview('ada').next_level

    begun = put(services, services.progress.open('ada', 9), 0, (0, 0))
    won = fill_in(services, services.progress.open('ada', 1))
    put(services, services.progress.restart(won), 0, (0, 0))
    assert (services.progress.overview('ada').begun, place()) == ({1, 9}, 9)
    put(services, begun, 0, None)
    fill_in(services, services.progress.open('ada', 2))
    assert place() == 3
    perfect = dict.fromkeys(range(1, LEVEL_COUNT + 1), 3)
    assert (next_level(perfect | {40: 2}), next_level(perfect)) == (40, LEVEL_COUNT)


def test_a_stored_grid_that_now_wins_counts_as_won(services):
    saved = SavedPuzzle(1, load_level(1).homes, hints=0, stars=1)
    PuzzleStore(services.database).save('ada', 1, saved, 0)
    overview = services.progress.overview('ada')
    assert (overview.stars, overview.solved, overview.begun) == (3, 1, set())


def test_a_full_grid_with_a_wrong_entry_does_not_win_by_its_bonus_words(services):
    game = fill_in(services, services.progress.open('ada', 17), places=WESH)
    assert len(game.puzzle.words(dictionary())) == game.puzzle.level.target
    assert (game.stars, services.progress.overview('ada').begun) == (1, {17})


def test_stars_that_an_earlier_release_gave_such_a_grid_stay(services):
    PuzzleStore(services.database).save('ada', 17, SavedPuzzle(1, WESH, hints=0, stars=3), 0)
    assert services.progress.overview('ada').level_stars == {17: 3}
    services.progress.restart(services.progress.open('ada', 17))
    assert services.progress.overview('ada').level_stars == {17: 3}


def test_a_daily_that_an_earlier_release_called_won_stays_won(services, clock, monkeypatch):
    monkeypatch.setattr('engine.word_play.service.load_daily', lambda number: load_level(17))
    saved = SavedPuzzle(1, WESH, hints=0, stars=3)
    PuzzleStore(services.database).save('ada', services.calendar.today(), saved, clock())
    game = services.progress.daily('ada')
    assert (game.stars, game.streak) == (3, 1)
    with refused(Refusal.WORD_DAILY_SOLVED):
        put(services, game, 0, None)


def test_a_replayed_level_that_is_full_but_wrong_is_begun(services):
    won = fill_in(services, services.progress.open('ada', 17))
    assert services.progress.overview('ada').begun == set()
    fill_in(services, services.progress.restart(won), places=WESH)
    overview = services.progress.overview('ada')
    assert (overview.begun, overview.level_stars) == ({17}, {17: 3})


def test_a_hint_counts_through_a_restart_until_the_level_is_won(services):
    game = services.progress.open('ada', 1)
    for _ in range(2):
        clued, _ = services.progress.hint(game)
        game = services.progress.restart(put(services, clued, 0, (0, 0)))
        assert (game.clue, any(game.puzzle.places)) == (clued.clue, False)
        game = fill_in(services, game)
        assert game.stars == 2
        game = services.progress.restart(game)
    assert fill_in(services, game).stars == 3


def test_the_daily_is_one_for_everyone_and_opens_on_its_day(services, clock):
    clock.utc = '2026-12-25T23:59'
    today = services.progress.daily('ada')
    assert (
        today.puzzle == services.progress.daily('bo').puzzle != services.progress.daily('bo', date(2026, 12, 24)).puzzle
    )
    too_late, too_early = Refusal.WORD_DAILY_NOT_OPEN, Refusal.BEFORE_FIRST_WORD_DAILY
    for day, reason in [(date(2026, 12, 26), too_late), (date(2026, 12, 20), too_early), (date.min, too_early)]:
        with refused(reason, NotFoundError):
            services.progress.daily('ada', day)
    assert services.progress.overview('ada').daily_stars == {}
    clock.utc = '2027-12-31T00:00'  # they have come round again, and the earlier result is no part of it
    assert services.progress.daily('ada').puzzle == today.puzzle


def test_a_daily_keeps_its_counts_through_a_restart_and_its_win_stands(services):
    game, _ = services.progress.hint(put(services, services.progress.daily('ada'), 0, (0, 0)))
    game = fill_in(services, services.progress.restart(game))
    assert (game.moves, game.puzzle.hints, game.stars) == (1 + len(game.puzzle.places), 1, 2)
    assert services.progress.daily('ada') == game
    with refused(Refusal.WORD_DAILY_SOLVED):
        services.progress.restart(game)
    assert services.progress.stars('ada') == {}


def test_a_streak_is_of_dailies_won_by_the_end_of_the_next_day(services, clock):
    def streaks():
        overview = services.progress.overview('ada')
        return overview.streak, overview.best_streak

    clock.utc = '2026-12-25T12:00'
    assert fill_in(services, services.progress.daily('ada')).streak == 1
    assert fill_in(services, services.progress.daily('ada', date(2026, 12, 23))).streak == 1
    clock.utc = '2026-12-26T23:58'
    late = services.progress.daily('ada')
    late = put(services, late, 0, late.puzzle.level.homes[0])
    assert streaks() == (1, 1)
    clock.utc = '2026-12-27T01:30'
    assert services.progress.current_daily('ada').day == date(2026, 12, 27)
    clock.utc = '2026-12-27T00:01'
    assert services.progress.current_daily('ada').day == date(2026, 12, 26)
    assert fill_in(services, late).streak == 2
    assert services.progress.current_daily('ada').day == date(2026, 12, 27)
    clock.utc = '2026-12-28T00:00'
    assert (streaks(), services.progress.overview('ada').dailies) == ((0, 2), 3)


def test_yesterdays_daily_mends_a_streak_and_an_earlier_one_is_practice(services, clock):
    clock.utc = '2026-12-23T12:00'
    fill_in(services, services.progress.daily('ada'))
    clock.utc = '2026-12-25T12:00'
    todays = fill_in(services, services.progress.daily('ada'))
    assert (todays.streak, todays.left_over) == (1, 'saves streak')
    yesterdays = fill_in(services, services.progress.daily('ada', date(2026, 12, 24)))
    assert (yesterdays.streak, yesterdays.streak_that_day, yesterdays.left_over) == (3, 2, None)
    earlier = fill_in(services, services.progress.daily('ada', date(2026, 12, 22)))
    assert (earlier.streak, earlier.streak_that_day, earlier.is_practice) == (3, 0, True)
    assert not services.progress.daily('ada', date(2026, 12, 23)).is_practice


def test_players_are_merged_exported_and_erased(services):
    fill_in(services, services.progress.open('ada', 1))
    stale = put(services, services.progress.open('bo', 1), 0, (0, 0))
    fill_in(services, services.progress.open('bo', 2))
    fill_in(services, services.progress.daily('bo'))
    put(services, services.progress.daily('ada'), 0, (0, 0))
    fill_in(services, services.progress.open('cy', 1))
    with services.database.write() as connection:
        merge_players(connection, 'ada', 'bo')
        exported = json.loads(json.dumps(export_player(connection, 'ada')))
    assert [row['stars'] for rows in exported.values() for row in rows] == [3, 3, 3]
    assert services.progress.open('ada', 1).puzzle == stale.puzzle
    assert (services.progress.daily('ada').streak, services.progress.stars('bo')) == (1, {})
    with services.database.write() as connection:
        erase_player(connection, 'ada')
        assert export_player(connection, 'ada') == {'word_levels': [], 'word_dailies': []}
    assert services.progress.stars('cy') == {1: 3}
