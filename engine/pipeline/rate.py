"""How hard a level is, and the order in which the levels come."""

from bisect import bisect_left
from collections.abc import Sequence
from math import log2

from engine.words import Level
from engine.words.reading import spread

DIFFICULTIES = 5
REST_EVERY = 4
REST_DELAY = 1.4  # a rest comes this many times as far into the pack as its rating would put it


def rating(level: Level) -> float:
    """The choices that a player faces, in bits: how many blocks fit the first empty square, step by step."""
    empty, bits = set(spread(level.letters)), 0.0
    loose = sorted(zip(map(min, level.blocks), level.shapes, level.homes, strict=True), key=lambda block: block[0])
    for step, ((row, col), shape, home) in enumerate(loose):
        choices = {other for _, other, _ in loose[step:] if empty.issuperset(other.at(row, col - other.cells[0][1]))}
        bits += log2(len(choices))
        empty.difference_update(shape.at(*home))
    return round(bits, 6)


def arrange(levels: Sequence[Level]) -> list[Level]:
    """Number and grade the levels. They climb by rating, but every fourth is held back as a rest among harder ones."""
    ranked = sorted(levels, key=lambda level: (rating(level), level.rows * level.cols, level.letters))
    # The first level teaches the game, so it is the easiest of the smallest.
    ranked.insert(0, ranked.pop(min(range(len(ranked)), key=lambda rank: ranked[rank].rows * ranked[rank].cols)))

    def turn(rank: int) -> float:
        is_rest = (rank + 1) % REST_EVERY == 0 and rank * REST_DELAY < len(ranked) - 1
        return rank * REST_DELAY if is_rest else rank

    return [
        ranked[rank].model_copy(update={'number': number, 'difficulty': 1 + rank * DIFFICULTIES // len(ranked)})
        for number, rank in enumerate(sorted(range(len(ranked)), key=turn), start=1)
    ]


def grade(dailies: Sequence[Level], levels: Sequence[Level]) -> list[Level]:
    """Number the dailies as they come, and give each the difficulty that a level of its rating has."""
    ratings = sorted(map(rating, levels))

    def difficulty(daily: Level) -> int:
        return min(1 + bisect_left(ratings, rating(daily)) * DIFFICULTIES // len(ratings), DIFFICULTIES)

    return [
        daily.model_copy(update={'number': number, 'difficulty': difficulty(daily)})
        for number, daily in enumerate(dailies, start=1)
    ]
