"""How the store fails. Apart from `database`, so that catching these does not import SQLAlchemy."""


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
