"""Finds calls of the translator that would go wrong. `python -m tests.support.messages` lists them."""

import ast

from babel.messages.extract import extract_from_file

from ui.language.translator import PLACEHOLDER
from ui.language.update import KEYWORDS, SOURCE

MARKERS = {'later', 'later_plural'}


def _called(call):
    return getattr(call.func, 'id', None) or getattr(call.func, 'attr', None)


def _is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_looked_up(node):
    """Whether it may be a message that `later` marked, and not one that is put together on the spot."""
    if isinstance(node, ast.IfExp):
        return _is_looked_up(node.body) and _is_looked_up(node.orelse)
    if isinstance(node, ast.Call):
        return _called(node) not in {'format', 'join', 'replace', 'lower', 'upper', 'title', 'capitalize'}
    return isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Starred)


def call_faults(path):
    extracted = {(context, message) for _, message, _, context in extract_from_file('python', path, KEYWORDS)}
    written = set()
    for call in ast.walk(ast.parse(path.read_text(encoding='utf-8'))):
        if not isinstance(call, ast.Call) or (name := _called(call)) not in KEYWORDS:
            continue
        place, parts = f'{path}:{call.lineno}', call.args[: len(KEYWORDS[name] or [1])]
        if not parts or not all(map(_is_literal, parts)):
            if name in {*MARKERS, 'within'} or not parts or not all(map(_is_looked_up, parts)):
                yield f'{place}: the message is not a plain literal'
            continue
        texts = [part.value for part in parts]
        context = texts.pop(0) if name == 'within' else None
        key = (context, tuple(texts) if len(texts) == 2 else texts[0])
        written.add(key)
        if key not in extracted:
            yield f'{place}: Babel cannot extract this, as happens inside an f-string'
        if any({'{', '}'} & set(PLACEHOLDER.sub('', text)) for text in texts):
            yield f'{place}: a placeholder is only a name in braces'
        fields = {keyword.arg for keyword in call.keywords}
        used = {field for text in texts for field in PLACEHOLDER.findall(text)}
        count = {'count'} if name == 'plural' else set()
        if name not in MARKERS and None not in fields and used - count != fields - count:
            yield f'{place}: the placeholders {sorted(used)} do not match the fields {sorted(fields)}'
    yield from (f'{path}: Babel takes {message!r} for a message' for _, message in extracted - written)


def source_faults():
    return [fault for path in sorted(SOURCE.rglob('*.py')) for fault in call_faults(path)]


if __name__ == '__main__':
    print('\n'.join(source_faults()) or 'Every message can be extracted.')
