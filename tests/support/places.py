"""Pages and endings that an address reaches, once the store has been prepared.

Each function is given the services and a new player. It returns the address, and the test id of what shows last.
"""

from datetime import timedelta
from functools import cache

from engine.blocks import Game, Record
from engine.coach import review_trays
from engine.groups.rules import monday_of
from engine.groups.store import groups, members
from engine.leaderboard.store import EntryStore
from engine.review.summary import summarise
from tests.support import games
from tests.support.careers import days_before, link, store_career
from tests.support.party import ANIMALS
from tests.support.tries import lose, solve
from tests.support.words import WESH, fill_in
from ui import paths

NAMES = ANIMALS[:12]
LONG_NAME = 'Jürgen Müßiggänger'
DEMO = Game.new('classic', 'demo')
DRILL = 1662  # it counts lines
PLACES = []


def place(function):
    PLACES.append(function)
    return function


@cache
def first_lesson():
    moves = list(games.poor_moves(DEMO))
    positions = list(Record.of(DEMO, moves).positions())
    return summarise(review_trays(DEMO, moves), positions.__getitem__).lessons[0]


def lost_game(services, player, rules='classic'):
    return games.finish(services, services.runs.free(player, rules, DEMO.seed))


def fill_leaderboard(services):
    """With enough scores for "top N%"."""
    day = services.calendar.today()
    if not services.daily.standings(day).entries:
        for number, name in enumerate(NAMES[1:], 1):
            EntryStore(services.database).add(day, name, 'run', name, 150 * number)


def friends_challenge(services, player):
    run = lost_game(services, f'friend-of-{player}')
    challenge = services.challenges.share(run)
    services.challenges.sign(run, NAMES[1])
    return challenge


@place
def daily(services, player):
    return paths.HOME, 'lesson'


@place
def past_daily(services, player):
    return paths.daily(services.calendar.today() - timedelta(5)), 'todays'


@place
def daily_ending(services, player):
    fill_leaderboard(services)
    store_career(services, player, days_before(services.calendar.today(), [500, 500, None, None]))
    games.finish(services, services.runs.daily(player))
    return paths.HOME, 'post'


@place
def leaderboard(services, player):
    fill_leaderboard(services)
    games.post(services, player, NAMES[0])
    return paths.LEADERBOARD, 'posted'


@place
def free_play(services, player):
    lost_game(services, player, 'arcade')
    return paths.free('arcade', 'other'), 'last-run'


@place
def free_ending(services, player):
    return paths.series(lost_game(services, player, 'tessera')), 'game-over'


@place
def free_play_with_boxes(services, player):
    return paths.free('boxes', 'demo'), 'lesson'


@place
def free_ending_on_ten(services, player):
    return paths.series(lost_game(services, player, 'ten')), 'game-over'


@place
def challenge(services, player):
    run = services.challenges.take_up(player, friends_challenge(services, player))
    return paths.series(games.play(services, run, games.good_moves(DEMO.seed, 1))), 'lead'


@place
def challenge_ending(services, player):
    run = services.challenges.take_up(player, friends_challenge(services, player))
    return paths.series(games.finish(services, run)), 'friends-game'


@place
def review(services, player):
    return paths.review(lost_game(services, player).id, first_lesson().move), 'accuracy'


@place
def review_of_a_try(services, player):
    return paths.review(solve(services, player, 21).id, 0), 'try'


@place
def lesson(services, player):
    return paths.lesson(lost_game(services, player).id, first_lesson().move), 'goal'


@place
def second_chance(services, player):
    lost = games.finish(services, services.runs.free(player, 'classic', games.seed_of_loss(avoidable=True)))
    return paths.second_chance(lost.id), 'goal'


@place
def retry(services, player):
    return paths.retry(lost_game(services, player).id, 3), 'back-to-review'


@place
def retry_ending(services, player):
    run = services.replays.retry(player, lost_game(services, player).id, 3)
    return paths.series(games.finish(services, run)), 'game-over'


@place
def journey_map(services, player):
    solve(services, player, 1)
    return paths.JOURNEY, 'continue'


@place
def journey_level(services, player):
    return paths.journey_level(1), 'teaching'


@place
def journey_win(services, player):
    return paths.resume(solve(services, player, 31)), 'won'


@place
def journey_loss(services, player):
    return paths.resume(lose(services, player, 200)), 'lost'


@place
def journey_level_not_found(services, player):
    return paths.journey_level(0), 'problem'


@place
def drill(services, player):
    return paths.drill(str(DRILL)), 'tally'


@place
def word_picker(services, player):
    fill_in(services, services.progress.open(player, 1))
    return paths.WORDS, 'continue'


@place
def word_level(services, player):
    return paths.level(1), 'lesson'


@place
def word_grid_full(services, player):
    fill_in(services, services.progress.open(player, 17), places=WESH)
    return paths.level(17), 'verdict'


def many_words_solved(services, player):
    fill_in(services, services.progress.open(player, 263))
    return paths.level(263), 'play-again'


@place
def word_daily(services, player):
    fill_in(services, services.progress.daily(player), but=1)
    return paths.WORDS_DAILY, 'effort'


@place
def word_daily_solved(services, player):
    fill_in(services, services.progress.daily(player))
    return paths.WORDS_DAILY, 'streak'


@place
def party_entrance(services, player):
    services.parties.open(player, NAMES[0])
    return paths.PARTIES, 'create'


@place
def party_invitation(services, player):
    return paths.party(services.parties.open(f'host-of-{player}', NAMES[1]).code), 'join'


@place
def party_not_found(services, player):
    return paths.party('000000'), 'problem'


@place
def me_as_a_newcomer(services, player):
    return paths.ME, 'link-device'


@place
def me(services, player):
    store_career(services, player, days_before(services.calendar.today(), [300, 500, None, 1200, 2600]))
    services.reviews.note(player, lost_game(services, player), 0.8)
    services.drills.give_up(services.drills.open(player, '1'))
    fill_in(services, services.progress.open(player, 1))
    solve(services, player, 1)
    link(services, f'phone-of-{player}', to=player)
    return paths.ME, 'unlink'


@place
def link_by_code(services, player):
    return paths.LINK_DEVICE, 'code'


@place
def link_question(services, player):
    other = f'laptop-of-{player}'
    lost_game(services, other)
    return paths.device_link(services.players.linking.offer(other, other).token), 'confirm-link'


def family(services, player):
    """A group in its second week, in which everyone but the last has played today."""
    group, today = services.groups.create(player, NAMES[0], NAMES[11]), services.calendar.today()
    guests = [f'{number}-with-{player}' for number in range(3)]
    for guest, name in zip(guests, (LONG_NAME, LONG_NAME, NAMES[2]), strict=True):
        services.groups.join(guest, group.invitation, name)
    began = monday_of(today) - timedelta(7)
    with services.database.write() as connection:
        connection.execute(groups.update().filter_by(id=group.id).values(unsettled=began))
        connection.execute(members.update().filter_by(group_id=group.id).values(joined=began))
    store_career(services, guests[0], {began: 900, today: 1403})
    games.play(services, services.runs.daily(guests[1]), [(0, 0, 0)])
    games.finish(services, services.runs.daily(player))
    fill_in(services, services.progress.daily(player))
    return group


@place
def own_groups(services, player):
    family(services, player)
    return paths.GROUPS, 'create'


@place
def group(services, player):
    return paths.group(family(services, player).id), 'invitation'


@place
def group_invitation(services, player):
    return paths.group_invitation(services.groups.create(f'owner-for-{player}', NAMES[1], NAMES[11]).invitation), 'join'


@place
def answers(services, player):
    family(services, player)
    challenge, friend = services.challenges.share(lost_game(services, player)), f'friend-of-{player}'
    services.names.choose(friend, NAMES[3])
    games.finish(services, services.challenges.take_up(friend, challenge))
    return paths.ME, 'answers'


@place
def comparison(services, player):
    return paths.comparison(lost_game(services, player).id, lost_game(services, f'friend-of-{player}').id), 'step'


@place
def party_practice(services, player):
    code = services.parties.open(f'host-of-{player}', NAMES[1]).code
    services.parties.join(player, code, NAMES[0])
    return paths.party_practice(code), 'way-back'


@place
def privacy(services, player):
    return paths.PRIVACY, 'privacy'


@place
def solver(services, player):
    return paths.solver('board=fefc000000000080&tray=dot,bar2-h'), 'solve'


@place
def rules(services, player):
    return paths.RULES, 'voice'


@place
def missing_page(services, player):
    return '/nowhere', 'problem'


@place
def refused_page(services, player):
    return paths.daily('soon'), 'problem'
