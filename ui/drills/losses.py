"""Looking through a player's last runs for losses that make drills."""

from contextlib import suppress

from engine.drills.own import drill_from_loss
from engine.service.drills import RUNS_TO_EXAMINE, Drills
from engine.service.errors import RefusedError, StoreError
from ui.server.queue import BusyError, FairQueue
from ui.server.threads import in_thread
from ui.server.workers import Workers

MAX_SEARCHES = 50


class LossFinder:
    """Shared by all visitors, so that a player's many tabs make one search between them."""

    def __init__(self, drills: Drills, workers: Workers) -> None:
        self._drills = drills
        self._workers = workers
        self._searches = FairQueue(seconds=1, capacity=MAX_SEARCHES, per_visitor=1, at_once=MAX_SEARCHES)

    async def queue_losses(self, player: str) -> None:
        with suppress(BusyError, RefusedError, StoreError):  # the runs keep until the next drill
            async with self._searches.place(player):
                for _ in range(RUNS_TO_EXAMINE):
                    loss = await in_thread(self._drills.next_loss, player)
                    if loss is None:
                        return
                    drill = await self._workers.run(player, drill_from_loss, loss.start, loss.moves)
                    await in_thread(self._drills.add_own, player, loss.run_id, drill)
