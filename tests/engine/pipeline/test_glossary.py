"""Clues, from a small database in WordNet's format."""

import pytest
from typer.testing import CliRunner

from engine.pipeline import clues
from engine.pipeline.clues import ClueWriter
from engine.pipeline.wordnet import PARTS, WordNet
from engine.pipeline.workers import BuildError
from engine.words.pack import DATA
from ui.cli.pack import pack

SYNSETS = [
    ('noun', 'Zorb', 'a river in Atlantis'),
    ('noun', 'zorb', 'an offensive term for a neighbour'),
    ('noun', 'zorb', 'a large ball; "roll in a zorb"'),
    ('noun', 'zorbist', 'someone who zorbs downhill'),
    ('noun', 'snark', 'a beast that is ' + 'very ' * 30 + 'hard to find'),
    ('noun', 'otter', 'a freshwater carnivore'),
    ('noun', 'skate', 'a flat fish'),
    ('verb', 'skate', 'move along'),
    ('verb', 'pull', 'apply force'),
    ('verb', 'flim', 'go flimming; hop on one leg'),
    ('verb', 'plink', 'make a small sound'),
    ('verb', 'plink', 'shoot at tins'),
]
WRITTEN = """# a comment
otter noun playful, furry river animal
pulled verb tugged
skate noun boot with a blade
skate verb glide on ice
snail noun slower than other snails
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(clues, 'DATA', tmp_path)
    (tmp_path / 'senses.txt').write_text('chess noun board game\n')
    (tmp_path / 'definitions.txt').write_text(WRITTEN)
    for part, file in PARTS.items():
        data, offsets = '  a licence\n', {}
        for words, gloss in [(words.split(), gloss) for kind, words, gloss in SYNSETS if kind == part]:
            for word in words:
                offsets.setdefault(word.lower(), []).append(f'{len(data):08}')
            data += f'{len(data):08} 04 x {len(words):02x} {" 0 ".join(words)} 0 000 | {gloss}\n'
        index = ''.join(f'{word} x {len(found)} 0 1 0 {" ".join(found)}\n' for word, found in offsets.items())
        (tmp_path / f'data.{file}').write_bytes(data.encode())
        (tmp_path / f'index.{file}').write_text(index)
        (tmp_path / f'{file}.exc').write_text('flam flim\n' if part == 'verb' else '')
    (tmp_path / 'cntlist.rev').write_text('plink%2:35:00:: 2 9\n')
    return tmp_path


@pytest.mark.parametrize(
    ('word', 'grammar', 'clue'),
    [
        ('zorb', 'noun', 'a large ball'),
        ('zorbs', 'plural of zorb', 'a large ball (plural)'),
        ('flam', 'past of flim', 'hop on one leg (past tense)'),
        ('plinking', '-ing form of plink', 'shoot at tins (ends in -ing)'),
        ('zorbist', 'noun', ''),
        ('snark', 'noun', ''),
        ('otter', 'noun', 'playful, furry river animal'),
        ('otters', 'plural of otter', 'playful, furry river animal (plural)'),
        ('pulled', 'past of pull', 'tugged'),
        ('skated', 'past of skate', 'glide on ice (past tense)'),
        ('snail', 'noun', ''),
    ],
    ids=[
        'no name, slur or example',
        'regular',
        'irregular, less a clause',
        'the sense most met',
        'none with a relative in it',
        'none that is cut short',
        'written',
        'written for the base',
        'written for the form',
        'the written part that suits the form',
        'none that is written with the word in it',
    ],
)
def test_a_clue_is_the_everyday_sense_without_the_word(folder, word, grammar, clue):
    meaning = ClueWriter(WordNet(folder)).meaning(word, with_clue=True)
    assert (meaning.grammar, meaning.clue) == (grammar, clue)


def test_a_chosen_sense_that_is_not_there_stops_the_build(folder):
    writer = ClueWriter(WordNet(folder))
    assert writer.meaning('quux', with_clue=True) is None
    with pytest.raises(BuildError, match='no sense of "chess"'):
        writer.meaning('chess', with_clue=True)


def test_the_command_writes_a_glossary_or_names_what_is_missing(folder, tmp_path):
    out = tmp_path / 'pack'
    out.mkdir()
    (out / 'levels.jsonl').write_text((DATA / 'levels.jsonl').read_text().partition('\n')[0])
    (out / 'dictionary.txt').write_text('zorb\nthe\n')
    missing = CliRunner().invoke(pack, ['glossary', str(out), '--wordnet', str(out)])
    assert (missing.exit_code, missing.stderr.count('\n')) == (2, 1)
    assert 'WordNet is missing' in missing.stderr
    result = CliRunner().invoke(pack, ['glossary', str(out), '--wordnet', str(folder)])
    assert result.exit_code == 0, result.output
    assert 'No clue for: ' in result.stdout
    assert (out / 'glossary.tsv').read_text().splitlines()[-1] == 'zorb\tnoun\ta large ball\t'
    assert (out / 'WORDNET-NOTICE.txt').exists()
