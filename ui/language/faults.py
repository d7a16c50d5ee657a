"""What can be wrong with a catalogue."""

from collections.abc import Iterator
from functools import cache
from gettext import c2py

from babel.messages import Catalog, Message

from ui.language.translator import PLACEHOLDER

SAMPLE_COUNTS = (*range(200), 1_000_000, 2_000_000)  # enough to reach each plural form of any language


def catalogue_faults(tag: str, catalogue: Catalog, template: Catalog) -> Iterator[str]:
    expected = Catalog(tag.replace('-', '_'))
    if catalogue.locale != expected.locale:
        yield f'the header should say "Language: {expected.locale}"'
    if _plural_rule(catalogue) != _plural_rule(expected):
        yield f'the header should say "Plural-Forms: {expected.plural_forms}"'
    if catalogue.fuzzy:
        yield 'the header is marked fuzzy'
    yield from stale_messages(catalogue, template)
    for message in catalogue:
        if message.id and (fault := message_fault(message, catalogue)):
            yield f'{message.id!r} {fault}'


def stale_messages(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    held, wanted = (
        {(message.context or '', message.id) for message in one if message.id} for one in (catalogue, template)
    )
    yield from sorted(f'{english!r} is missing' for _, english in wanted - held)
    yield from sorted(f'{english!r} is no longer used' for _, english in held - wanted)


def message_fault(message: Message, catalogue: Catalog) -> str | None:
    forms = forms_of(message.string)
    if not all(form.strip() for form in forms):
        return 'lacks a plural form' if any(forms) else 'is not translated'
    if message.fuzzy:
        return 'is marked fuzzy'
    if message.pluralizable and len(forms) != catalogue.num_plurals:
        return f'needs {catalogue.num_plurals} plural forms'
    wanted = set(PLACEHOLDER.findall(forms_of(message.id)[-1]))
    for index, form in enumerate(forms):
        found = set(PLACEHOLDER.findall(form))
        if message.pluralizable and _forms_by_count(catalogue.plural_expr).count(index) == 1:
            found |= wanted & {'count'}  # a form for one number alone may say it in words
        if found != wanted or {'{', '}'} & set(PLACEHOLDER.sub('', form)):
            names = ' '.join(f'{{{name}}}' for name in sorted(wanted)) or 'none'
            return f'has wrong placeholders in {form!r}: it needs {names}'
    return None


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel holds a plain message as a string, and a plural as a sequence."""
    return tuple(text) if isinstance(text, tuple | list) else (text or '',)


def _plural_rule(catalogue: Catalog) -> tuple[int, tuple[int, ...]]:
    return catalogue.num_plurals, _forms_by_count(catalogue.plural_expr)


@cache
def _forms_by_count(expression: str) -> tuple[int, ...]:
    return tuple(map(c2py(expression), SAMPLE_COUNTS))
