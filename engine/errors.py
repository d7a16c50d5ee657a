"""What a service may raise. Catching these does not import SQLAlchemy."""

from engine.refusals import Refusal
from engine.refusals import RefusedError as RefusedError


class StoreError(Exception):
    """The store cannot be reached, read or written. The message never holds the database's password."""

    is_outage = True


class QueryError(StoreError):
    """The store works, but it turned down one statement or its values."""

    is_outage = False


class VersionError(StoreError):
    """Another release has migrated the store. A write from this one could miss tables that it does not know."""

    def __init__(self, found: str | None, known: str) -> None:
        super().__init__(f'the store is now at version {found}, and this instance writes only to {known}: stop it')


class ConflictError(Exception):
    """Another tab or instance wrote first, so this write was not made."""


class StaleError(RefusedError):
    """The request was made for a position that has since changed."""

    def __init__(self, reason: Refusal = Refusal.POSITION_CHANGED) -> None:
        super().__init__(reason)


class NotFoundError(RefusedError):
    """What was asked for does not exist, or this player may not see it."""


def refuse_if(refusal: RefusedError | None) -> None:
    """Raise what a `…_refusal` function returned, unless that is None."""
    if refusal:
        raise refusal
