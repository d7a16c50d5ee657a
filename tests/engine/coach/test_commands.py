import json
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from engine.blocks import read_records
from ui.cli.simulate import simulate
from ui.cli.solve import solve

DATA = Path(__file__).parents[2] / 'data' / 'positions'
ALMOST_A_ROW = '#######.' + '/........' * 7 + ' tray: dot'
ALMOST_A_BOX = '...###.../' * 2 + '...##....' + '/.........' * 6 + ' tray: dot'

app = typer.Typer()
app.command()(simulate)
app.command()(solve)


def run(*arguments, text=None, env=None):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], input=text, env=env)


def test_solve_prints_a_line_for_each_position():
    lines = run('solve', DATA / 'one-a-line.txt', DATA / 'spreadsheet.csv', DATA / 'dead-end.txt', '--json').stdout
    first, second, third, fourth = lines.splitlines()
    assert first == third
    assert second == fourth == '{"placed": 1, "moves": [[0, 7, 6]], "points": 6}'


@pytest.mark.parametrize(
    ('flags', 'points'), [([], 13), (['--chain', 2], 33), (['--rules', 'tessera', '--chain', 1], 121)]
)
def test_solve_scores_by_its_flags(flags, points):
    assert json.loads(run('solve', '-', '--json', *flags, text=ALMOST_A_ROW).stdout)['points'] == points


def test_solve_says_how_to_carry_an_arcade_chain_on():
    text = '#.......' + '/........' * 7 + ' tray: #.#'
    assert (
        '--chain 7 --spare-moves 0'
        in run('solve', '-', '--rules', 'arcade', '--chain', 7, '--spare-moves', 1, text=text).stdout
    )
    assert 'emptying the board: 311 points' in run('solve', '-', '--rules', 'arcade', text=ALMOST_A_ROW).stdout


def test_solve_explains_itself_to_a_person():
    assert 'dot at row 0, column 7, clearing row 0: 13 points' in run('solve', '-', text=ALMOST_A_ROW).stdout
    lost = run('solve', DATA / 'dead-end.txt').stdout
    assert 'No room for: rect2x2, rect3x3' in lost
    assert '. # . # . # 1 1' in lost


def test_solve_takes_the_rules_from_a_larger_board_and_draws_its_boxes():
    heading, step, *drawn = run('solve', '-', text=ALMOST_A_BOX).stdout.splitlines()
    assert heading.endswith('for 19 points under boxes')
    assert step == '1. dot at row 2, column 5, clearing the box at row 0, column 3: 19 points'
    assert drawn[2:4] == ['. . . | # # 1 | . . .', '------+-------+------']
    assert 'for 1 point under ten' in run('solve', '-', text='........../' * 10 + ' tray: dot').stdout


def test_solve_refuses_rules_for_another_board():
    result = run('solve', '-', '--rules', 'classic', text=ALMOST_A_BOX)
    assert (result.exit_code, result.stdout) == (2, '')
    assert 'the board is 9×9, and classic is played on 8×8: choose the rules boxes with --rules' in result.stderr


def test_solve_says_when_a_blank_margin_may_be_part_of_the_board():
    sheet = 'x,x,x,x,x,x,x,,\n' + ',,,,,,,,\n' * 8 + 'tray:,bar2-h'
    assert (
        'read as 8×8 with a blank margin. If the board is 9×9, give --rules boxes'
        in run('solve', '-', text=sheet).stderr
    )
    told = run('solve', '-', '--rules', 'boxes', '--json', text=sheet)
    assert (json.loads(told.stdout)['points'], told.stderr) == (20, '')


@pytest.mark.parametrize(
    ('arguments', 'cause'),
    [
        (['solve', DATA / 'revival.txt', '-'], 'standard input: line 1: row 1 has 3 squares'),
        (['solve', DATA / 'missing.txt'], 'cannot be read'),
        (['solve', '-', '--chain', -1], '--chain must be'),
        (['solve', '-', '--rules', 'arcade', '--spare-moves', 3], '--spare-moves must be from 0 to 2'),
        (['simulate', '--games', 0], '--games must be'),
        (['simulate', '--max-moves', 0], '--max-moves must be'),
        (['simulate', '--max-moves', 1_000_001], '--max-moves must be'),
        (['simulate', '--seed', 's' * 200], '--seed is too long'),
        (['simulate', '--seed', '\udcff'], '--seed must be printable'),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause):
    result = run(*arguments, text='###')
    assert (result.exit_code, result.stdout, result.stderr.count('\n')) == (2, '', 1)
    assert cause in result.stderr


@pytest.mark.parametrize('rules', ['tessera', 'boxes', 'ten'])
def test_simulate_prints_records_that_replay(rules):
    arguments = ['simulate', '--player', 'coach', '--rules', rules, '--games', 2, '--seed', 's', '--max-moves', 10]
    output = run(*arguments, '--json').stdout
    games = [record.replay() for _, record in read_records(output)]
    assert [(game.rules, game.seed, game.played) for game in games] == [(rules, 's0', 10), (rules, 's1', 10)]
    assert run(*arguments, '--json').stdout == output


def test_the_table_holds_the_medians_of_those_records():
    arguments = ['simulate', '--player', 'careless', '--games', 3]
    low, middle, high = sorted(record.replay().score for _, record in read_records(run(*arguments, '--json').stdout))
    heading, _, scores, *_ = run(*arguments).stdout.splitlines()
    assert heading == 'careless, classic: 3 of 3 games lost'
    assert scores.split() == ['score', f'{middle:,}', f'{low:,}', f'{high:,}']


def test_progress_shows_on_a_terminal_and_stays_out_of_the_records():
    arguments = ['simulate', '--player', 'careless', '--games', 2, '--json']
    watched = run(*arguments, env={'TTY_COMPATIBLE': '1', 'TERM': 'xterm'})
    assert 'careless, 2 games' in watched.stderr
    assert watched.stdout == run(*arguments).stdout
