"""Failures of the store. Messages never hold stored values, so they are safe to log."""


class StoreError(Exception):
    """The data can't be opened, backed up or restored."""


class Unavailable(StoreError):
    """The database is full, locked or out of reach, for now."""


class Conflict(Exception):
    """Another request changed the same record first."""
