"""Which games, pupils and classes a transaction has changed, so that held polls can be woken."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, bindparam, func, select

CHANNEL = "nimroom_news"
_KEY = "nimroom.news"
_IDS_A_MESSAGE = 100  # fits a NOTIFY, and a datagram on macOS
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("ids")))


def announce(connection: Connection, ids: Iterable[str]) -> None:
    """Workers hear of these when the transaction commits, and never if it doesn't."""
    connection.info.setdefault(_KEY, set()).update(ids)


def take(connection: Connection) -> set[str]:
    ids: set[str] = set() if connection.invalidated else connection.info.pop(_KEY, set())
    return ids


def as_messages(ids: Collection[str]) -> list[str]:
    """Each is read with `split`."""
    listed, size = list(ids), _IDS_A_MESSAGE
    return [" ".join(listed[start : start + size]) for start in range(0, len(listed), size)]


def notify(connection: Connection, ids: Collection[str]) -> None:
    for message in as_messages(ids):
        connection.execute(_NOTIFY, {"ids": message})
