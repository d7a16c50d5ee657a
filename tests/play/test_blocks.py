"""The 8×8 game's pages: midnight, other tabs, lost connections, medals and challenges."""

import pytest

from engine.admin.pruning import OldRuns
from engine.blocks import Game
from engine.daily.mode import DailyMode
from engine.runs.store import RunStore
from tests.support import games
from tests.support.simulated import as_drop, choices, element, play, sees, send, shown, until
from ui.server.runtime.chores import NEW_DAY


def midnight(services, clock, utc='2026-12-26T08:00'):
    clock.utc = utc
    services.channel.announce(NEW_DAY)


def set_daily(services, game):
    run = DailyMode(services.calendar.today()).new_run('ada').model_copy(update={'game': game, 'start': game})
    return RunStore(services.database).save(run, run, None, services.calendar.now())


def test_an_untouched_daily_becomes_todays(simulate, services, clock):
    async def scenario(user):
        await user.open('/')
        midnight(services, clock)
        await sees(user, 'caption', '26 Dec 2026 Ranked')
        assert not element(user, 'todays').visible
        await play(user, [(0, 0, 0)])
        assert services.runs.daily('ada').game.played == 1

    simulate(scenario)


def test_a_daily_in_play_stays_across_midnight_and_offers_todays(simulate, services, clock):
    async def scenario(user):
        clock.utc = '2026-12-25T23:58'
        await user.open('/')
        await play(user, [(0, 0, 0)])
        assert not element(user, 'todays').visible
        midnight(services, clock, '2026-12-26T00:01')
        await sees(user, 'todays', 'Today’s game')
        await user.open('/')
        assert (shown(user, 'score'), element(user, 'todays').visible) == ('12', True)
        await user.open(element(user, 'todays').props['href'])
        assert (shown(user, 'score'), shown(user, 'left-over')) == ('0', 'Finish yesterday’s game')
        clock.utc = '2026-12-26T00:59'
        await user.open('/')
        await sees(user, 'caption', '26 Dec 2026')

    simulate(scenario)


def test_posting_yesterdays_after_practice_opens_the_form(simulate, services, clock):
    async def scenario(user):
        games.play(services, services.runs.again(games.finish(services, services.runs.daily('ada'))), [(0, 0, 0)])
        clock.utc = '2026-12-26T08:00'
        await user.open('/')
        assert shown(user, 'left-over') == 'Post yesterday’s score'
        await user.open(element(user, 'left-over').props['href'])
        await sees(user, 'post', 'Post')

    simulate(scenario)


def test_a_best_from_another_tab_is_the_best_here(simulate, services):
    async def scenario(user):
        await user.open('/')
        other = games.finish(services, services.runs.free('ada', 'classic', 'demo'))
        await sees(user, 'best', str(other.game.score))
        await play(user, [(0, 0, 0)])
        assert (shown(user, 'score'), shown(user, 'best')) == ('12', str(other.game.score))
        assert 'data-leading' not in element(user, 'best').parent_slot.parent.props

    simulate(scenario)


def test_a_run_pruned_under_an_open_tab_gives_way_to_a_fresh_one(simulate, services):
    async def scenario(user):
        await user.open('/free?seed=demo')
        await play(user, [(0, 0, 0)])
        OldRuns(services.database).prune(services.calendar.now() + 1, ranked_too=False)
        await play(user, [(1, 4, 4)])
        assert (shown(user, 'notice'), shown(user, 'score')) == (
            'That game is no longer saved, so here is a new one.',
            '0',
        )
        await play(user, [(0, 0, 0)])
        assert services.runs.free('ada', 'classic', 'demo').game.played == 1

    simulate(scenario)


def test_a_resent_drop_is_played_once_and_one_that_cannot_be_is_owned_up_to(simulate):
    async def scenario(user):
        await user.open('/')
        drop = as_drop(user, 0, 0, 0)
        for _ in range(2):
            await send(user, drop=drop, resent=True)
            assert (choices(user)['move'], shown(user, 'notice')) == (1, '')
        await send(user, drop=drop | {'run': 'another'}, resent=True)
        assert 'make it again' in shown(user, 'notice')

    simulate(scenario)


@pytest.mark.parametrize(
    ('score', 'way', 'headline', 'emoji'),
    [(394, '6 to bronze', 'Bronze medal', '🥉'), (994, '6 to silver', 'Silver', '🥈'), (2600, 'Gold', 'Gold', '🥇')],
)
def test_medals_during_play_in_the_ending_and_in_the_shared_text(simulate, services, score, way, headline, emoji):
    async def scenario(user):
        set_daily(services, games.LAST_MOVE.model_copy(update={'score': score}))
        await user.open('/')
        assert way in shown(user, 'medal')
        await play(user, [(0, 7, 6)])
        await sees(user, 'game-over', 'Streak: 1 day')
        assert shown(user, 'game-over').startswith(headline)
        services.daily.post('ada', services.calendar.today(), 'Ada')
        await user.open('/')
        await sees(user, 'posted', 'Your score is posted.')
        story = next(one.props['data-story'] for one in user.client.elements.values() if 'data-story' in one.props)
        assert f'{emoji} {score + 6:,} points' in story
        assert ('1-day streak' in story, '1st of 1' in story, story.count('⬛')) == (True, False, 0)

    simulate(scenario)


def test_a_ranked_run_can_be_shared_all_day_and_later_with_its_own_day_and_streak(simulate, services, clock):
    def stories(user):
        return [one.props['data-story'] for one in user.client.elements.values() if one.props.get('data-story')]

    async def scenario(user):
        ranked = games.finish(services, services.runs.daily('ada'))
        services.daily.post('ada', services.calendar.today(), 'Ada')
        services.runs.again(ranked)
        await user.open('/')
        await sees(user, 'left-over', 'Share your score')
        address = element(user, 'left-over').props['href']
        clock.utc = '2026-12-26T08:00'
        games.finish(services, services.runs.daily('ada'))
        await user.open(address)
        await until(lambda: stories(user))
        (story,) = stories(user)
        assert (f'{ranked.game.score} points' in story, '1-day streak' in story) == (True, True)
        assert story.endswith('/?day=2026-12-25')

    simulate(scenario)


def test_a_player_is_told_that_yesterday_can_save_their_streak(simulate, services, clock):
    async def scenario(user):
        games.finish(services, services.runs.daily('ada'))
        clock.utc = '2026-12-27T08:00'
        await user.open('/')
        await sees(user, 'left-over', 'Save your streak')
        assert element(user, 'left-over').props['href'] == '/?day=2026-12-26'
        await user.open('/table')
        await sees(user, 'mend', 'save your streak')

    simulate(scenario)


def test_only_the_ranked_lesson_says_that_the_first_game_counts(simulate):
    async def scenario(user):
        await user.open('/')
        assert 'first game of each day counts' in shown(user, 'lesson')
        await user.open('/free?seed=demo')
        assert shown(user, 'lesson').endswith('to clear it.')

    simulate(scenario)


def test_a_challenge_shows_the_lead_and_keeps_the_replay_back_until_the_end(simulate, services):
    theirs = games.finish(services, services.runs.free('bo', 'classic', 'demo'))
    challenge = services.challenges.share(theirs)
    services.challenges.sign(theirs, '<b>Bo</b>')

    def on_page(user):
        return repr([dict(one.props) for one in user.client.elements.values()])

    async def scenario(user):
        await user.open(f'/free?rules=classic&seed=demo&vs={challenge.code}')
        assert shown(user, 'caption') == f'Beat {theirs.game.score} <b>Bo</b>'
        moves = list(games.poor_moves(Game.new('classic', 'demo')))
        await play(user, moves[:-1])
        assert (shown(user, 'lead'), theirs.id in on_page(user)) == ('Tied', False)
        await play(user, moves[-1:])
        assert ('a tie' in shown(user, 'game-over'), theirs.id in on_page(user)) == (True, True)

        user.find('Rematch').trigger('click')
        await until(lambda: choices(user)['move'] == 0)
        await play(user, games.good_moves('demo', 9))
        assert shown(user, 'lead') == f'{int(shown(user, "score")) - challenge.scores[9]} ahead'

        await user.open('/free?rules=classic&seed=demo&vs=0123456789')
        assert 'no longer saved' in shown(user, 'notice')

    simulate(scenario)
