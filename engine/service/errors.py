"""What a service may raise."""

from engine.refusals import Refusal
from engine.refusals import RefusedError as RefusedError
from engine.store.errors import StoreError as StoreError  # any service may raise it, and pages do not import the store


class StaleError(RefusedError):
    """It was meant for a position that has since changed."""

    def __init__(self, reason: Refusal = Refusal.POSITION_CHANGED) -> None:
        super().__init__(reason)


class NotFoundError(RefusedError):
    """There is no such thing."""


def refuse_if(refusal: RefusedError | None) -> None:
    """Raise a mode's refusal, if it gave one."""
    if refusal:
        raise refusal
