"""The shipped drills. Their numbers never change: a new one can only be added at the end."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from engine.drills.drill import Drill

PACK = Path(__file__).parent / 'data' / 'drills.jsonl'


@cache
def shipped() -> Sequence[Drill]:
    """Every drill, in the order of their numbers."""
    return tuple(Drill.model_validate_json(line) for line in PACK.read_text('utf-8').splitlines())


def load_drill(number: int) -> Drill | None:
    """The drill of that number, if there is one."""
    return shipped()[number - 1] if 1 <= number <= len(shipped()) else None


def text_of(drills: Iterable[Drill]) -> str:
    """Drills as the pack's file holds them, one a line."""
    return ''.join(drill.model_dump_json(exclude_defaults=True) + '\n' for drill in drills)
