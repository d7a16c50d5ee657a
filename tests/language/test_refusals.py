"""Every refusal has words, and is given the fields that they need."""

import ast
import pickle

from engine.refusals import Refusal, RefusedError
from ui.language import ENGLISH
from ui.language.faults import forms_of
from ui.language.refusals import SENTENCES, refusal_words
from ui.language.translator import PLACEHOLDER
from ui.language.update import SOURCE


def test_every_refusal_is_worded_in_whole_sentences():
    assert set(SENTENCES) == set(Refusal)
    forms = [form for sentence in SENTENCES.values() for form in forms_of(sentence)]
    assert [form for form in forms if form[0].islower() or form[-1] not in '.!?'] == []


def test_each_refusal_is_made_with_the_fields_of_its_sentence():
    checked = 0
    for path in [*SOURCE.rglob('*.py'), *(SOURCE.parent / 'engine').rglob('*.py')]:
        source = path.read_text(encoding='utf-8')
        for call in ast.walk(ast.parse(source if 'Refusal.' in source else '')):
            if isinstance(call, ast.Call) and call.args and ast.unparse(call.args[0]).startswith('Refusal.'):
                sentence = SENTENCES[Refusal[call.args[0].attr]]
                needed = set(PLACEHOLDER.findall(' '.join(forms_of(sentence))))
                if isinstance(sentence, tuple):
                    needed = needed - {'count'} | {'limit'}
                assert needed <= {keyword.arg for keyword in call.keywords}, f'{path}:{call.lineno}'
                checked += 1
    assert checked > 50


def test_a_refusal_is_worded_with_its_facts():
    def words(reason, **fields):
        return refusal_words(ENGLISH, pickle.loads(pickle.dumps(RefusedError(reason, **fields))))

    assert words(Refusal.NO_SUCH_MOVE, move=1200, limit=1) == 'There is no move 1,200. This game has 1 move.'
    assert words(Refusal.PARTY_FULL, limit=60).endswith('room for 60 players.')
    assert words(Refusal.UNKNOWN_RULES, choices=('a', 'b', 'c')).endswith('Choose a, b or c.')
    assert '\u2068\u202eab\u2069' in words(Refusal.UNKNOWN_PIECE, piece='\u202eab')
