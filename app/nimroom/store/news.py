"""Which games, pupils and classes a transaction has changed, so that held polls can be woken."""

from collections.abc import Iterable

from sqlalchemy import Connection

_KEY = "nimroom.news"


def announce(connection: Connection, ids: Iterable[str]) -> None:
    """Workers hear of these when the transaction commits, and never if it doesn't."""
    connection.info.setdefault(_KEY, set()).update(ids)


def take(connection: Connection) -> set[str]:
    ids: set[str] = connection.info.pop(_KEY, set())
    return ids
