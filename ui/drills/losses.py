"""Looking through a player's last runs for losses that make drills."""

from contextlib import suppress

from engine.drills.own import drill_from_loss
from engine.service.drills import RUNS_TO_EXAMINE, Drills
from engine.service.errors import RefusedError
from ui.server.threads import in_thread
from ui.server.workers import Workers


class LossFinder:
    """Shared by all visitors, so that a player's many tabs make one search between them."""

    def __init__(self, drills: Drills, workers: Workers) -> None:
        self._drills = drills
        self._workers = workers
        self._searching: set[str] = set()

    async def queue_losses(self, player: str) -> None:
        if player in self._searching:
            return
        self._searching.add(player)
        try:
            with suppress(RefusedError):  # the coach is busy: the runs keep until the next drill
                for _ in range(RUNS_TO_EXAMINE):
                    loss = await in_thread(self._drills.next_loss, player)
                    if loss is None:
                        return
                    drill = await self._workers.run(player, drill_from_loss, loss.start, loss.moves)
                    await in_thread(self._drills.add_own, player, loss.run_id, drill)
        finally:
            self._searching.discard(player)
