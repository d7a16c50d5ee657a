"""Reading the parts of an address. A bad one gets a page that names it, not FastAPI's JSON."""

import re
from datetime import date

from engine.blocks import RULE_SETS, Rules
from engine.service.errors import NotFoundError, RefusedError


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise RefusedError('The day in this link is not a date like 2026-12-25.') from None


def read_rules(text: str) -> Rules:
    for rules in RULE_SETS:
        if rules == text.lower():
            return rules
    raise RefusedError(f'The rules in this link are unknown. Choose one of {", ".join(RULE_SETS)}.')


def read_number(text: str, what: str) -> int:
    if not re.fullmatch('[0-9]{1,9}', text):
        raise NotFoundError(f'The {what} in this link is not a number.')
    return int(text)
