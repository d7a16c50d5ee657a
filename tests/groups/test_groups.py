"""Groups: a week's points, who may do what, the limits, and what linking, deleting and pruning do to them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest

from engine.admin.pruning import OldRuns
from engine.calendar import Calendar
from engine.errors import NotFoundError, StoreError
from engine.groups import player_store as group_player_store
from engine.groups import service as group_service
from engine.groups.news import group_topic
from engine.players.hidden_name_store import hidden_group_names
from engine.refusals import Refusal, RefusedError
from engine.services import Services
from engine.store.database import Database
from tests.support import games
from tests.support.careers import link, store_career
from tests.support.old_stores import restore, unmigrated
from tests.support.refusals import refused
from tests.support.words import fill_in, put

MONDAY = date(2026, 12, 21)


@pytest.fixture
def group(services, clock):
    """Ada's, which Bo and Cy joined on the Monday."""
    clock.utc = '2026-12-21T09:00'
    made = services.groups.create('ada', 'Ada', 'Home')
    for player in ('bo', 'cy'):
        services.groups.join(player, made.invitation, player.title())
    return made


def score(services, day, **scores):
    for player, points in scores.items():
        store_career(services, player, {date(2026, 12, day): points})


def table(services, group, week=None, game='blocks', viewer='ada'):
    lines = services.group_tables.read(viewer, group.id, week).lines[game]
    return [(line.place, line.name.text, line.points) for line in lines]


def winners(services, group):
    return [
        (week.monday, [name.text for name in week.winners['blocks']])
        for week in services.group_tables.read('ada', group.id).past
    ]


def test_a_week_with_a_tie_a_mended_day_a_member_from_thursday_and_sundays_close(services, clock, group):
    score(services, 21, ada=900, bo=400, cy=400, di=1000)
    assert table(services, group) == [(1, 'Ada', 3), (2, 'Bo', 1), (2, 'Cy', 1)]

    clock.utc = '2026-12-23T09:00'
    score(services, 22, bo=1)
    games.finish(services, services.runs.daily('cy', date(2026, 12, 22)))  # a day late
    assert table(services, group) == [(1, 'Ada', 3), (1, 'Cy', 3), (3, 'Bo', 2)]

    clock.utc = '2026-12-24T09:00'
    services.groups.join('di', group.invitation, 'Di')  # her Monday counts
    assert table(services, group) == [(1, 'Di', 4), (2, 'Ada', 3), (2, 'Cy', 3), (4, 'Bo', 2)]

    for day in (23, 24, 25, 26):
        score(services, day, bo=5)
    clock.utc = '2026-12-28T23:59'
    assert (table(services, group, MONDAY)[0], winners(services, group)) == ((1, 'Bo', 5), [])  # five of his six days
    score(services, 27, bo=5)
    games.finish(services, services.runs.daily('ada', date(2026, 12, 27)))
    clock.utc = '2026-12-29T00:00'
    assert winners(services, group) == [(MONDAY, ['Ada', 'Bo'])]
    assert {points for _, _, points in table(services, group)} == {0}


def test_a_member_from_a_later_week_has_no_part_in_an_earlier_one(services, clock, group):
    score(services, 27, ada=5, di=9)
    clock.utc = '2026-12-28T09:00'
    services.groups.join('di', group.invitation, 'Di')
    assert table(services, group, MONDAY) == [(1, 'Ada', 1), (2, 'Bo', 0), (2, 'Cy', 0)]


def test_words_go_by_stars_then_by_moves_and_a_late_win_is_practice(services, clock, group):
    fill_in(services, services.progress.hint(services.progress.daily('ada'))[0])
    slow = services.progress.daily('bo')
    fill_in(services, put(services, put(services, slow, 0, slow.puzzle.level.homes[0]), 0, None))
    services.groups.join('di', group.invitation, 'Di')
    fill_in(services, services.progress.daily('di'))
    clock.utc = '2026-12-23T00:00'
    fill_in(services, services.progress.daily('cy', MONDAY))
    assert table(services, group, game='words') == [(1, 'Di', 3), (2, 'Bo', 2), (3, 'Ada', 1), (4, 'Cy', 0)]


def test_a_game_under_way_has_no_place_and_only_its_start_and_end_are_news(services, group):
    heard = []
    services.channel.listen(group_topic(group.id), heard.append)
    run = services.runs.daily('bo')
    run = games.play(services, run, list(games.poor_moves(run.game))[:5])
    assert (len(heard), services.group_tables.places_today('bo')[0].places, table(services, group)[1][2]) == (1, {}, 0)
    games.finish(services, run)
    score(services, 21, ada=9000)
    assert (len(heard), services.group_tables.places_today('bo')[0].places) == (2, {'blocks': (2, 2)})
    assert services.group_tables.read('cy', group.id).own_run is None


@pytest.mark.parametrize('change', ['leave', 'remove', 'prune', 'link', 'delete'])
def test_nothing_changes_a_final_week_though_nobody_has_looked_at_it(services, clock, group, change):
    score(services, 21, ada=900, bo=400, cy=100, elsewhere=5000)
    clock.utc = '2026-12-30T09:00'
    if change == 'leave':
        services.groups.leave('cy', group.id)
    elif change == 'remove':
        services.groups.remove('ada', group.id, services.groups.open('ada', group.id).member('cy').number)
    elif change == 'prune':
        services.group_tables.settle_all()
        assert OldRuns(services.database).prune(clock(), ranked_too=True) == 4
    elif change == 'link':
        link(services, 'elsewhere', to='cy')
    else:
        services.players.erase('cy', 'cy')
    assert table(services, group, MONDAY) == [(1, 'Ada', 3), (2, 'Bo', 2), (3, '' if change == 'delete' else 'Cy', 1)]


@pytest.mark.parametrize(('device', 'to'), [('ada', 'cy'), ('cy', 'ada')])
def test_linking_two_members_makes_one_and_lowers_nobody(services, group, device, to):
    score(services, 21, ada=900, bo=400, cy=100)
    link(services, device, to=to)
    assert table(services, group, viewer=to) == [(1, to.title(), 3), (2, 'Bo', 2)]
    assert services.groups.open(to, group.id).owner.player == to


def test_only_the_owner_runs_it_and_a_stranger_finds_nothing(services, group):
    groups, cy = services.groups, services.groups.open('ada', group.id).member('cy').number
    actions = [
        (groups.rename, 'X'),
        (groups.remove, cy),
        (groups.hand_over, cy),
        (groups.delete,),
        (groups.replace_invitation,),
    ]
    for action, *arguments in actions:
        with refused(Refusal.NOT_THE_OWNER):
            action('bo', group.id, *arguments)
        with refused(Refusal.NO_SUCH_GROUP, NotFoundError):
            action('stranger', group.id, *arguments)
    groups.remove('ada', group.id, cy)
    with refused(Refusal.NO_SUCH_GROUP, NotFoundError):
        services.group_tables.read('cy', group.id)
    with refused(Refusal.NO_SUCH_INVITATION, NotFoundError):
        groups.join('cy', group.invitation, 'Cy')


def test_it_passes_to_the_longest_standing_member_and_ends_with_the_last(services, group):
    groups = services.groups
    groups.join('di', group.invitation, 'bo')
    assert list(groups.open('di', group.id).namesakes.values()) == [1, 1, 1, 2]
    groups.hand_over('ada', group.id, groups.open('ada', group.id).member('di').number)
    groups.leave('di', group.id)
    assert groups.open('bo', group.id).owner.player == 'ada'
    services.players.erase('ada', 'ada')
    assert groups.open('bo', group.id).owner.player == 'bo'
    for player in ('bo', 'cy'):
        groups.leave(player, group.id)
    with refused(Refusal.NO_SUCH_INVITATION, NotFoundError):
        groups.invited_to(group.invitation)


def test_both_limits_hold_for_simultaneous_requests_on_two_instances(
    services, group, database_url, tmp_path, clock, monkeypatch
):
    monkeypatch.setattr(group_service, 'MAX_MEMBERS', 6)
    monkeypatch.setattr(group_service, 'MAX_GROUPS', 3)

    def outcomes(attempt):
        def one(number):
            try:
                attempt((services, other)[number % 2].groups, number)
            except RefusedError as error:
                return error.reason
            return None

        with ThreadPoolExecutor(8) as pool:
            return list(pool.map(one, range(8)))

    with closing(Database.open(database_url, tmp_path)) as database:
        other = Services(database, Calendar(clock))
        joins = outcomes(lambda groups, number: groups.join(f'p{number}', group.invitation, 'Pat'))
        invitations = [services.groups.create(f'owner{number}', 'Pat', 'Other').invitation for number in range(4)]
        more = outcomes(
            lambda groups, n: groups.join('bo', invitations[n], 'Bo') if n < 4 else groups.create('bo', 'Bo', 'Own')
        )
    assert (joins.count(None), joins.count(Refusal.GROUP_FULL)) == (3, 5)
    assert (more.count(None), more.count(Refusal.TOO_MANY_GROUPS), len(services.groups.of('bo'))) == (2, 6, 3)


def test_a_week_that_many_won_names_three_and_counts_all(services, group, clock):
    services.groups.join('di', group.invitation, 'Di')
    score(services, 21, ada=500, bo=500, cy=500, di=500)
    clock.utc = '2026-12-29T09:00'
    [week] = services.group_tables.read('ada', group.id).past
    assert (len(week.winners['blocks']), week.tied) == (3, {'blocks': 4})


@pytest.mark.parametrize('corrected', ['2026-12-22T09:00', '2026-12-29T09:00'], ids=['same week', 'a week later'])
def test_a_clock_that_ran_nine_days_fast_freezes_no_week(services, clock, group, corrected):
    score(services, 21, ada=900)
    clock.utc = '2026-12-30T09:00'
    assert winners(services, group) == [(MONDAY, ['Ada'])]
    services.groups.join('di', group.invitation, 'Di')

    clock.utc = '2026-12-21T10:00'
    for player in ('bo', 'di'):
        games.finish(services, services.runs.daily(player))
    fill_in(services, services.progress.daily('cy'))
    clock.utc = corrected
    assert table(services, group, MONDAY) == [(1, 'Ada', 3), (2, 'Bo', 1), (2, 'Di', 1), (4, 'Cy', 0)]
    assert table(services, group, MONDAY, 'words')[0] == (1, 'Cy', 1)


def test_a_week_that_a_fast_clock_settled_has_no_winner_until_it_is_over(services, clock, group):
    score(services, 21, ada=900)
    clock.utc = '2026-12-30T09:00'
    table(services, group)
    clock.utc = '2026-12-28T09:00'
    assert winners(services, group) == []


def test_a_group_with_a_week_due_opens_while_nothing_can_be_written(services, clock, group, monkeypatch):
    def fail(*_, **__):
        raise StoreError('database or disk is full')

    score(services, 21, ada=900, bo=400)
    clock.utc = '2026-12-30T09:00'
    monkeypatch.setattr(services.database, 'write', fail)
    assert table(services, group, MONDAY) == [(1, 'Ada', 2), (2, 'Bo', 1), (3, 'Cy', 0)]


@pytest.mark.parametrize('day', [date.min, date(2026, 12, 20)])
def test_a_week_from_before_the_group_is_not_there(services, group, day):
    with refused(Refusal.NO_SUCH_WEEK, NotFoundError):
        table(services, group, day)


def go(services, group, player, how):
    if how == 'leave':
        services.groups.leave(player, group.id)
    elif how == 'remove':
        services.groups.remove('ada', group.id, services.groups.open('ada', group.id).member(player).number)
    else:
        services.players.erase(player, player)


@pytest.mark.parametrize('how', ['leave', 'remove', 'delete'])
def test_a_point_for_finishing_above_someone_stays_when_they_go(services, clock, group, how):
    score(services, 26, ada=900, bo=400, cy=100)
    score(services, 27, ada=900, cy=100)
    clock.utc = '2026-12-28T09:00'
    go(services, group, 'cy', how)
    score(services, 27, bo=400)  # above Cy, who is no longer a member
    clock.utc = '2026-12-29T09:00'
    assert table(services, group, MONDAY) == [(1, 'Ada', 6), (2, 'Bo', 3), (3, '' if how == 'delete' else 'Cy', 2)]


def test_what_is_earned_after_linking_two_members_is_added_in_full(services, clock, group):
    score(services, 21, ada=100, bo=900, cy=400)
    clock.utc = '2026-12-23T09:00'
    link(services, 'cy', to='ada')
    score(services, 23, bo=5)
    assert table(services, group) == [(1, 'Bo', 4), (2, 'Ada', 2)]


def test_linking_to_a_better_game_takes_no_point_from_whoever_was_ahead(services, group):
    score(services, 21, ada=900, bo=400, phone=5000)
    link(services, 'phone', to='bo')
    assert table(services, group) == [(1, 'Ada', 2), (1, 'Bo', 2), (3, 'Cy', 0)]


def test_linking_two_members_leaves_both_in_a_final_week(services, clock, group):
    score(services, 21, ada=100, bo=400, cy=900)
    clock.utc = '2026-12-30T09:00'
    link(services, 'cy', to='ada')
    assert table(services, group, MONDAY) == [(1, 'Cy', 3), (2, 'Bo', 2), (3, 'Ada', 1)]


def test_whoever_has_gone_keeps_their_name_and_adds_nothing(services, clock, group):
    score(services, 21, ada=100, cy=900)
    clock.utc = '2026-12-29T09:00'
    score(services, 29, cy=900)
    go(services, group, 'cy', 'remove')
    services.names.choose('cy', 'Anything')
    games.finish(services, services.runs.daily('cy', date(2026, 12, 28)))
    score(services, 29, ada=5)
    assert winners(services, group) == [(MONDAY, ['Cy'])]
    assert table(services, group) == [(1, 'Ada', 1), (1, 'Cy', 1), (3, 'Bo', 0)]


def test_coming_back_makes_one_line_and_gives_nobody_a_second_point(services, group):
    score(services, 21, ada=900, bo=400, cy=100)
    for _ in range(2):
        go(services, group, 'bo', 'leave')
        services.groups.join('bo', group.invitation, 'Bob')
        assert table(services, group) == [(1, 'Ada', 3), (2, 'Bob', 2), (3, 'Cy', 1)]


def test_pruning_ranked_runs_leaves_an_open_weeks_points(services, clock, group):
    score(services, 21, ada=900, bo=400)
    clock.utc = '2026-12-26T09:00'
    services.group_tables.settle_all()
    assert OldRuns(services.database).prune(clock(), ranked_too=True) == 2
    assert table(services, group) == [(1, 'Ada', 2), (2, 'Bo', 1), (3, 'Cy', 0)]


def test_each_days_points_which_five_count_and_yesterdays_results(services, clock, group):
    for day in range(21, 28):
        score(services, day, ada=500)
    score(services, 27, bo=100)
    clock.utc = '2026-12-28T09:00'
    ada = services.group_tables.read('ada', group.id, MONDAY).lines['blocks'][0]
    assert [ada.days[day] for day in sorted(ada.days)] == [(1, True)] * 4 + [(1, False)] * 2 + [(2, True)]
    tables = services.group_tables.read('cy', group.id)
    assert [(line.name.text, line.result.score, line.points) for line in tables.yesterday['blocks']] == [
        ('Ada', 500, 2),
        ('Bo', 100, 1),
    ]
    assert tables.own_run_of_yesterday is None


def test_linking_is_refused_where_it_would_pass_the_limit_on_groups(services, group, monkeypatch):
    monkeypatch.setattr(group_player_store, 'MAX_GROUPS', 2)
    own = [services.groups.create(player, 'Pat', 'Own') for player in ('bo', 'cy')]
    with refused(Refusal.TOO_MANY_GROUPS_TO_LINK):
        link(services, 'cy', to='bo')
    assert services.players.player_of('cy') == 'cy'
    services.groups.leave('cy', own[1].id)
    link(services, 'cy', to='bo')
    assert len(services.groups.of('bo')) == 2


def test_leavers_cannot_fill_a_week_without_end(services, clock, group, monkeypatch):
    monkeypatch.setattr(group_service, 'MAX_PEOPLE', 3)
    score(services, 21, cy=5)
    go(services, group, 'cy', 'leave')
    with refused(Refusal.GROUP_FULL_THIS_WEEK):
        services.groups.join('di', group.invitation, 'Di')
    clock.utc = '2026-12-29T09:00'
    assert services.groups.join('di', group.invitation, 'Di').member('di')


def test_a_hidden_name_outlasts_other_changes_and_cannot_be_chosen_again(services, group):
    with services.database.write() as connection:
        connection.execute(hidden_group_names.insert().values(group_id=group.id, name='Home'))
    services.groups.replace_invitation('ada', group.id)
    with refused(Refusal.NAME_HIDDEN):
        services.groups.rename('ada', group.id, 'Home')
    assert services.groups.open('bo', group.id).name == ''
    with services.database.write() as connection:
        connection.execute(hidden_group_names.delete())
    assert services.groups.open('bo', group.id).name == 'Home'


def test_the_last_releases_weeks_migrate_whole(database_url, tmp_path, clock):
    """Cy won a final week and has left. Linking had kept three points for Bo in the open week, where he earned one."""
    restore(database_url, 'store-v4.json', '0011')
    with unmigrated(database_url) as connection:
        connection.exec_driver_sql("INSERT INTO names VALUES ('cy', 'Cy')")
        connection.exec_driver_sql("""
            INSERT INTO group_points VALUES
                ('b8b9dc1dc48566ee', '2026-12-14', 'words', 'cy', 4, true),
                ('b8b9dc1dc48566ee', '2026-12-21', 'blocks', 'bo', 3, false)
        """)
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(clock))
        [group] = services.groups.of('ada')
        services.names.choose('cy', 'Anything')
        assert table(services, group, date(2026, 12, 14), 'words')[0] == (1, 'Cy', 4)
        assert [points for *_, points in table(services, group, date(2026, 12, 14))] == [2, 1]
        assert [points for *_, points in table(services, group)] == [3, 0]
        score(services, 24, bo=5)
        clock.utc = '2026-12-30T09:00'
        assert [points for *_, points in table(services, group, MONDAY)] == [4, 0]


def test_a_daily_under_a_clock_that_is_years_slow_changes_no_other_week(services, clock, group):
    score(services, 21, ada=900, bo=400, di=5000)
    clock.utc = '2026-12-30T09:00'
    services.groups.join('di', group.invitation, 'Di')
    clock.utc = '2020-01-01T09:00'
    games.finish(services, services.runs.daily('di'))
    clock.utc = '2026-12-30T10:00'
    assert table(services, group, MONDAY) == [(1, 'Ada', 2), (2, 'Bo', 1), (3, 'Cy', 0)]


@pytest.mark.parametrize('joins_first', [False, True])
def test_a_point_stays_when_a_second_ranked_game_replaces_the_score_below(services, joins_first):
    moves = list(games.poor_moves(services.runs.daily('ada').game))
    for player, count in ('ada', 2), ('phone', 1):
        services.runs.give_up(games.play(services, services.runs.daily(player), moves[:count]))
    games.play(services, services.runs.daily('bo'), moves[:1])
    group = services.groups.create('ada', 'Ada', 'Class')
    steps = [lambda: link(services, 'phone', to='bo'), lambda: services.groups.join('bo', group.invitation, 'Bo')]
    for step in reversed(steps) if joins_first else steps:
        step()
    assert table(services, group) == [(1, 'Ada', 2), (2, 'Bo', 1)]
    services.runs.give_up(games.play(services, services.runs.daily('bo'), moves[1:3]))
    assert [points for _, _, points in table(services, group)] == [2, 2]
