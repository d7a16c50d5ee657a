"""The levels that ship."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from itertools import combinations, product
from statistics import correlation

import pytest

from engine.words import (
    LEVEL_COUNT,
    DamagedLevelError,
    Puzzle,
    UnknownLevelError,
    catalogue,
    dictionary,
    load_level,
    pack,
)
from engine.words.clean import blocklist

LAYOUTS = 'portrait', 'landscape'


@pytest.fixture(scope='module')
def levels():
    return [load_level(number) for number in range(1, LEVEL_COUNT + 1)]


def test_released_levels_never_change(levels):
    """Saves refer to levels and blocks by number. If this fails, put the pack back: do not change the digests."""
    content = json.dumps([[level.number, level.letters, level.blocks, level.target] for level in levels])
    assert sha256(content.encode()).hexdigest() == 'f25cae71c99a253c23629e9158cc894c4caa4c9b9c4b730057b63f89a1279f92'
    words = ' '.join(sorted(dictionary()))  # a new word could beat a target
    assert sha256(words.encode()).hexdigest() == '43ae511d9bdd60407914f034eaa4a303d56117afc8b10bf94796e74ac07d02f1'


def test_every_level_can_be_played_to_three_stars(levels):
    for level in levels:
        puzzle = Puzzle.new(level)
        for block, squares in enumerate(level.blocks):
            assert puzzle.stars(dictionary()) == 0
            home = tuple(map(min, zip(*squares, strict=True)))
            assert home in puzzle.legal_places(block)
            puzzle = puzzle.place(block, *home)
        assert (puzzle.stars(dictionary()), len(puzzle.words(dictionary()))) == (3, level.target)


def test_the_catalogue_describes_the_levels(levels):
    assert list(catalogue()) == [
        (each.number, each.rows, each.cols, len(each.blocks), each.difficulty) for each in levels
    ]
    assert catalogue()[0] == (1, 3, 3, 4, 1)
    assert len({level.letters for level in levels}) == LEVEL_COUNT


def test_touching_blocks_differ_in_colour_and_the_colours_are_spread_evenly(levels):
    for level, name in product(levels, LAYOUTS):
        counts = [Counter(level.colours)[colour] for colour in range(7)]
        assert sum(counts) == len(level.blocks)
        assert max(counts) - min(counts) <= 1
        seated = zip(level.colours, level.shapes, level.seats(name), strict=True)
        blocks = [(colour, [(y + row, x + col) for row, col in shape.cells]) for colour, shape, (y, x) in seated]
        for (colour, cells), (other_colour, others) in combinations(blocks, 2):
            if colour == other_colour:
                assert min(max(abs(a - y), abs(b - x)) for a, b in cells for y, x in others) >= 1.5, level.number


def test_neither_order_nor_seats_nor_colours_give_homes_away(levels):
    def middle(level, block, corner, axis):
        shape = level.shapes[block]
        return (corner[axis] + (shape.height, shape.width)[axis] / 2) / (level.rows, level.cols)[axis]

    blocks = [(level, block) for level in levels for block in range(len(level.blocks))]
    for axis in 0, 1:
        homes = [middle(level, block, level.homes[block], axis) for level, block in blocks]
        clues = [
            [block / len(level.blocks) for level, block in blocks],
            [level.colours[block] for level, block in blocks],
        ]
        clues += [[middle(level, block, level.seats(name)[block], axis) for level, block in blocks] for name in LAYOUTS]
        assert max(abs(correlation(homes, clue)) for clue in clues) < 0.1


def test_the_dictionary_is_plain_words_and_none_is_blocked():
    assert all(re.fullmatch('[a-z]{3,17}', word) for word in dictionary())
    assert not dictionary() & set(blocklist())
    assert {'class', 'title', 'grape', 'colour', 'color'} <= dictionary()


def test_the_pack_is_under_3_mb_and_carries_its_notice():
    assert sum(path.stat().st_size for path in pack.DATA.iterdir()) < 3_000_000
    assert 'Copyright 2000-2011 by Kevin Atkinson' in (pack.DATA / 'SCOWL-NOTICE.txt').read_text('utf-8')


def test_playing_needs_no_pipeline_and_reads_nothing_until_asked():
    script = """
import sys
opened = []
sys.addaudithook(lambda event, arguments: opened.append(str(arguments[0])) if event == 'open' else None)
from engine.words import catalogue, load_level, pack
def read(): return [path[len(str(pack.DATA)) + 1:] for path in opened if path.startswith(str(pack.DATA))]
assert read() == [], read()
catalogue()
assert read() == ['catalogue.csv'], read()
load_level(392).colours
assert not {'numpy', 'engine.pipeline', 'engine.blocks'} & set(sys.modules)
"""
    result = subprocess.run([sys.executable, '-c', script], cwd=pack.DATA.parents[2], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize('number', [0, -1, LEVEL_COUNT + 1])
def test_an_unknown_level_says_which_there_are(number):
    with pytest.raises(UnknownLevelError, match='from 1 to 392'):
        load_level(number)


@pytest.fixture
def rewrite_level_2(tmp_path, monkeypatch):
    """Point the pack at a copy, and change one line of it."""
    monkeypatch.setattr(pack, 'DATA', shutil.copytree(pack.DATA, tmp_path / 'data'))

    def rewrite(change):
        lines = (pack.DATA / pack.LEVELS).read_bytes().splitlines(keepends=True)
        (pack.DATA / pack.LEVELS).write_bytes(b''.join([lines[0], change(lines[1]), *lines[2:]]))
        load_level.cache_clear()
        catalogue.cache_clear()

    yield rewrite
    load_level.cache_clear()


DAMAGE = {
    'gone': lambda line: b'',
    'cut short, line break and all': lambda line: line[:50],
    'not text': lambda line: line[:30] + b'\xff\x00\n' + line[33:],
    'a square moved': lambda line: line.replace(b'[0,0]', b'[0,1]'),
    'a row changed': lambda line: re.sub(
        rb'"letters":\["(\w+)', lambda row: b'"letters":["' + b'q' * len(row[1]), line
    ),
    'the target changed': lambda line: line.replace(b'"target":', b'"target":1'),
}


@pytest.mark.parametrize('damage', DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_level_says_so_and_the_others_still_play(levels, rewrite_level_2, damage):
    rewrite_level_2(damage)
    with pytest.raises(DamagedLevelError, match='Level 2 is damaged'):
        load_level(2)
    assert [load_level(1), load_level(3)] == [levels[0], levels[2]]
    assert len(catalogue()) == LEVEL_COUNT


def test_a_level_with_no_stored_layout_is_dealt_one(levels, rewrite_level_2):
    rewrite_level_2(lambda line: line.partition(b',"layouts"')[0] + b'}\n')
    level = load_level(2)
    assert level.blocks == levels[1].blocks
    assert [len(level.seats(name)) for name in LAYOUTS] == [len(level.blocks)] * 2
