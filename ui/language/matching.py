"""From the tags that a browser or a link asks for, to one that the game has."""

import re
from collections.abc import Sequence

MAX_HEADER = 500  # characters of `Accept-Language` that are read
_TAG = re.compile('[a-z]{2,8}(-[a-z0-9]{1,8}){0,7}')
_CHOICE = re.compile(r'\s*(?P<tag>[\w*-]+)\s*(;\s*q=(?P<weight>0(\.[0-9]*)?|1(\.0*)?)\s*)?', re.IGNORECASE)


def closest(wanted: str, tags: Sequence[str]) -> str | None:
    """The same tag, or else one of the same language.

    >>> [closest(wanted, ['en', 'es', 'pt-BR']) for wanted in ('es-MX', 'PT_pt', 'it', 'es-')]
    ['es', 'pt-BR', None, None]
    """
    wanted = wanted.lower().replace('_', '-')
    if not _TAG.fullmatch(wanted):
        return None
    related = [tag for tag in tags if language_of(tag) == language_of(wanted)]
    return min(related, key=lambda tag: (tag.lower() != wanted, len(tag)), default=None)


def accepted(header: str, tags: Sequence[str]) -> str | None:
    """The best tag for an `Accept-Language` header. A weight of 0 refuses a language, and `*` takes any other."""
    weighted = wanted_tags(header)
    for wanted, weight in weighted:
        if not weight:
            break
        if wanted == '*':
            named = {language_of(tag) for tag, _ in weighted}
            found = next((tag for tag in tags if language_of(tag) not in named), None)
        else:
            found = closest(wanted, tags)
        if found:
            return found
    return None


def wanted_tags(header: str) -> list[tuple[str, float]]:
    """Each tag of an `Accept-Language` header with its weight, the heaviest first."""
    choices = filter(None, map(_CHOICE.fullmatch, header[:MAX_HEADER].split(',')))
    weighted = [(choice['tag'].lower(), float(choice['weight'] or 1)) for choice in choices]
    return sorted(weighted, key=lambda choice: -choice[1])


def language_of(tag: str) -> str:
    return tag.partition('-')[0].lower()
