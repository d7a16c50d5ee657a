"""Gems, ice and stone: on the board, in the choices, and in words."""

import re

from nicegui import ui

from engine.blocks import Game, Goal, Move
from tests.support import tabs
from tests.support.games import EMPTY, MARKED, REVIVAL, set_try
from tests.support.simulated import play, send, until
from ui.blocks.pictures import steps
from ui.blocks.playfield import Position, playable
from ui.language import ENGLISH
from ui.play.hand import Hand, press
from ui.play.pointer import choices_of

CLEAR = Move(0, 0, 6)


def first_piece(game):
    return playable(ENGLISH, Position('run', game, open=True)).pieces[0]


def clear_of(game, place='0,6'):
    return choices_of(first_piece(game), 8)['clears'][place]


def labels(user, prop):
    return [one.props['aria-label'] for one in tabs.marked(user, prop)]


def test_a_choice_says_what_goes_what_is_collected_and_what_cracks():
    goes, gems, cracks = 0b11110110, 0b10000100, 0b1000
    assert clear_of(MARKED) == (f'{goes:x}', 'clear1', 18, f'{gems:x}', f'{cracks:x}', ['gem', 'crack', 'shatter'])
    assert first_piece(MARKED).squares_at((0, 6)) == [(0, 6), (0, 7)]


def test_a_clear_with_no_gem_or_ice_sends_no_more_than_it_must():
    assert len(clear_of(REVIVAL, '0,7')) == 3
    assert clear_of(Game.from_level(['Xaaaaa..', *EMPTY[1:]], [['##'] * 3], Goal(lines=2))) == ('fe', 'clear1', 18)


def test_the_board_is_all_clear_only_if_nothing_stays():
    games = {mark: Game.from_level([f'{mark}aaaaa..', *EMPTY[1:]], [['##'] * 3], Goal(lines=2)) for mark in '*-=X'}
    sounds = {mark: clear_of(game)[1] for mark, game in games.items()}
    assert sounds == {'*': 'sweep1', '-': 'sweep1', '=': 'clear1', 'X': 'clear1'}


def test_the_spoken_preview_says_what_would_be_hit():
    assert press(ENGLISH, Hand((0, 6)), '1', [first_piece(MARKED)], (8, 8)).speech == (
        'Selected: Bar of 2 squares, horizontal, with 1 gem (row 1 column 2). '
        'row 1 column 7: fits, and clears 1 line. It collects 2 gems. It cracks 1 ice block. It breaks 1 ice block.'
    )


def test_marks_are_named_and_a_move_that_the_server_shows_has_its_effects(simulate, services):
    async def scenario(user):
        calls = []
        user.http_client.cookies.set('eightfold_sound', 'on')
        user.javascript_rules[re.compile(r'.*(eightfold\.play\(.*?\)|"fly".*\])')] = lambda call: calls.append(call[1])
        await user.open(set_try(services, 'ada', MARKED))
        await tabs.sees_board(user, MARKED)
        names = [label.partition(', ')[2] for label in labels(user, 'data-holds')]
        assert names == ['stone', 'gem', 'ice', 'cracked ice']
        assert labels(user, 'data-slot')[0] == 'Piece 1: Bar of 2 squares, horizontal, with 1 gem (row 1 column 2)'
        await send(user, slot=0)
        await send(user, square=[0, 6])
        await tabs.sees_board(user, MARKED.play(CLEAR))
        assert labels(user, 'data-holds') == ['row 1 column 1, stone', 'row 1 column 4, cracked ice']
        gone = [one.props['data-square'] for one in tabs.marked(user, 'data-gone')]
        assert gone == [f'0,{col}' for col in (1, 2, 4, 5, 6, 7)]
        assert 'Cleared 1 line. Collected 2 gems. Cracked 1 ice block. Broke 1 ice block.' in tabs.page_text(user)
        assert [one.props['data-feat'] for one in tabs.marked(user, 'data-feat')] == ['clear']
        await until(lambda: len(calls) == 5)
        assert re.findall(r'"(\w+)"', ' '.join(calls)) == ['clear1', 'fly', '84', 'gem', 'crack', 'shatter']

    simulate(scenario)


def test_a_win_does_not_say_that_no_piece_fits(simulate, services):
    async def scenario(user):
        rows = ['*aaaaa..', *['a.a.a.a.', '.a.a.a.a'] * 3, 'a.a.a.a.']
        game = Game.from_level(rows, [['##', 'rect3x3', 'rect3x3']], Goal(gems=1))
        await user.open(set_try(services, 'ada', game))
        await play(user, [CLEAR])
        assert 'Collected 1 gem.' in tabs.page_text(user)
        assert 'The game is over.' not in tabs.page_text(user)
        assert tabs.marked(user, 'data-dead') == []

    simulate(scenario)


def test_a_small_picture_draws_the_marks(simulate):
    async def scenario(user):
        await user.open('/rules')
        with user.client, ui.element() as box:
            steps(ENGLISH, MARKED, [CLEAR])
        [picture] = [one for one in box.descendants() if 'mini' in one.classes]
        assert re.findall(r'data-holds=(\w+)', picture.content) == ['stone', 'gem', 'ice', 'cracked', 'gem']

    simulate(scenario)
