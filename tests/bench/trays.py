"""Solve positions logged from a phone game: `python -m tests.bench.trays FOLDER`, which holds `trays.jsonl`.

The file is read as `eightfold solve` reads it. Each plan is then played on the file's own lists, by code that shares
nothing with the engine, and a tray that the coach cannot finish is put to the deal's own search as well.
"""

import argparse
import json
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from engine.blocks import SHAPES, geometry
from engine.coach import plan, read_positions
from tests.bench.beam import BEAM_RULES, beam_plan


def is_legal(published, moves):
    filled = squares(published['board'])
    lines = [{(a, b) for b in range(8)} for a in range(8)] + [{(b, a) for b in range(8)} for a in range(8)]
    for slot, top, left in moves:
        piece = squares(published['trays'][slot])
        first_row, first_col = map(min, zip(*piece, strict=True))
        placed = {(top + row - first_row, left + col - first_col) for row, col in piece}
        if placed & filled or not all(0 <= row < 8 and 0 <= col < 8 for row, col in placed):
            return False
        filled |= placed
        filled = filled.difference(*(line for line in lines if line <= filled))
    return len({slot for slot, _, _ in moves}) == len(moves)


def squares(rows):
    return {(row, col) for row, marks in enumerate(rows) for col, mark in enumerate(marks) if mark}


def timed(planner, game):
    started = time.process_time()
    return planner(game), time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition('\n')[0])
    parser.add_argument('folder', type=Path)
    file = parser.parse_args().folder / 'trays.jsonl'
    if not file.is_file():
        parser.error(f'{file} does not exist')
    text = file.read_text(encoding='utf-8')
    published = [json.loads(line) for line in text.splitlines()]
    trays = [[piece.shape for piece in game.tray if piece] for game in read_positions(text)]
    unusual = sum(any(shape.id not in SHAPES for shape in tray) for tray in trays)
    print(f'{len(trays):,} of {len(published):,} positions read; {unusual:,} hold a shape outside the 29')

    wrong = 0
    print(f'{"":15}{"whole trays":>12}{"median ms":>11}{"99% ms":>8}')
    for rules in BEAM_RULES:
        games = read_positions(text, rules)
        plan(games[0])  # the first search imports NumPy
        results = [(timed(plan, game), timed(beam_plan, game)) for game in games]
        for name, column in zip(('coach', 'beam'), zip(*results, strict=True), strict=True):
            whole = sum(best.placed == len(tray) for (best, _), tray in zip(column, trays, strict=True))
            times = [1000 * seconds for _, seconds in column]
            print(f'{rules:8}{name:7}{whole:12,}{median(times):11.2f}{quantiles(times, n=100)[-1]:8.2f}')
        for position, game, tray, ((best, _), _) in zip(published, games, trays, results, strict=True):
            can_finish = geometry(8).fits_all(game.board, tray)
            wrong += not is_legal(position, best.moves) or can_finish != (best.placed == len(tray))
    if wrong:
        sys.exit(f'missed: {wrong} plans are illegal, or leave a piece that could be placed')


if __name__ == '__main__':
    main()
