"""The harness refuses a pack for each rule that it breaks, and for no other."""

import json

import pytest

from engine.journey.harness import check, verdict
from engine.journey.harness.difficulty import Rates, curve_faults
from engine.journey.level import PACK_FILE

EMPTY = '........'
PLAIN = ['##', '##', '##']


def sound_level(number, top=('aaaaaa..',), **changes):
    """Won by its first piece. Its number is written on the board in binary, so that no two are the same."""
    bits = f'{number:08b}'.replace('0', '.').replace('1', 'b')
    board = [*top, *[EMPTY] * (6 - len(top)), f'.{bits[:4]}...', f'.{bits[4:]}...']
    level = {'board': board, 'trays': [PLAIN] * 3, 'goal': {'lines': 1}, 'par': 3, 'solution': [[0, 0, 6]]}
    return {'number': number, **level, **changes}


def sound_pack():
    """It keeps every rule that needs no simulated player."""
    two_rows = ('aaaaaa..', 'aaaaaa..')
    special = [
        sound_level(1, teaches='lines'),
        sound_level(2, two_rows, teaches='double', trays=[['##/##', '#', '#']], goal={'lines': 2}),
        sound_level(3, two_rows, teaches='combo', goal={'lines': 2}, solution=[[0, 0, 6], [1, 1, 6]]),
        sound_level(4, ('aa*aaa..',), teaches='gems', goal={'gems': 1}),
        sound_level(9, teaches='gem_pieces', trays=[['#*', '#', '#']] * 3, goal={'gems': 1}),
        sound_level(15, teaches='score', goal={'score': 12}),
        sound_level(21, ('aa-aaa..',), teaches='ice', goal={'ice': 1}),
        sound_level(31, teaches='pair', goal={'lines': 1, 'score': 12}),
        sound_level(41, ('aaXaaa..',), teaches='stone'),
        sound_level(200, trays=[PLAIN] * 12, par=30),
    ]
    return {number: sound_level(number) for number in range(1, 201)} | {level['number']: level for level in special}


def lines_of(pack):
    return [json.dumps(level) for level in pack.values()]


def broken(lines, players=False):
    return {(fault.level, fault.rule) for fault in check(lines, players=players).faults}


def test_a_sound_pack_passes():
    report = check(lines_of(sound_pack()), players=False)
    assert (report.faults, report.proved) == ([], 200)


def test_the_shipped_pack_is_proved():
    report = check(PACK_FILE.read_text('utf-8').splitlines(), players=False)
    assert (report.faults, report.proved) == ([], 200)


def test_shipped_levels_of_each_chapter_are_fair():
    report = check(PACK_FILE.read_text('utf-8').splitlines()[::21])
    assert [fault.rule for fault in report.faults] == ['Count', 'Numbering']
    assert len(report.rates) == 10


def board_with(*top, number=50):
    return {'board': sound_level(number, top)['board']}


@pytest.mark.parametrize(
    ('number', 'changes', 'rule'),
    [
        (50, {'board': [EMPTY] * 7}, 'Board'),
        (50, board_with('aaaaaa...'), 'Board'),
        (50, board_with('aaaaah..'), 'Marks'),
        (50, board_with('aaaaaa..', 'abcd*=-X'), 'Lines'),
        (50, {'board': ['aaaaaa..'] + ['a.......'] * 7}, 'Lines'),
        (50, board_with('aaaaaa..', 'XX==--XX'), 'Lines'),
        (50, {'trays': [['##', '#.#/###', '#']] * 3}, 'Shapes'),
        (50, {'trays': [['##', '', '#']] * 3}, 'Shapes'),
        (50, {'goal': {}}, 'Goal'),
        (50, {'goal': {'stars': 1}}, 'Goal'),
        (50, {'goal': {'lines': 1, 'gems': 0}}, 'Goal'),
        (50, {'goal': {'lines': 1, 'gems': 1, 'score': 1}}, 'Goal'),
        (50, {'solution': []}, 'Solution'),
        (50, {'solution': [[0, 1, 6]]}, 'Solution'),
        (50, {'solution': [[0, 0, 5]]}, 'Solution'),
        (50, {'solution': [[0, 0, 7]]}, 'Solution'),
        (50, {'solution': [[-1, 0, 6]]}, 'Solution'),
        (50, {'solution': [[0, 3, 3], [0, 0, 6]]}, 'Solution'),
        (50, {'solution': [[0, 0, 6], [1, 3, 3]]}, 'Solution'),
        (50, {'solution': [[1, 3, 0], [2, 3, 3], [0, 0, 6]], 'par': 2}, 'Par'),
        (50, {'par': 1}, 'Short'),
        (50, {'par': 37, 'trays': [PLAIN] * 15}, 'Short'),
        (50, {'par': 4}, 'Spare pieces'),
        (1, {'solution': [[1, 3, 3], [0, 0, 6]]}, 'First lessons'),
        (1, {'par': 7}, 'First lessons'),
        (2, {'trays': [PLAIN], 'solution': [[0, 0, 6], [1, 1, 6]]}, 'First lessons'),
        (3, {'trays': [['##/##', '#', '#']], 'solution': [[0, 0, 6]]}, 'First lessons'),
        (2, {'teaches': None}, 'One new thing'),
        (21, {'teaches': None}, 'One new thing'),
        (21, {'teaches': 'stone'}, 'One new thing'),
        (50, {'teaches': 'ice'}, 'One new thing'),
        (50, board_with('cc*ccc..', number=49), 'Twins'),
        (50, {'board': [row[::-1] for row in sound_level(49)['board']], 'solution': [[0, 0, 0]]}, 'Twins'),
        (
            50,
            {
                'board': [''.join(column) for column in zip(*sound_level(49)['board'][::-1], strict=True)],
                'trays': [['#/#'] * 3] * 3,
                'solution': [[0, 6, 7]],
            },
            'Twins',
        ),
    ],
)
def test_a_level_is_refused_for_the_rule_that_it_breaks(number, changes, rule):
    pack = sound_pack()
    pack[number] |= changes
    assert broken(lines_of(pack)) == {(number, rule)}


def test_a_solution_cannot_outlast_the_pieces():
    level = sound_level(1, trays=[PLAIN], solution=[[0, 2, 0], [1, 3, 0], [2, 4, 0], [0, 0, 6]])
    assert (1, 'Solution') in broken([json.dumps(level)])


def test_two_new_things_at_once_are_refused():
    pack = sound_pack()
    pack[21] |= board_with('aX-aaa..', number=21)
    assert [str(fault) for fault in check(lines_of(pack), players=False).faults] == [
        'Level 21: One new thing: it brings ice and stone at once.',
        "Level 41: One new thing: it teaches 'stone', which does not arrive in it.",
    ]


@pytest.mark.parametrize(('number', 'rule'), [(41, 'One new thing'), (200, 'Short')])
def test_a_pack_with_no_stone_or_no_long_level_is_refused(number, rule):
    assert broken(lines_of(sound_pack() | {number: sound_level(number)})) == {(None, rule)}


def test_levels_are_counted_and_in_order():
    lines = lines_of(sound_pack())
    assert broken([]) == broken(lines[:-1]) == {(None, 'Count')}
    assert broken([*lines[:60], lines[61], lines[60], *lines[62:]]) == {(62, 'Numbering')}


@pytest.mark.parametrize(
    'line',
    [
        'levels',
        '[]',
        '{"number": 7',
        '\x00\ud800',
        pytest.param('[' * 100_000, id='deep'),
        *(
            pytest.param(json.dumps(sound_level(7) | {key: value}), id=f'{key}-{place}')
            for place, (key, value) in enumerate(
                [
                    ('par', '3'),
                    ('par', True),
                    ('par', 3.5),
                    ('board', 'aaaa'),
                    ('goal', {'score': 10**30}),
                    ('trays', []),
                    ('trays', [['#', '#']]),
                    ('trays', [PLAIN] * 101),
                    ('solution', [[0, 0]]),
                    ('solution', None),
                ]
            )
        ),
    ],
)
def test_a_line_that_is_no_level_is_named(line):
    [fault] = check(['', json.dumps(sound_level(1)), line], players=False).faults
    assert str(fault).startswith('The pack: Form: line 3 is not a level (')


def test_a_huge_file_is_not_read_to_its_end():
    lines = iter(['x'] * 1000)
    assert (None, 'Count') in broken(lines)
    assert next(lines) == 'x'


def test_a_byte_order_mark_line_endings_blank_lines_and_new_keys_change_nothing():
    lines = lines_of({number: level | {'idea': 'a frame'} for number, level in sound_pack().items()})
    assert broken(('\ufeff' + '\r\n\r\n'.join(lines) + '\r\n').split('\n')) == set()


def test_the_players_refuse_a_level_for_the_rule_that_it_breaks():
    def rules(level):
        return {rule for _, rule in broken([json.dumps(level)], players=True)} - {'Count', 'Numbering'}

    # Only a player that sees the second tray would pass over the clear, and keep the row for the gem.
    trap = {
        'trays': [PLAIN, ['#*', '#', '#'], *[['###/###/###'] * 3] * 2],
        'goal': {'gems': 1},
        'par': 4,
        'solution': [[0, 2, 0], [1, 3, 0], [2, 4, 0], [0, 0, 6]],
    }
    assert rules(sound_level(40, goal={'score': 2})) == set()
    assert rules(sound_level(50, goal={'score': 2})) == {'Random play'}
    assert rules(sound_level(30, **trap)) == {'Fair'}
    assert rules(sound_level(30, **trap, teaches='gem_pieces')) == {'Fair', 'Easy lesson'}


def waves():
    """Casual rates that fall from 90% to 25%, in waves of five levels."""
    means = [0.9 - 0.65 * chapter / 9 for chapter in range(10)]
    return [mean + step for mean in means for step in (0.09, 0.07, 0.03, 0, -0.19) * 4]


def rates_of(casual, careless=0.0):
    return [Rates(careless, rate, 1.0, 0.5) for rate in casual]


@pytest.mark.parametrize(
    ('levels', 'change', 'faults'),
    [
        (range(1, 201), lambda rate: rate, []),
        (range(1, 21), lambda rate: rate - 0.06, [(None, 'Harder')]),
        (range(181, 201), lambda rate: rate + 0.06, [(None, 'Harder')]),
        (range(181, 201), lambda rate: rate - 0.055, [(None, 'Harder')]),
        (range(81, 101), lambda rate: rate + 0.08, [(None, 'Harder')]),
        (range(81, 101), lambda rate: 0.66, [(None, 'Waves')]),
        (range(86, 87), lambda rate: 0.3, [(85, 'Waves')]),
        (range(86, 87), lambda rate: 0.41, []),  # within sampling error of level 85's 42%
    ],
)
def test_the_pack_must_get_harder_in_waves(levels, change, faults):
    casual = [change(rate) if number in levels else rate for number, rate in enumerate(waves(), 1)]
    assert [(fault.level, fault.rule) for fault in curve_faults(rates_of(casual))] == faults


def test_the_report_has_each_chapter_and_the_faults_of_the_curve(monkeypatch):
    rates = rates_of(waves())
    rates[40] = Rates(1.0, 1.0, 1.0, 0.5)  # the lesson of stone, which random play always wins
    monkeypatch.setattr(verdict, 'measure', lambda level: rates[level.number - 1])
    told = []
    report = check(lines_of(sound_pack()), lambda done, total: told.append((done, total)))
    assert told == [(done, 200) for done in range(1, 201)]
    assert report.chapters[-1] == pytest.approx((10, 0, 0.25, 1, 0.5))
    assert [fault.detail for fault in report.faults if fault.level is None] == [
        'the careless player wins 5.0% of its tries in chapter 3, and must win under 5%'
    ]
