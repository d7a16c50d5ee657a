"""The Gymnasium environment's steps a second, masks included, beside the bare engine's on the same games."""

import time
from statistics import median

import gymnasium

from engine.blocks import RULE_SETS, Game
from engine.coach import play_run
from tests.bench.rig import report


def bare(rules, scripts):
    for seed, moves in enumerate(scripts):
        game = Game.new(rules, f'sim{seed}')
        for move in moves:
            game.legal_moves()
            game = game.play(move)


def wrapped(rules, scripts):
    env = gymnasium.make('engine.gym:Eightfold-v0', rules=rules)
    size = RULE_SETS[rules].size
    for seed, moves in enumerate(scripts):
        env.reset(seed=seed)
        for slot, row, col in moves:
            env.action_masks()
            env.step(slot * size**2 + row * size + col)


def steps_a_second(play, rules, scripts):
    started = time.process_time()
    play(rules, scripts)
    return sum(map(len, scripts)) / (time.process_time() - started)


def main():
    for rules in RULE_SETS:
        scripts = [[move for move, _ in play_run('careless', rules, f'sim{seed}')] for seed in range(200)]
        rounds = [[steps_a_second(play, rules, scripts) for play in (bare, wrapped)] for _ in range(5)]
        engine, env = map(median, zip(*rounds, strict=True))
        report(rules, f'{env:,.0f} steps a second; the bare engine {engine:,.0f}; ratio {env / engine:.2f}')
