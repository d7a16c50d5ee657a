"""Choosing a word's everyday sense, and making of it a definition and a clue that does not give the word away."""

import re

from engine.pipeline.vocabulary import DATA, forms
from engine.pipeline.wordnet import Sense, WordNet
from engine.pipeline.workers import BuildError
from engine.words.clean import blocklist
from engine.words.glossary import Meaning

LONGEST = 110  # characters: three lines on a phone
CUT = '...'
OFFENSIVE_USAGES = {'obscenity', 'ethnic_slur', 'disparagement'}
OFFENSIVE = re.compile(
    r'offensive (term|name|word|slang)|derogat|disparag|pejorat|obscene|vulgar (slang|term)|\bslur\b|\bsex(ual|y)'
    r'|intercourse|copulat|genital|\bpenis|vagin|testic|orgasm|erotic|porn|prostitut|promiscu|homosex|effemina'
    r'|\brap(e|ed|ing)\b|negro|\bblack (person|man|woman|people)|\bjews?\b|gyps|retarded|subnormal'
    r'|eskimo|\bcripple|uncomplimentary'
    r'|(ugly|unpleasant|unattractive|attractive|seductive|spiteful) (\w+ )*(woman|girl)|(street|slang) names? for'
    r'|\bheroin\b|cocaine|marijuana|suicide|masturb|feces|fecal|defecat|urinat'
    r'|mentally irregular|terms? for a (\(young\) )?woman|(ugly|scolding|malicious) [^;]*woman|seductive|woman.s body',
    re.IGNORECASE,
)
CONCRETE = {5, 6, 8, 13, 17}
"""WordNet's topics for animals, things that people make, the body, food, and things in nature."""
FORM_NOTES = {
    'plural': 'plural',
    'past': 'past tense',
    '-s form': 'ends in -s',
    '-ing form': 'ends in -ing',
    'comparative': 'ends in -er',
    'superlative': 'ends in -est',
}
"""What a clue adds in brackets when it describes the base of its word."""
_ASIDE = re.compile(r' ?\([^)]*\)')
_REMARK = re.compile(r'(especially|usually|often|used|as|also|either|sometimes|primarily)\b')
_WORD = re.compile(r'[a-zA-Z]{2,}')


class ClueWriter:
    """Writes the glossary's line for any word."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._chosen = _read_by_part('senses.txt')
        self._written = _read_by_part('definitions.txt')

    def is_written(self, meaning: Meaning) -> bool:
        """Whether a meaning is from `definitions.txt`, and not from WordNet."""
        return any(meaning.definition in self._written.get(word, {}).values() for word in (meaning.word, meaning.base))

    def meaning(self, word: str, with_clue: bool) -> Meaning | None:
        """None if WordNet has no decent sense of the word, and none is written for it.

        The clue is empty if there is no whole one that keeps the word secret.
        """
        if word in self._written:
            part, text = next(iter(self._written[word].items()))
            base = next((base for base, its in self._wordnet.bases(word) if its == part), word)
            clue = text if with_clue and self._is_safe(text, word, base) else ''
            return Meaning(word, _grammar(word, base, part), text, clue)
        senses = self._ranked(word)
        if not senses:
            return None
        base, part, clauses = self._source(word, senses[0])
        clue = self._clue(word, base, part, clauses) if with_clue else ''
        return Meaning(word, _grammar(word, base, part), _shortened(clauses), clue)

    def gives_away(self, token: str, word: str, base: str) -> bool:
        """Whether a word of a clue holds the answer, or is a form or a close relative of it."""
        token = token.lower()
        if word in token or base in token or token in forms(base) or base in forms(token):
            return True
        if any(other in {word, base} for other, _ in self._wordnet.bases(token)):
            return True
        shared = max(length for length in range(len(base) + 1) if token.startswith(base[:length]))
        is_root = len(token) >= 4 and token in base
        is_agent = shared >= 3 and base.endswith(('er', 'or', 'y')) and base.rstrip('eory') in token[: len(base)]
        return is_root or is_agent or shared >= max(4, min(len(token), len(base)) - 2) or shared >= 6

    def _ranked(self, word: str) -> list[Sense]:
        """The decent senses, the most everyday first."""
        senses = [sense for base, part in self._wordnet.bases(word) for sense in self._wordnet.senses(base, part)]
        senses = [sense for sense in senses if sense.gloss and not sense.is_name and not is_offensive(sense)]
        if word in self._chosen and not any(self._is_chosen(word, sense) for sense in senses):
            raise BuildError(f'senses.txt: no sense of "{word}" is the one that it names')

        def merit(sense: Sense) -> tuple[bool, bool, float]:
            # A word that is a base in its own right is mostly met as that: "ground" is seldom "grind".
            weight = 1 if sense.base == word else 0.3
            if sense.is_technical or sense.usages:
                weight *= 0.5
            # A gloss that leans on its own word, like "water with a hose", is of a sense that came later.
            if not self._is_safe(_clauses(sense.gloss)[0], word, sense.base):
                weight *= 0.6
            # The tagged texts are old prose, where things to see and touch are rarer than in a player's mind.
            if sense.topic in CONCRETE and (sense.uses or not sense.rank):
                weight *= 2.5
            uses = weight * (sense.uses + 1) / (1 + sense.rank)
            return self._is_chosen(word, sense), self._is_chosen(sense.base, sense), uses

        return sorted(senses, key=merit, reverse=True)

    def _is_chosen(self, word: str, sense: Sense) -> bool:
        phrase = self._chosen.get(word, {}).get(sense.part)
        return phrase is not None and phrase in sense.gloss

    def _source(self, word: str, sense: Sense) -> tuple[str, str, list[str]]:
        """A base, a part of speech and clauses: what is written for the base of a sense, or else WordNet's gloss."""
        for part, text in self._written.get(sense.base, {}).items():
            if (sense.base, part) in self._wordnet.bases(word):
                return sense.base, part, [text]
        return sense.base, sense.part, _clauses(sense.gloss)

    def _clue(self, word: str, base: str, part: str, clauses: list[str]) -> str:
        """The clauses that do not use the word, and a note of its form."""
        note = '' if word == base else f' ({FORM_NOTES[_form(word, part)]})'
        for options in clauses, [_ASIDE.sub('', clause).strip() for clause in clauses]:
            if part == 'noun' and not self._is_safe(options[0], word, base):
                continue  # what follows a noun's first clause is only a remark on it
            safe = [clause for clause in options if clause and self._is_safe(clause + note, word, base)]
            if safe and (safe == clauses or not _REMARK.match(safe[0])):
                text = _shortened(safe)
                return '' if text.endswith(CUT) else text + note
        return ''

    def _is_safe(self, text: str, word: str, base: str) -> bool:
        return not any(self.gives_away(token, word, base) for token in _WORD.findall(text))


def is_offensive(sense: Sense) -> bool:
    is_blocked = not set(_WORD.findall(sense.gloss.lower())).isdisjoint(blocklist())
    return is_blocked or bool(sense.usages & OFFENSIVE_USAGES or OFFENSIVE.search(sense.gloss))


def _grammar(word: str, base: str, part: str) -> str:
    return part if word == base else f'{_form(word, part)} of {base}'


def _form(word: str, part: str) -> str:
    """Which form of its base a word is."""
    if part == 'noun':
        return 'plural'
    if part == 'verb':
        return '-ing form' if word.endswith('ing') else '-s form' if word.endswith('s') else 'past'
    return 'superlative' if word.endswith('st') else 'comparative'


def _clauses(gloss: str) -> list[str]:
    """A gloss, split at the semicolons that are not in brackets."""
    text = re.sub(r'\s+', ' ', gloss.replace('`', "'"))
    text = re.sub(r'(\([^)]*|[ ,]*e\.g\.?)$', '', text)  # what led up to an example
    clauses = [clause.strip() for clause in re.split(r';(?![^(]*\))', text) if clause.strip()]
    return [clause for clause in clauses if not clause.startswith('primarily')] or [gloss]


def _shortened(clauses: list[str]) -> str:
    """The first clause, and as many more as fit."""
    text = clauses[0]
    for clause in clauses[1:]:
        if len(text) + len(clause) + 2 > LONGEST * 2 // 3:
            break
        text += f'; {clause}'
    if len(text) > LONGEST:
        text = _ASIDE.sub('', text).strip()
    return text if len(text) <= LONGEST else text[:LONGEST].rpartition(' ')[0].rstrip(',') + CUT


def _read_by_part(name: str) -> dict[str, dict[str, str]]:
    """Lines of a word, a part of speech and some text, by word and then by part. `#` starts a comment."""
    texts: dict[str, dict[str, str]] = {}
    for line in (DATA / name).read_text('utf-8').splitlines():
        if line and not line.startswith('#'):
            word, part, text = line.split(maxsplit=2)
            texts.setdefault(word, {})[part] = text
    return texts
