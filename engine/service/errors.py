"""Why a player's request is turned down. Each message is written to be shown to them."""

from engine.store.errors import StoreError as StoreError  # any service may raise it, and pages do not import the store


class RefusedError(Exception):
    """It is not allowed, and nothing changed."""


class StaleError(RefusedError):
    """It was meant for a position that has since changed."""

    def __init__(self, message: str = 'The game had moved on. This is its true position.') -> None:
        super().__init__(message)


class NotFoundError(RefusedError):
    """There is no such thing."""


def refuse_if(reason: str | None) -> None:
    """Raise a mode's refusal, if it gave one."""
    if reason:
        raise RefusedError(reason)
