"""For each rule, a level broken in just that way."""

import pytest

from engine.pipeline.harness.fairness import fairness_faults
from engine.pipeline.harness.grid import lines_of
from engine.pipeline.harness.layout import Figures
from engine.pipeline.harness.verdict import LevelVerdict, daily_faults, judge, missing_entries, pack_faults
from tests.engine.pipeline.sample import BLOCKS, WORDS, sample


def broken(level, words=WORDS, prove=False):
    return {fault.rule for fault in judge(level, words, prove).faults}


def test_the_sample_passes_with_the_figures_worked_out_by_hand():
    verdict = judge(sample(), WORDS)
    assert (verdict.faults, verdict.proved) == ([], True)
    kept, share, density, sides, overlaps = verdict.figures['portrait']
    assert (kept, share, density) == pytest.approx((4 / 6.56, 1, 16 / (6.56**2 - 16)))
    assert (sides, overlaps) == ((4, 4, 4, 4), 0)


PAIR = {'st': (-1.28, 0), 'ow': (-1.28, 2), 'we': (4.28, 2)}
TWIN_PAIR = {'st2': (-1.28, 0), 'ow': (-1.28, 2), 'st': (4.28, 0), 'we': (4.28, 2)}
SLABS = {'st': (0, -2.28), 'lo': (1, -2.28), 'im': (1, -1.28), 'ow': (0, 4.28), 'ne': (1, 4.28), 'en': (1, 5.28)}
STRUNG_OUT = {'ow': (0, -2.28), 'im': (0, -3.28), 'ne': (0, -4.28), 'st': (0, 4.28), 'en': (0, 6.28), 'lo': (0, 7.28)}
BREAKS = {
    'two blocks on one cell': ('Overlap', 'portrait', {'we': (-1.28, 1)}),
    'a fraction of a cell shared in a corner': (
        'Overlap',
        'portrait',
        {'im': (-1, -1.28), 'ow': (-1.28, -1), 'en': (-1, 4.28)},
    ),
    'one interlocked pair': ('Scramble', 'portrait', PAIR),
    'a pair a little ajar': ('Scramble', 'portrait', PAIR | {'ow': (-1.7, 2)}),
    'a pair made with a twin': ('Scramble', 'portrait', TWIN_PAIR),
    'pre-assembled slabs': ('Scramble', 'landscape', SLABS),
    'a block too near': ('Clearance', 'portrait', {'im': (0, -1.2)}),
    'a block touching': ('Clearance', 'landscape', {'we': (-1, 2)}),
    'letters half a column out': ('Alignment', 'portrait', {'we': (-1.28, 2.5)}),
    'a gap left open': ('Alignment', 'portrait', {'we': (-2.28, 2)}),
    'only corners above': ('Four sides', 'portrait', {'ow': (-1.28, -2), 'we': (-1.28, 4), 'st': (4.28, 4)}),
    'one cell more on the left': ('Balance', 'portrait', {'lo': (3, 4.28)}),
    'three cells more below': ('Balance', 'portrait', {'ow': (-1.28, -1), 'we': (-1.28, 4)}),
    'too wide for a phone': ('Scale', 'portrait', {'ne': (0, -2.28), 'lo': (0, 5.28)}),
    'strung out': ('Density', 'landscape', STRUNG_OUT),
}


@pytest.mark.parametrize(('rule', 'screen', 'moved'), BREAKS.values(), ids=BREAKS)
def test_a_layout_that_breaks_one_rule_is_refused_for_it(rule, screen, moved):
    assert broken(sample(screen, moved)) == {rule}


@pytest.mark.parametrize('moved', [PAIR | {'ow': (-1.78, 2)}, {'ow': (-1, -2)}], ids=['half apart', 'off a corner'])
def test_what_the_rules_just_allow_passes(moved):
    assert broken(sample(moved=moved)) == set()


def test_overlapping_cell_pairs_are_counted():
    assert judge(sample(moved={'we': (-1.28, 0)}), WORDS, prove=False).figures['portrait'].overlaps == 2


def test_the_whole_answer_moved_aside_is_refused():
    assert 'Scramble' in broken(sample(layouts={'portrait': [(-4.28, 0)] * 8, 'landscape': [(0, 4.28)] * 8}))


@pytest.mark.parametrize(
    ('letters', 'where'),
    [
        (['pass', 'line', 'omen', 'west'], 'solved grid'),
        (['ptow', 'aine', 'smen', 'sest'], 'solved grid'),
        (['stas', 'line', 'omen', 'sent'], 'loose blocks'),
        (['stow', 'lase', 'osen', 'west'], 'loose blocks'),
    ],
    ids=['in a row', 'in a column', 'across two loose blocks', 'down two loose blocks'],
)
def test_an_obscenity_is_refused(letters, where):
    faults = judge(sample(letters=letters), set(lines_of(letters)), prove=False).faults
    assert faults
    assert all(rule == 'Clean' and where in detail for rule, detail in faults)


def test_a_tiling_that_beats_the_target_is_refused():
    swapped = {'owst', 'ows', 'olow', 'wime', 'snes', 'tent'}  # what the top two blocks spell the other way round
    assert broken(sample(), WORDS | swapped, prove=True) == {'Fair'}


def test_a_tiling_that_only_equals_the_target_is_fair():
    assert broken(sample(), WORDS | {'owst', 'olow', 'wime', 'snes', 'tent'}, prove=True) == set()


def test_a_proof_that_does_not_finish_is_no_proof():
    [fault] = fairness_faults(sample(), WORDS, max_steps=50)
    assert fault.detail.startswith('unproved')


def test_a_wrong_target_is_refused():
    assert broken(sample(target=7)) == broken(sample(target=9)) == {'Target'}


def test_a_line_with_a_letter_over_is_refused():
    assert broken(sample(), WORDS - {'omen'} | {'men'}) == {'Words'}


@pytest.mark.parametrize(
    'changes',
    [
        {'st': [(0, 0)]},
        {'st': [(0, 0), (0, 1), (0, 2)]},
        {'st': [(0, 0), (0, 2)], 'ow': [(0, 1), (0, 3)]},
        {'st': [(0, 0), (9, 9)]},
    ],
    ids=['a square left out', 'a square twice', 'in pieces', 'off the grid'],
)
def test_a_bad_cut_is_refused(changes):
    assert broken(sample(blocks=list((BLOCKS | changes).values()))) == {'Cut'}


def test_three_blocks_are_too_few():
    rows = [[(row, col) for col in range(4)] for row in range(4)]
    assert broken(sample(blocks=[rows[0], rows[1], rows[2] + rows[3]], layouts={})) == {'Cut', 'Layout'}


def test_more_than_two_rows_to_a_column_is_refused():
    blocks = [[(row, col) for col in range(3)] for row in range(7)]
    assert broken(sample(letters=['bbb'] * 7, blocks=blocks)) == {'Size'}


def test_a_missing_layout_is_refused():
    assert broken(sample(layouts={'portrait': sample().layouts['portrait']})) == {'Layout'}


def pack_of(share=0.93, count=392, widths=range(3, 11)):
    sizes = [(rows, cols) for cols in widths for rows in range(cols, min(2 * cols, 17) + 1)]
    figures = {'portrait': Figures(0.5, share, 0.5, (1, 1, 1, 1), 0)}
    return [LevelVerdict(number, sizes[number % len(sizes)], figures, []) for number in range(1, count + 1)]


@pytest.mark.parametrize(
    ('verdicts', 'cause'),
    [(pack_of(share=0.91), 'averages 0.910'), (pack_of(count=391), 'numbered'), (pack_of(widths=[3, 10]), 'sizes')],
    ids=['a low mean', 'a level short', 'few sizes'],
)
def test_a_pack_is_judged_as_a_whole(verdicts, cause):
    assert not list(pack_faults(pack_of()))
    [fault] = pack_faults(verdicts)
    assert cause in fault.detail


ENTRIES = [(row, 0, 'across', 4) for row in range(4)] + [(0, col, 'down', 4) for col in range(4)]


@pytest.mark.parametrize(
    ('first', 'cause'),
    [
        ([], 'do not cover row 0'),
        ([(0, 0, 'across', 4)] * 2, 'do not cover row 0'),
        ([(0, 0, 'across', 5)], 'do not cover row 0'),
        ([(0, 0, 'across', 4), (4, 0, 'across', 4)], 'off the grid'),
        ([(0, 0, 'across', 1), (0, 1, 'across', 3)], '"s" in row 0 is no word'),
    ],
)
def test_entries_must_be_words_that_cover_every_line(first, cause):
    assert broken(sample(entries=ENTRIES)) == set()
    [fault] = judge(sample(entries=first + ENTRIES[1:]), WORDS, prove=False).faults
    assert (fault.rule, cause in fault.detail) == ('Entries', True)


def test_a_pack_has_entries_throughout_or_not_at_all():
    old, new = sample(), sample(entries=ENTRIES)
    assert [len(list(missing_entries(levels))) for levels in ([old, old], [new, new], [old, new])] == [0, 0, 1]


def test_the_dailies_are_many_and_new_and_grow_through_the_week():
    def details(dailies, levels=(), whole=False):
        return [fault.detail for fault in daily_faults(dailies, levels, whole)]

    small, mirrored = ['cat', 'ore', 'wed'], sample(letters=lines_of(sample().letters)[4:])
    assert details([sample(letters=small), sample(number=2)]) == []
    assert details([sample(number=7), sample(number=8, letters=small)]) == []
    assert details([sample(), sample(number=2, letters=small)]) == ['daily 2 is no larger than the day before']
    assert details([sample()], [mirrored]) == ['daily 1 repeats a grid']
    assert details([sample()], whole=True) == ['they are not numbered from 1 to 366 or more']
