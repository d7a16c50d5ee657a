"""Free play and challenges on the 9×9 and 10×10 boards, and the modes that stay 8×8."""

import pytest

from engine.blocks import RULE_SETS, Game
from tests.support import games
from tests.support.simulated import choices, play, sees, send, shown
from tests.support.tabs import colours, marked, open_refusal, page_text, parts, press, reads, sees_game, tab_of
from ui import paths

LARGER = ('boxes', 'ten')


def rules_of(user):
    return user.client.request.query_params.get('rules')


def cheer(user):
    [points] = marked(user, 'data-feat')
    return points.props['data-words']


def test_play_opens_on_the_last_rules_but_a_seed_alone_is_classic(simulate, services):
    games.finish(services, services.runs.free('ada', 'boxes', 'demo'))

    async def scenario(user):
        for path in (paths.FREE, '/free?new=1'):
            await user.open(path)
            assert (rules_of(user), choices(user)['move']) == ('boxes', 0)
        await user.open('/free?seed=demo')
        await sees_game(user, Game.new('classic', 'demo'))
        await user.open('/free?rules=TEN&seed=demo')
        await sees_game(user, Game.new('ten', 'demo'))

    simulate(scenario)


def test_unknown_rules_are_refused_with_all_the_choices(simulate):
    async def scenario(user):
        await open_refusal(user, '/free?rules=nine')
        await sees(user, 'problem', 'Choose classic, tessera, arcade, boxes or ten.')

    simulate(scenario)


def test_each_rule_set_is_offered_by_a_picture_of_its_own_board(simulate):
    async def scenario(user):
        await user.open(paths.FREE)
        await press(user, 'Classic rules')
        pictures = [one.props['innerHTML'] for one in parts(user) if 'mini' in one.classes]
        assert [picture.count('<i') for picture in pictures] == [one.size**2 for one in RULE_SETS.values()]
        assert len(set(pictures)) == len(RULE_SETS)

    simulate(scenario)


@pytest.mark.parametrize(
    ('rows', 'piece', 'aimed', 'played', 'words'),
    [
        (['.##', '###', '###'], 'dot', 'fits. It clears 1 box.', 'Cleared 1 box. Score 19.', ''),
        (['.########'], 'dot', 'fits, and clears 1 line.', 'Cleared 1 line. Score 19.', ''),
        (
            ['.########'] * 3,
            'bar3-v',
            'fits, and clears 3 lines. It clears 3 boxes.',
            'Cleared 3 lines. Cleared 3 boxes. Score 381.',
            '6 at once',
        ),
    ],
)
def test_a_box_is_never_called_a_line(simulate, services, rows, piece, aimed, played, words):
    path = games.set_free_game(services, 'ada', games.on_board('boxes', rows, [piece, 'dot']))

    async def scenario(user):
        await user.open(path)
        for key in ('1', *['ArrowUp', 'ArrowLeft'] * 8):
            await send(user, key=key)
        assert shown(user, 'voice').strip().endswith(aimed)
        await send(user, key='Enter')
        await reads(user, 'voice', played)
        assert cheer(user) == words

    simulate(scenario)


def test_a_board_without_combos_neither_shows_nor_sounds_one(simulate, services):
    start = games.on_board('ten', ['.#########'], ['dot', 'dot'], chain=5)
    path = games.set_free_game(services, 'ada', start)

    async def scenario(user):
        await user.open(path)
        assert choices(user)['pieces'][0]['clears']['0,0'][1] == 'clear1'
        await play(user, [(0, 0, 0)])
        await reads(user, 'voice', 'Cleared 1 line. Score 11.')
        assert cheer(user) == ''
        assert 'combo' not in page_text(user).lower()

    simulate(scenario)


@pytest.mark.parametrize(
    ('rules', 'rows', 'moment'),
    [
        ('boxes', ['.##', '###', '###'], 'Lines and boxes cleared: 1'),
        ('ten', ['.#########'], 'Cleared 1 line.'),
    ],
)
def test_the_best_moment_is_true_of_the_board(simulate, services, rules, rows, moment):
    start = games.on_board(rules, rows, ['dot', 'dot'], chain=0 if RULE_SETS[rules].has_combos else 5)
    path = games.set_free_game(services, 'ada', start)
    services.runs.give_up(games.play(services, services.runs.free('ada', rules, start.seed), [(0, 0, 0)]))

    async def scenario(user):
        await user.open(path)
        await reads(user, 'best-moment', moment)

    simulate(scenario)


@pytest.mark.parametrize('rules', LARGER)
def test_a_challenge_keeps_its_board_and_sets_that_boards_best(simulate, services, rules):
    sent = games.finish(services, services.runs.free('bo', rules, 'demo'))
    code = services.challenges.share(sent).code

    async def scenario(user):
        await user.open(paths.free('classic', 'demo', code))
        await sees_game(user, Game.new(rules, 'demo'))
        assert ('boxes clear too' in shown(user, 'told')) == (rules == 'boxes')
        await play(user, games.poor_moves(Game.new(rules, 'demo')))
        await sees(user, 'game-over', 'It’s a tie!')
        sender = tab_of('bo')
        await sender.open(paths.ME)
        await sees(sender, 'answers', str(sent.game.score))

    simulate(scenario)
    bests = services.players.history.summary('ada').bests
    assert {name: best for name, best in bests.items() if best} == {rules: sent.game.score}


def test_me_shows_a_larger_board_only_once_it_is_played(simulate, services):
    async def scenario(user):
        await user.open(paths.ME)
        await reads(user, 'bests', 'Classic 0 Tessera 0 Arcade 0')
        score = games.finish(services, services.runs.free('ada', 'ten', 'demo')).game.score
        await user.open(paths.ME)
        await reads(user, 'bests', f'Classic 0 Tessera 0 Arcade 0 Ten {score}')
        await sees(user, 'runs', 'Free play, Ten rules')

    simulate(scenario)


@pytest.mark.parametrize('rules', LARGER)
def test_the_other_modes_stay_8_by_8(simulate, services, rules):
    games.finish(services, services.runs.free('ada', rules, 'demo'))
    code = services.parties.open('ada', 'Ada').code

    async def scenario(user):
        user.http_client.cookies['eightfold_opened_rules'] = rules
        for path in (paths.HOME, paths.journey_level(1), paths.DRILLS, paths.party_practice(code)):
            await user.open(f'{path}?rules={rules}')
            assert len(colours(user)) == 64, path

    simulate(scenario)
