import codecs
import shutil
from collections import Counter

import pytest

from engine.pipeline.fill import fill
from engine.pipeline.harness.exported import is_foul
from engine.pipeline.harness.grid import lines_of
from engine.pipeline.lexicon import Lexicon
from engine.pipeline.vocabulary import read_vocabulary
from engine.pipeline.workers import BuildError


@pytest.fixture(scope='module')
def lexicon(scowl):
    return Lexicon(read_vocabulary(scowl).building)


@pytest.mark.parametrize(('rows', 'cols'), [(3, 3), (6, 3), (5, 5), (8, 7), (17, 10)])
def test_every_line_is_made_of_different_building_words(lexicon, rows, cols):
    letters, words = fill(lexicon, rows, cols, 'seed', {}, beam=1500)
    assert [len(row) for row in letters] == [cols] * rows
    assert not is_foul(lines_of(letters))
    assert set(words) <= set(lexicon.words)
    assert len(set(words)) == len(words)
    unread = iter(words)
    for line in lines_of(letters):
        spelt = ''
        while len(spelt) < len(line):
            spelt += next(unread)
        assert spelt == line


def test_the_seed_decides_the_grid(lexicon):
    assert fill(lexicon, 4, 4, 'a', {}) == fill(lexicon, 4, 4, 'a', {}) != fill(lexicon, 4, 4, 'b', {})


def test_words_that_the_pack_has_used_are_shunned(lexicon):
    first = fill(lexicon, 4, 4, 'a', {})
    assert not set(first.words) & set(fill(lexicon, 4, 4, 'a', Counter(first.words * 5)).words)


def test_long_words_are_preferred(lexicon):
    lengths = Counter(map(len, fill(lexicon, 9, 8, 'seed', {}, beam=1500).words))
    assert lengths[3] < lengths.total() / 3


def test_an_obscenity_across_a_join_is_never_made(lexicon, monkeypatch):
    tempting = {word: 100 for word in lexicon.words if not word.endswith('as') and not word.startswith('s')}

    def foul_grids():
        return sum(is_foul(lines_of(fill(lexicon, 8, 7, seed, tempting, beam=500).letters)) for seed in 'abc')

    assert foul_grids() == 0
    monkeypatch.setattr(lexicon, 'guard', lexicon.guard * 0)
    assert foul_grids() > 0


def test_words_that_make_no_grid_are_reported():
    with pytest.raises(BuildError, match='no 3×3 grid'):
        fill(Lexicon({'cat': 10, 'dog': 10}), 3, 3, 'seed', {})


def test_the_word_lists_leave_out_what_they_should(scowl, tmp_path):
    folder = shutil.copytree(scowl, tmp_path / 'scowl')
    foul = codecs.decode('fuvg fuvgf ohyyfuvg encrq', 'rot13')
    (folder / 'english-words.10').write_text(f"garden classes killed ohs Paris dog's café ox {foul}", 'latin-1')
    (folder / 'english-words.20').write_text('')
    (folder / 'british-words.20').write_text('colour')
    (folder / 'english-words.50').write_text('abaft')
    building, counting = read_vocabulary(folder)
    assert building == {'garden': 10}
    assert counting == {'garden', 'classes', 'killed', 'colour', 'abaft'}
