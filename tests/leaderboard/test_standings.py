"""Pages of the daily table, and its histogram."""

from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.daily import service as daily_service
from engine.leaderboard import standings
from engine.leaderboard.standings import MOST_BARS, Standings
from engine.leaderboard.store import EntryStore

DAY = date(2026, 12, 25)


def table_of(scores):
    return Standings(DAY, [], sorted(Counter(scores).items()))


def test_the_pages_hold_every_entry_once_and_in_order_though_ties_span_them(services, monkeypatch):
    for module in (daily_service, standings):
        monkeypatch.setattr(module, 'PAGE_SIZE', 3)
    entries, scores = EntryStore(services.database), [5, 9, 5, 5, 7, 5, 1, 5, 9, 5, 5, 2]
    for number, score in enumerate(scores):
        entries.add(DAY, f'p{number}', 'run', 'Name', score)
    entries.remove(entries.of_player('p3', DAY).id)
    table = services.daily.standings(DAY)
    pages = [services.daily.page(table, number) for number in range(1, table.pages + 1)]
    assert [len(page) for page in pages] == [3, 3, 3, 2]
    assert [entry for page in pages for entry in page] == entries.top(DAY, 99)
    assert [table.page_of(score) for score in (9, 7, 5, 2, 1)] == [1, 1, 2, 4, 4]


@pytest.mark.parametrize(
    'scores',
    [
        range(1000, 1012),
        range(12, 84, 6),
        [*range(100, 430, 30), 50_000],
        [60, 130, 210, 260, 340, 420, 560, 700, 810, 1100, 1420, 1900],
    ],
    ids=['close and high', 'low', 'one far ahead', 'usual'],
)
def test_the_histogram_gives_twelve_scores_twelve_bars(scores):
    assert Counter(table_of(scores).histogram)[1] == 12


@given(st.lists(st.integers(0, 10**7) | st.integers(0, 900), min_size=1, max_size=70))
def test_each_score_is_counted_in_the_bar_that_covers_it(scores):
    table = table_of(scores)
    scale = table.scale
    assert scale.start <= min(scores) and scale.bars <= MOST_BARS + 1
    assert {bar: count for bar, count in enumerate(table.histogram) if count} == Counter(map(scale.bar_of, scores))
