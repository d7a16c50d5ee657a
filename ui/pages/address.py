"""Reading the parts of an address. A bad one gets a page that names it, not FastAPI's JSON."""

import re
from datetime import date

from engine.blocks import RULE_SETS, Rules
from engine.refusals import Refusal
from engine.service.errors import NotFoundError, RefusedError


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise RefusedError(Refusal.BAD_DAY) from None


def read_rules(text: str) -> Rules:
    for rules in RULE_SETS:
        if rules == text.lower():
            return rules
    raise RefusedError(Refusal.UNKNOWN_RULES, choices=tuple(RULE_SETS))


def read_number(text: str, what: str) -> int:
    if not re.fullmatch('[0-9]{1,9}', text):
        raise NotFoundError(Refusal.NOT_A_NUMBER, part=what)
    return int(text)
