"""Brings a browser to every page, dialog and ending, in any language.

A scene is given a new player and the server. It yields a name each time that there is something to look at.
"""

from pathlib import Path

from playwright.sync_api import expect

from engine.coach import plan
from engine.drills import load_drill
from engine.journey.level import CHAPTER_LENGTH, LEVELS
from engine.today.service import DRILLS_PER_DAY
from engine.words import load_level
from tests.support import exercises, games, journey_tries, party, places
from tests.support.places import LONG_NAME, NAMES
from ui import paths

SCENES = []
LAYOUT_FAULTS = Path(__file__).with_name('layout.js').read_text()
SETTLED = """() => !document.querySelector('#outline, [data-waiting]')"""


def scene(function):
    SCENES.append(function)
    return function


def walk(player, server, scenes=SCENES):
    """Yields each name while the page stands still there. The scenes move the server's clock on by minutes."""
    for one in scenes:
        player.page.goto('about:blank')  # or the last page's answers could bring its cookie back
        player.page.context.clear_cookies()
        for name in one(player, server):
            player.page.wait_for_function(SETTLED)
            yield name


def go(player, server, place):
    path, test_id = place(server.services, player.id)
    player.open(path)
    player[test_id].first.wait_for(state='attached')
    return place.__name__


def press(player, selector, until):
    player.page.locator(selector).first.click()
    player.page.locator(until).first.wait_for()


def dialog(player, selector, name):
    press(player, selector, until='.sheet')
    yield name
    player.page.locator('.sheet .icon-close').click()
    expect(player.page.locator('.sheet')).to_have_count(0)


def submit(player, test_id, until):
    """From the very foot of the screen, where the answer has the least room."""
    player[test_id].evaluate('button => button.scrollIntoView({block: "end"})')
    press(player, hook(test_id), until)


def refusal(player, test_id, name):
    """Send a form with nothing in it."""
    form = f'form:has({hook(test_id)})'
    player.page.locator(f'{form} input').fill('')
    submit(player, test_id, until='.entry-form .problem:not(:empty)')
    yield name


def hook(test_id):
    return f'[data-testid={test_id}]'


@scene
def daily(player, server):
    yield go(player, server, places.daily)
    yield from dialog(player, '.icon-menu', 'menu')
    player.open(server.set_position(player.id, games.REVIVAL, daily=True))
    yield 'daily_under_way'
    exercises.place(player, games.REVIVAL, [(0, 0, 7)])
    yield 'daily_clear'
    yield from dialog(player, '.icon-restart', 'give_up')


@scene
def daily_ending(player, server):
    yield go(player, server, places.daily_ending)
    yield from refusal(player, 'post', 'daily_no_name')
    player['name'].fill(LONG_NAME)
    submit(player, 'post', until=hook('posted'))
    yield 'daily_posted'
    yield from dialog(player, '.result [data-story]', 'daily_share')
    player['play-again'].click()
    expect(player['game-over']).to_be_hidden()
    yield 'daily_again'
    player.open(paths.LEADERBOARD)
    player['posted'].wait_for()
    yield 'leaderboard'
    yield from dialog(player, '.table > .actions > button', 'reporting')


@scene
def free_play(player, server):
    yield go(player, server, places.free_play)
    yield from dialog(player, '.menu-button', 'choice_of_rules')
    press(player, '.icon-hint', until='[data-mark], [data-ghost]')
    yield 'free_hint'
    yield go(player, server, places.free_ending)
    yield from dialog(player, f'{hook("review")} + button', 'challenge_share')


@scene
def second_chance(player, server):
    seed = games.seed_of_loss(avoidable=True)
    moves, start = games.poor_game('classic', seed)
    run = games.finish(server.services, server.services.runs.free(player.id, 'classic', seed))
    player.open(paths.series(run))
    player['second-chance'].wait_for()
    yield 'avoidable_ending'
    press(player, hook('second-chance'), until=hook('goal'))
    yield 'second_chance'
    exercises.place(player, start, games.until_hopeless(start, moves[start.played :]))
    player['failed'].wait_for()
    yield 'second_chance_failed'
    player['try-again'].click()
    expect(player['failed']).to_have_count(0)
    *first, last = plan(start).moves
    exercises.place(player, start, first)
    player.drag(*last)
    player['goal'].wait_for(state='detached')
    player.page.locator('.notice:not(:empty)').wait_for()
    yield 'second_chance_solved'
    press(player, hook('first-game'), until=hook('go-on'))
    player.connected()
    yield 'ending_with_practice'


@scene
def journey(player, server):
    services = server.services
    player.open(paths.journey_level(journey_tries.teaching('pair').number))
    yield 'journey_level'
    yield from dialog(player, '.icon-hint', 'journey_hint_warning')
    for name, run in {
        'journey_won': journey_tries.won(services, player.id, 3),
        'journey_chapter_won': journey_tries.won(services, player.id, CHAPTER_LENGTH, hinted=True),
        'journey_lost': journey_tries.lost(services, player.id, LEVELS),
    }.items():
        player.open(paths.resume(run))
        player['retry'].wait_for()
        yield name
    player.open(paths.journey_level(LEVELS + 1))
    yield 'journey_no_such_level'
    press(player, f'{hook("problem")} a', until=hook('continue'))
    yield 'journey_map'


@scene
def challenge(player, server):
    yield go(player, server, places.challenge)
    yield go(player, server, places.challenge_ending)


@scene
def review(player, server):
    player.open(paths.review(places.lost_game(server.services, player.id).id))
    player['learn'].wait_for()
    yield 'review_findings'
    yield go(player, server, places.review)
    press(player, f'{hook("moment")} button', until=hook('reasons'))
    yield 'review_reasons'
    press(player, '.method summary', until='.method p')
    yield 'review_method'
    press(player, hook('learn'), until=hook('goal'))
    player.connected()
    yield 'lesson'
    lesson = places.first_lesson()
    exercises.place(player, lesson.start, lesson.tray.played)
    player['no-better'].wait_for()
    yield 'lesson_failed'
    press(player, f'{hook("try-again")} + button', until=hook('shown'))
    yield 'lesson_answer'
    yield go(player, server, places.retry)


@scene
def drill(player, server):
    yield go(player, server, places.drill)
    yield from dialog(player, '.brief .icon-hint', 'drill_warning')
    drill = load_drill(places.DRILL)
    exercises.place(player, drill.start, [exercises.losing_move(drill)])
    player['failed'].wait_for()
    yield 'drill_failed'
    press(player, hook('try-again'), until=hook('skip'))
    expect(player['failed']).to_have_count(0)
    yield 'drill_practice'
    exercises.place(player, drill.start, drill.answer)
    player['solved'].wait_for()
    yield 'drill_solved'
    press(player, f'{hook("try-again")} + button', until='.steps')
    yield 'drill_answer'


@scene
def last_drill(player, server):
    for number in range(1, DRILLS_PER_DAY):
        server.services.drills.give_up(server.services.drills.open(player.id, str(number)))
    go(player, server, places.drill)
    drill = load_drill(places.DRILL)
    exercises.place(player, drill.start, drill.answer)
    player['today'].wait_for()
    yield 'drills_done'


@scene
def word_level(player, server):
    yield go(player, server, places.word_level)
    press(player, '.icon-hint', until='.sheet')
    yield 'word_hint_warning'
    press(player, hook('confirm'), until=hook('clue'))
    expect(player.page.locator('.sheet')).to_have_count(0)
    yield 'word_hint'
    level = load_level(1)
    for block, home in enumerate(level.homes):
        player.drag_block(level, block, *home)
    player['play-again'].wait_for()
    yield 'word_solved'
    player.open(paths.WORDS)
    yield 'word_picker'


@scene
def many_words(player, server):
    yield go(player, server, places.many_words_solved)
    player.page.locator(f'{hook("words")} button').last.click()
    player['definition'].wait_for()
    yield 'last_word_meaning'


@scene
def word_grid_full(player, server):
    yield go(player, server, places.word_grid_full)
    yield from dialog(player, '.icon-restart', 'word_restart')


@scene
def word_daily(player, server):
    yield go(player, server, places.word_daily)
    press(player, f'{hook("words")} button', until=hook('definition'))
    yield 'word_meaning'
    yield go(player, server, places.word_daily_solved)
    yield from dialog(player, '[data-story]', 'word_share')


@scene
def party_host(player, server):
    yield go(player, server, places.party_entrance)
    yield from refusal(player, 'find', 'party_no_code')
    parties = server.services.parties
    code = parties.joined_by(player.id)[0].code
    party.invite(server, code, NAMES[1:3])
    parties.hosting.set_minutes(player.id, code, 1)
    parties.hosting.set_rival(player.id, code, 'easy', True)
    player.open(paths.party(code))
    yield 'party_lobby'
    yield from dialog(player, f'{hook("big-screen")} + button', 'party_players')
    yield from dialog(player, f'{hook("big-screen")} + button + button', 'party_close')
    press(player, hook('start'), until=hook('count'))
    yield 'party_countdown'
    party.pass_time(server, 3)
    player['count'].wait_for(state='hidden')
    party.play(server, code, NAMES[1], 3)
    party.play(server, code, player.id, 1)
    expect(player['score']).not_to_have_text('0')
    yield 'party_round'
    party.get_stuck(server, code, player.id)
    player['count'].wait_for()
    yield 'party_stuck'
    party.pass_time(server, 60)
    player['review'].first.wait_for()
    yield 'party_results'


@scene
def big_screen(player, server):
    hosting, code = server.services.parties.hosting, server.services.parties.open(player.id, NAMES[0]).code
    party.invite(server, code, NAMES[1:3])
    hosting.set_minutes(player.id, code, 1)
    hosting.set_rival(player.id, code, 'easy', True)
    player.open(paths.big_screen(code))
    yield 'big_screen_lobby'
    press(player, hook('start'), until=hook('count'))
    party.pass_time(server, 3)
    player['count'].wait_for(state='hidden')
    party.get_stuck(server, code, NAMES[1])
    player.page.locator(f'[data-entrant={NAMES[1]}]:not([data-score="0"])').wait_for()
    yield 'big_screen_round'
    yield from dialog(player, hook('host-controls'), 'host_controls')
    party.pass_time(server, 60)
    player['podium'].wait_for()
    yield 'big_screen_results'


@scene
def me(player, server):
    yield go(player, server, places.me)
    press(player, hook('link-device'), until=hook('link-code'))
    yield 'me_link_code'
    yield from dialog(player, hook('unlink'), 'me_unlink')
    yield from dialog(player, hook('delete'), 'me_delete')
    yield go(player, server, places.link_by_code)
    yield from refusal(player, 'continue', 'link_no_code')
    yield go(player, server, places.link_question)


@scene
def group(player, server):
    yield go(player, server, places.group)
    yield from dialog(player, hook('group-settings'), 'group_settings')
    player.open(paths.GROUPS)
    yield 'own_groups'
    yield from refusal(player, 'create', 'group_no_name')
    yield go(player, server, places.group_invitation)
    yield from refusal(player, 'join', 'group_no_member_name')


@scene
def friends(player, server):
    yield go(player, server, places.answers)
    player['name'].fill(LONG_NAME)
    submit(player, 'save-name', until='.notice:not(:empty)')
    yield 'me_name_saved'
    yield go(player, server, places.comparison)
    yield go(player, server, places.party_practice)
    yield go(player, server, places.privacy)


@scene
def solver(player, server):
    yield go(player, server, places.solver)
    press(player, hook('solve'), until=hook('next-tray'))
    yield 'solver_plan'


@scene
def rules(player, server):
    yield go(player, server, places.rules)


@scene
def errors(player, server):
    yield go(player, server, places.missing_page)
    player.page.goto(f'{player.url}/_test/broken')
    yield 'server_error'
