"""The Gymnasium environment."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image

from engine.blocks import RULE_SETS, Game
from engine.screenshot import read_screenshot
from tests.support.pictures.copies import save

NAME = 'engine.gym:Eightfold-v0'


@pytest.mark.filterwarnings('error')
@pytest.mark.parametrize('rules', RULE_SETS)
@pytest.mark.parametrize('mode', [None, 'ansi', 'rgb_array'])
def test_it_passes_the_checker(rules, mode):
    check_env(gymnasium.make(NAME, rules=rules, render_mode=mode).unwrapped)


@pytest.mark.parametrize('rules', RULE_SETS)
def test_an_episode_is_the_engines_game(rules):
    env, game, dice, total = gymnasium.make(NAME, rules=rules), Game.new(rules, 'sim7'), np.random.default_rng(1), 0
    seen, _ = env.reset(seed=7)
    while not game.over:
        legal = np.flatnonzero(env.action_masks())
        assert list(legal) == [slot * game.size**2 + row * game.size + col for slot, row, col in game.legal_moves()]
        assert seen['board'].tolist() == [[square != '.' for square in row] for row in game.rows]
        drawn = [sorted(map(tuple, np.argwhere(box))) for box in seen['pieces']]
        assert drawn == [sorted(piece.shape.cells) if piece else [] for piece in game.tray]
        number = dice.integers(len(legal))
        seen, reward, ended, truncated, _ = env.step(legal[number])
        game, total = game.play(game.legal_moves()[number]), total + reward
        assert (total, ended, truncated) == (game.score, game.over, False)
    assert env.record().replay() == game


@pytest.mark.parametrize('action', [63, -1, 192])
def test_an_illegal_action_changes_nothing(action):
    env = gymnasium.make(NAME, render_mode='ansi')
    env.reset(seed=0)
    before = env.render()
    _, reward, ended, _, info = env.step(action)
    assert (reward, ended, info['illegal'], env.render(), env.record().moves) == (0, False, True, before, ())
    assert before.startswith('........\n')


@pytest.mark.parametrize('moves', [0, 4, 9])
def test_its_picture_shows_the_board_and_the_pieces(moves):
    env = gymnasium.make(NAME, render_mode='rgb_array')
    env.reset(seed=0)
    for _ in range(moves):
        env.step(env.action_masks().argmax())
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((448, 288, 3), np.uint8)
    reading = read_screenshot(save(Image.fromarray(picture)))
    assert list(reading.board) == [''.join('.' if square == '.' else '#' for square in row) for row in env.game.rows]
    assert list(reading.tray) == [piece.shape.drawing for piece in env.game.tray if piece]


@pytest.mark.parametrize(('rules', 'shape', 'shades'), [('boxes', (480, 320, 3), 2), ('ten', (512, 352, 3), 1)])
def test_its_picture_shows_a_larger_board_with_any_boxes(rules, shape, shades):
    picture = gymnasium.make(NAME, rules=rules, render_mode='rgb_array').render()
    top_row = [tuple(picture[32, 32 + 32 * col]) for col in range(RULE_SETS[rules].size)]
    assert (picture.shape, len(set(top_row)), len(set(top_row[:3]))) == (shape, shades, 1)


def test_episodes_after_a_seed_differ_and_repeat():
    def seeds():
        env = gymnasium.make(NAME)
        return [(env.reset(seed=seed), env.record().seed)[1] for seed in (3, None, None)]

    assert (seeds(), len(set(seeds()))) == (seeds(), 3)


def test_it_works_in_a_vector_through_several_episodes():
    envs, endings = gymnasium.make_vec(NAME, num_envs=3, vectorization_mode='sync'), 0
    _, info = envs.reset(seed=1)
    for _ in range(150):
        _, _, ended, _, info = envs.step(info['action_mask'].argmax(axis=1))
        assert not info['illegal'].any()
        endings += ended.sum()
    assert endings >= 6


@pytest.mark.slow
def test_it_imports_no_web_framework():
    code = f"import sys, gymnasium; gymnasium.make('{NAME}'); sys.exit('nicegui' in sys.modules)"
    assert subprocess.run([sys.executable, '-c', code], timeout=120).returncode == 0
