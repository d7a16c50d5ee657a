"""The glossary of a pack: a clue for each entry, and a definition for each word that a player is likely to form."""

import re
from pathlib import Path

from engine.pipeline.clues import ClueWriter
from engine.pipeline.folder import read_folder, write_files
from engine.pipeline.wordnet import WordNet
from engine.pipeline.workers import BuildError
from engine.words.glossary import DITTO, Meaning
from engine.words.pack import DATA, GLOSSARY
from engine.words.reading import Entry, find_words, spread

NOTICE = 'WORDNET-NOTICE.txt'
BY_CHANCE = 5  # letters: a longer word is seldom formed by blocks that are out of place


def write_glossary(folder: Path, wordnet: Path) -> list[str]:
    """Write the glossary and WordNet's notice into a pack's folder, and say what it covers."""
    pack, faults = read_folder(folder)
    if faults:
        raise BuildError(faults[0])
    known = frozenset(pack.words)
    wanted = {word for word in known if len(word) <= BY_CHANCE}
    answers: set[str] = set()
    for level in pack.levels + pack.dailies:
        letters = spread(level.letters)
        wanted.update(word.text for word in find_words(letters, known))
        answers.update(word.text for entry in level.entries if (word := Entry(*entry).read(letters)))
    writer = ClueWriter(WordNet(wordnet))
    meanings = [meaning for word in sorted(wanted) if (meaning := writer.meaning(word, word in answers))]
    lines = ['\t'.join(row) for row in (Meaning._fields, *map(_packed, meanings))]
    write_files(folder, {GLOSSARY: lines, NOTICE: (DATA / NOTICE).read_text('utf-8').splitlines()})
    clued = {meaning.word: meaning for meaning in meanings if meaning.clue}
    written = {meaning.word for meaning in meanings if writer.is_written(meaning)}
    return [
        f'Definitions: {len(meanings):,} of {len(wanted):,} words; {len(written):,} are model-written.',
        f'Clues: {len(clued):,} of {len(answers):,} entry words; {len(written & clued.keys()):,} are model-written.',
        f'No clue for: {" ".join(sorted(answers - clued.keys())) or "none"}.',
    ]


def _packed(meaning: Meaning) -> Meaning:
    """Most clues start with the definition, so the file has a sign in its place."""
    return meaning._replace(clue=re.sub(f'^{re.escape(meaning.definition)}', DITTO, meaning.clue))
