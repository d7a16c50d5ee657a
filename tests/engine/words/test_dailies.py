"""The dailies, the entries and the glossary that ship."""

import json
import re
from datetime import date, timedelta
from hashlib import sha256
from statistics import fmean

import pytest

from engine.pipeline.clues import OFFENSIVE
from engine.pipeline.rate import rating
from engine.pipeline.vocabulary import DATA, forms
from engine.words import (
    DAILY_COUNT,
    LEVEL_COUNT,
    Puzzle,
    UnknownLevelError,
    daily_number,
    dictionary,
    glossary,
    load_daily,
    load_level,
    pack,
)
from engine.words.clean import blocklist
from engine.words.glossary import define


@pytest.fixture(scope='module')
def levels():
    return [load_level(number) for number in range(1, LEVEL_COUNT + 1)]


@pytest.fixture(scope='module')
def dailies():
    return [load_daily(number) for number in range(1, DAILY_COUNT + 1)]


def test_released_dailies_and_entries_never_change(levels, dailies):
    """Saves refer to a daily by its day, and to entries by number. If this fails, put the pack back."""
    content = [[daily.letters, daily.blocks, daily.target] for daily in dailies]
    content += [[level.entries for level in levels + dailies], str(pack.FIRST_DAILY)]
    assert (
        sha256(json.dumps(content).encode()).hexdigest()
        == '31852a0344ce073772898da53ddbda2adb182cdd5a3187436f96e2a158c7b2a8'
    )


def test_the_levels_have_the_entries_that_they_were_built_from(levels):
    assert sum(len(level.entries) for level in levels) == 12_026
    assert len(levels[99].entries) == 26


def test_every_daily_can_be_won(dailies):
    assert len(dailies) >= 366
    for daily in dailies:
        solved = Puzzle(level=daily, places=daily.homes)
        assert (solved.stars(dictionary()), solved.made(dictionary())) == (3, daily.answers)


def test_no_daily_is_like_a_level_or_another_daily(levels, dailies):
    earlier = [{word.text for word in level.answers} for level in levels]
    for daily in dailies:
        words = {word.text for word in daily.answers}
        assert max(len(words & other) for other in earlier) < len(words) / 2, daily.number
        earlier.append(words)


def test_the_week_starts_easiest_and_grows_even_after_the_dailies_come_round_again():
    by_weekday = [[] for _ in range(7)]
    for day in (date(2026, 12, 21) + timedelta(days) for days in range(2 * DAILY_COUNT)):
        by_weekday[day.weekday()].append(load_daily(daily_number(day)))
    sizes = [{daily.rows * daily.cols for daily in days} for days in by_weekday]
    assert sizes == [{35}, {42}, {48}, {54}, {63}, {70}, {80}]
    monday, *others = [fmean(map(rating, days[:53])) for days in by_weekday]
    assert monday < min(others)


@pytest.mark.parametrize('number', [0, DAILY_COUNT + 1])
def test_an_unknown_daily_says_which_there_are(number):
    with pytest.raises(UnknownLevelError, match='from 1 to 371'):
        load_daily(number)


@pytest.fixture(scope='module')
def entries(levels, dailies):
    return [define(word) for word in sorted({answer.text for level in levels + dailies for answer in level.answers})]


@pytest.mark.slow
def test_every_entry_has_a_clue_that_holds_no_form_of_it(entries):
    for meaning in entries:
        tokens = set(re.findall('[a-z]+', meaning.clue.lower()))
        assert tokens, meaning
        assert meaning.word not in meaning.clue.lower()
        assert not tokens & (forms(meaning.word) | forms(meaning.base)), meaning


def test_no_clue_has_a_blank_or_is_cut_short(entries):
    assert [each for each in entries if '_' in each.clue or '...' in each.clue] == []
    assert [each for each in entries if each.clue.count('(') != each.clue.count(')')] == []


def test_the_glossary_was_built_from_the_definitions_as_they_are_written():
    lines = (DATA / 'definitions.txt').read_text('ascii').splitlines()
    rows = [line.split(maxsplit=2) for line in lines if not line.startswith('#')]
    shipped = [line.split('\t') for line in (pack.DATA / pack.GLOSSARY).read_text('ascii').splitlines()]
    assert {text for *_, text in rows} - {definition for _, _, definition, _ in shipped} == set()


def test_no_definition_is_offensive():
    rows = [line.split('\t') for line in (pack.DATA / pack.GLOSSARY).read_text('ascii').splitlines()]
    text = ' '.join(f'{definition} {clue}' for *_, definition, clue in rows)
    assert not set(re.findall('[a-z]+', text.lower())) & set(blocklist())
    assert [word for word, _, definition, _ in rows if OFFENSIVE.search(definition)] == []


@pytest.mark.parametrize(
    ('word', 'sense'), [('chess', 'board game'), ('tuna', 'fish'), ('elves', 'fairies'), ('ate', 'food')]
)
def test_a_word_is_given_its_everyday_sense(word, sense):
    assert sense in define(word).definition


def test_the_glossary_has_its_notice_and_a_missing_one_is_no_error(tmp_path, monkeypatch):
    assert 'WordNet 3.0 Copyright 2006 by Princeton' in (pack.DATA / 'WORDNET-NOTICE.txt').read_text('utf-8')
    assert [define(word) for word in ('zzz', '', 'ate\tpast of eat')] == [None] * 3
    monkeypatch.setattr(pack, 'DATA', tmp_path)
    glossary._text.cache_clear()
    assert define('chess') is None
