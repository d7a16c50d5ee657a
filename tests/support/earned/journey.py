"""Tries at levels of the Journey, and the stars that they earn."""

from collections import defaultdict
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from engine.journey import level as levels
from tests.support.earned.games import keep_higher
from tests.support.earned.world import World, each_device, pairs
from tests.support.games import play
from tests.support.tries import MADE_PACK, WINNING_MOVE, idle_move

tries = st.none() | st.tuples(
    st.sampled_from([1, 2, 7]), st.sampled_from([0, 1, 4]), st.booleans(), st.sampled_from(['win', 'leave', 'give up'])
)


class Journeys(World):
    def __init__(self, database):
        self.journeys = defaultdict(dict)
        self._untried = iter(range(10, levels.LEVELS))
        self._pack = patch.object(levels, 'pack', lambda: MADE_PACK)
        super().__init__(database)
        self._pack.start()

    def teardown(self):
        try:
            super().teardown()
        finally:
            self._pack.stop()

    def linked(self, kept, absorbed):
        super().linked(kept, absorbed)
        for number, stars in self.journeys.pop(absorbed, {}).items():
            keep_higher(self.journeys[kept], number, stars)

    @initialize(who=each_device(tries))
    def begin_with_a_level(self, who):
        self.try_levels(who)

    @rule(who=each_device(tries))
    def try_levels(self, who):
        for device, plan in who.items():
            if plan:
                self._try(self.person[device], *plan)

    @rule(pair=pairs, wasted=st.permutations([0, 1, 4]))
    def link_after_the_same_level(self, pair, wasted):
        """A level that nobody has tried, so that the two have different stars in it."""
        number = next(self._untried)
        for device, count in zip(pair, wasted, strict=False):
            self._try(self.person[device], number, count, takes_hint=False, then='win')
        self.stepped()
        self.link(*pair)

    def check(self):
        super().check()
        for person in self.people:
            shown, earned = self.services.journey.stars(person.id), self.journeys[person]
            for number in sorted({*shown, *earned}):
                self.expect_figure("a Journey's stars", (person, number), shown.get(number, 0), earned.get(number, 0))

    def _try(self, person, number, wasted, takes_hint, then):
        """It goes on with a try that is under way, so that one is begun before a link or a pruning and won after it."""
        runs, run = self.services.runs, self.services.journey.open(person.id, number)
        if takes_hint:
            run = runs.assist(run)
        run = play(self.services, run, map(idle_move, range(run.game.played, wasted)))
        if then == 'give up':
            runs.give_up(run)
        elif then == 'win':
            run = play(self.services, run, [(run.game.played % 3, *WINNING_MOVE)])
            stars = 1 if run.game.played > 4 else 2 if run.game.played > 1 or run.assisted else 3
            keep_higher(self.journeys[person], number, stars)
