"""The fallback dealer, as the harness sees it."""

import pytest

from engine.pipeline.harness.exported import ExportedLevel
from engine.pipeline.harness.layout import OpeningLayout
from engine.words import LEVEL_COUNT, Level, load_level
from tests.engine.pipeline.test_design import cuts


def faults_when_dealt(**fields):
    """All but the looseness and the imbalance that the dealer is allowed."""
    level = ExportedLevel(**Level(**fields).model_dump())
    openings = {name: OpeningLayout(level, origins) for name, origins in level.layouts.items()}
    assert set(openings) == {'portrait', 'landscape'}
    faults = [fault for name, opening in openings.items() for fault in opening.faults(opening.figures(name))]
    return [
        fault for fault in faults if fault.rule not in ('Balance', 'Scale', 'Density') and 'slide' not in fault.detail
    ]


def test_it_keeps_the_rules_on_shipped_levels():
    for number in range(1, LEVEL_COUNT + 1, 5):
        assert faults_when_dealt(**load_level(number).model_dump(exclude={'layouts'})) == [], number


@pytest.mark.parametrize('alphabet', ['b', 'aks'], ids=['all twins', 'easily foul'])
@pytest.mark.parametrize(('rows', 'cols', 'largest'), [(3, 3, 3), (6, 3, 3), (9, 8, 6)])
def test_it_keeps_the_rules_on_awkward_letters(alphabet, rows, cols, largest):
    letters = [''.join(alphabet[(row + col) % len(alphabet)] for col in range(cols)) for row in range(rows)]
    for blocks in cuts(rows, cols, 2, largest, 10):
        assert faults_when_dealt(number=1, letters=letters, blocks=blocks, target=1) == []
