"""What was earned stays, after any sequence of things that anybody does.

Hypothesis chooses the steps. After each, what the services show is compared with a model that the test keeps.
A feature adds a class to `tests/support/earned/`, with its steps and its `check`, and lists it in `Everything`.
`INVARIANT_RUNS=500` searches for longer, from a new seed each time.
"""

import os
import sys

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.support.earned.challenges import Challenges
from tests.support.earned.groups import Groups
from tests.support.earned.journey import Journeys
from tests.support.earned.leaderboards import Leaderboards
from tests.support.earned.parties import Parties
from tests.support.earned.world import LIMITS

RUNS_BY_HAND = int(os.environ.get('INVARIANT_RUNS', '0'))
SEARCH = settings(
    derandomize=not RUNS_BY_HAND,
    stateful_step_count=50 if RUNS_BY_HAND else 30,
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=False,
)


class Everything(Parties, Groups, Challenges, Leaderboards, Journeys):
    """Every feature at once, since the faults lie where two of them meet."""


@pytest.fixture
def small_limits(monkeypatch):
    """In each module that has imported one."""
    modules = [module for name, module in sys.modules.items() if name.startswith('engine.')]
    for name, limit in LIMITS.items():
        holders = [module for module in modules if name in vars(module)]
        assert holders, f'No module has {name}'
        for module in holders:
            monkeypatch.setattr(module, name, limit)


@pytest.mark.slow
def test_what_was_earned_stays(services, small_limits):
    runs = RUNS_BY_HAND or (14 if services.database.is_sqlite else 7)  # a query to a server takes longer
    run_state_machine_as_test(lambda: Everything(services.database), settings=settings(SEARCH, max_examples=runs))
