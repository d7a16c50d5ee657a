"""A retry: practice that takes over a finished run part way."""

from engine.blocks import Game, Move
from engine.runs.run import Mode, Run


class RetryMode(Mode):
    """Its player has seen the pieces to come, so it sets no best."""

    name = 'retry'

    def new_run(self, player: str, source: Run, opening: tuple[Move, ...], game: Game) -> Run:
        """`opening` is the source's moves that lead to `game`."""
        return Run(
            player=player,
            series=f'retry:{source.id}:{len(opening)}',
            mode=self,
            day=source.day,
            start=source.start,
            began=len(opening),
            game=game,
            takeover=game,
            opening=opening,
            opening_of=source.id,
        )

    def source_id(self, run: Run) -> str:
        return run.series.split(':')[1]

    def address(self, run: Run) -> str:
        return f'/replay/{self.source_id(run)}/from/{run.began}'

    def describe(self, run: Run) -> str:
        title = f'Practice from move {run.began:,}, {run.game.rules} rules'
        return f'{title}, assisted' if run.assisted else title

    def sets_best(self, run: Run) -> bool:
        return False


RETRY = RetryMode()
