"""Free play: any rule set, any seed, and hints."""

from engine.blocks import Game, Rules
from engine.runs.run import Mode, Next, Run


class FreeMode(Mode):
    """Unranked play on pieces of its own."""

    name = 'free'

    def new_run(self, player: str, rules: Rules, seed: str) -> Run:
        return Run(player=player, series=f'free:{rules}:{seed}', mode=self, game=Game.new(rules, seed))

    def address(self, run: Run) -> str:
        return f'/free?rules={run.game.rules}&seed={run.game.seed}'

    def describe(self, run: Run) -> str:
        title = f'Free play, {run.game.rules} rules'
        return f'{title}, assisted' if run.assisted else title

    def next_after(self, run: Run, now: float) -> Next:
        return Next.NEW_PIECES


FREE = FreeMode()
