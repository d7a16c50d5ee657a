"""One life in a round of a party."""

from engine.runs.run import Mode, Next, Run


class PartyMode(Mode):
    """A run against the clock, on the same pieces as everybody else in the round."""

    name = 'party'

    def address(self, run: Run) -> str:
        return '/party'

    def describe(self, run: Run) -> str:
        return 'A party round'

    def sets_best(self, run: Run) -> bool:
        return False

    def next_after(self, run: Run, now: float) -> Next:
        return Next.NOTHING

    def hint_refusal(self, run: Run) -> str | None:
        return 'There are no hints in a party.'


PARTY = PartyMode()
