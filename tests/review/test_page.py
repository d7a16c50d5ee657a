"""A review's verdicts, where a retry starts, and who may open it."""

import re
from functools import reduce

from nicegui import ui
from nicegui.testing import UserInteraction

from engine.blocks import Game, Record
from engine.coach import plan, review_trays
from engine.review.summary import summarise
from tests.support import games
from tests.support.simulated import play, sees, shown, until
from tests.support.tabs import addresses, colours, find, open_refusal, parts, press, reads, sees_board, sees_game


def stored_run(services, start, moves):
    """Somebody else's run, given up after these moves."""
    run = services.runs.free('bo', start.rules, start.seed)
    run = run.model_copy(update={'start': start, 'game': Record.of(start, moves).replay(), 'ended': True})
    return games.store_with_moves(services, run, moves)


def test_after_a_fresh_tray_where_nothing_fits_a_retry_starts_from_the_tray_before(simulate, services):
    for number in range(200):
        start = Game.new('classic', f'fresh{number}')
        if len(moves := list(games.poor_moves(start))) % 3 == 0:
            break
    run = stored_run(services, start, moves)

    async def scenario(user):
        await user.open(f'/replay/{run.id}')
        await sees(user, 'verdict', 'None of them fit')
        await press(user, 'retry')
        await sees(user, 'caption', f'From move {len(moves) - 3} ')
        await user.open(f'/replay/{run.id}/from/{len(moves)}')
        await sees_game(user, Record.of(start, moves[:-3]).replay())

    simulate(scenario)


def test_an_arcade_run_from_a_set_start_has_a_review_and_lessons(simulate, services):
    start = Game.from_rows(['###.....', *games.EMPTY[1:]], ['hook-h-se', None, '#.#/###'], 'arcade', 'set', chain=2)
    moves = list(games.poor_moves(start))
    summary = summarise(review_trays(start, moves), list(Record.of(start, moves).positions()).__getitem__)

    async def scenario(user):
        await user.open(f'/replay/{stored_run(services, start, moves).id}')
        await reads(user, 'accuracy', f'{summary.accuracy:.0%}')
        await press(user, 'learn')
        await find(user, 'goal')
        lesson = summary.lessons[0]
        await play(user, lesson.tray.best.moves)
        assert colours(user) == reduce(Game.play, lesson.tray.best.moves, lesson.start).colours
        await find(user, 'close')

    simulate(scenario)


def test_each_next_mistake_comes_to_the_same_page_once_for_a_double_press(simulate, services):
    start = Game.new('classic', 'demo')
    moves = list(games.poor_moves(start))
    first, *others = summarise(
        review_trays(start, moves), list(Record.of(start, moves).positions()).__getitem__
    ).lessons
    run = stored_run(services, start, moves)

    async def scenario(user):
        page, given = await user.open(f'/replay/{run.id}/learn/{first.move}'), addresses(user)
        for number, lesson in enumerate(others, start=2):
            await press(user, 'Show me')  # its answer is still being played at the press
            UserInteraction(user, {await find(user, 'next')}, None).trigger('click').trigger('click')
            await sees(user, 'caption', f'Mistake {number} of')
            await sees_board(user, lesson.start)
        await play(user, others[-1].tray.best.moves)
        await reads(user, 'next', 'Done')
        await until(lambda: len(given) >= len(others))
        assert (user.client, given) == (page, [f'/replay/{run.id}/learn/{lesson.move}' for lesson in others])
        assert page.resolve_title() == 'Learn from the mistakes · Eightfold'

    simulate(scenario)


def test_yesterdays_daily_says_when_its_review_opens(simulate, services, clock):
    run = games.finish(services, services.runs.daily('bo'))
    clock.utc = '2026-12-26T09:00'

    async def scenario(user):
        for rest in ('', '/learn/9'):
            await open_refusal(user, f'/replay/{run.id}{rest}')
            await sees(user, 'problem', '27 Dec 2026 at 00:00 UTC')
            await sees(user, 'problem', 'Finish that game yourself')  # it is still open

    simulate(scenario)


def test_a_tray_that_nobody_could_place_is_the_deals_fault(simulate, services):
    for number in range(200):
        start = Game.new('classic', f'doomed{number}')
        moves = list(games.poor_moves(start))
        last_tray = Record(rules='classic', seed=start.seed, moves=moves[: len(moves) // 3 * 3]).replay()
        if 0 < (best := plan(last_tray)).placed < 3:
            break
    run = games.finish(services, services.runs.free('bo', 'classic', start.seed))

    async def scenario(user):
        await user.open(f'/replay/{run.id}')
        await sees(user, 'verdict', f'only {best.placed} of the 3')

    simulate(scenario)


def test_a_replay_from_the_table_waits_for_the_viewers_own_run_and_names_no_player(simulate, services):
    owner = 'the-id-of-the-owner'
    run = games.post(services, owner, 'Ada', moves=5)
    paths = [f'/replay/{run.id}{rest}' for rest in ('', '/record.json', '/from/3')]

    async def scenario(viewer):
        await viewer.open('/table')
        await until(lambda: any(isinstance(one, ui.link) for one in parts(viewer, 'table')))
        [link] = (one.props['href'] for one in parts(viewer, 'table') if isinstance(one, ui.link))
        await open_refusal(viewer, link)
        await sees(viewer, 'problem', 'Finish that game yourself')
        for path in paths:
            assert (await viewer.http_client.get(path, follow_redirects=True)).is_error
        games.finish(services, services.runs.daily('ada'))
        for path in [*paths, '/table']:
            answer = await viewer.http_client.get(path, follow_redirects=True)
            assert answer.is_success
            assert owner not in answer.text
        await viewer.open(link)
        await sees(viewer, 'verdict', 'was stopped')

    simulate(scenario)


def demo_lessons():
    start = Game.new('classic', 'demo')
    moves = list(games.poor_moves(start))
    positions = list(Record.of(start, moves).positions())
    return start, moves, summarise(review_trays(start, moves), positions.__getitem__).lessons


def test_a_retry_starts_before_a_mistake_that_is_explained_or_half_played(simulate, services):
    start, moves, lessons = demo_lessons()
    run = stored_run(services, start, moves)

    async def scenario(user):
        for lesson in lessons:
            for control in 'Why?', 'Next move':
                await user.open(f'/replay/{run.id}?move={lesson.move}')
                await find(user, 'accuracy')
                await reads(user, 'retry', 'Try again from here')
                await press(user, control)
                await reads(user, 'retry', f'Try again from move {lesson.move}')
            await press(user, 'retry')
            await sees(user, 'caption', f'From move {lesson.move} ')

    simulate(scenario)


def test_the_coach_says_you_only_of_the_viewers_own_game(simulate, services):
    start, moves, lessons = demo_lessons()
    theirs = stored_run(services, start, moves)
    mine = games.finish(services, services.runs.free('ada', 'classic', 'demo'))

    async def scenario(user):
        for lesson in lessons:
            await user.open(f'/replay/{theirs.id}?move={lesson.move}')
            await find(user, 'accuracy')
            said = [shown(user, part) for part in ('verdict', 'moments', 'moment')]
            await press(user, 'Why?')
            await find(user, 'reasons')
            assert not re.findall(r'(?i)\byour?\b', ' '.join([*said, shown(user, 'reasons')]))
        await user.open(f'/replay/{mine.id}')
        await sees(user, 'verdict', 'You could have survived')
        await sees(user, 'learn', 'your mistakes')
        for run, whose in (theirs, 'the'), (mine, 'your'):
            await user.open(f'/replay/{run.id}/learn/{lessons[0].move}')
            assert user.client.resolve_title() == f'Learn from {whose} mistakes · Eightfold'

    simulate(scenario)
