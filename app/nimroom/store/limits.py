"""Counters that reset after a time, shared by every worker and replica."""

from sqlalchemy import Connection, case, delete, select, update

from nimroom.store.tables import limits
from nimroom.store.upsert import upsert

_CLOCKS_DIFFER_SECONDS = 30  # between replicas, or between a request's start and its turn


def count(connection: Connection, key: str, seconds: int, now: int) -> tuple[int, int]:
    """Add one. Returns the total so far and the seconds until it resets."""
    # An end that is too far off was set before the clock was put back.
    lapsed = ~limits.c.expires.between(now + 1, now + seconds + _CLOCKS_DIFFER_SECONDS)
    statement = upsert(
        connection,
        limits,
        {"key": key, "used": 1, "expires": now + seconds},
        used=case((lapsed, 1), else_=limits.c.used + 1),
        expires=case((lapsed, now + seconds), else_=limits.c.expires),
    )
    total, expires = connection.execute(statement.returning(limits.c.used, limits.c.expires)).one()
    return total, min(seconds, expires - now)


def used(connection: Connection, key: str) -> int:
    return connection.scalar(select(limits.c.used).where(limits.c.key == key)) or 0


def refund(connection: Connection, key: str, amount: int) -> None:
    left = limits.c.used - amount
    statement = update(limits).where(limits.c.key == key)
    connection.execute(statement.values(used=case((left > 0, left), else_=0)))


def clear(connection: Connection) -> None:
    connection.execute(delete(limits))
