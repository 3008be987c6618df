"""Counters that reset after a time, shared by every worker and replica."""

from sqlalchemy import Connection, case, delete, select, update

from nimroom.store.database import upsert_builder
from nimroom.store.tables import limits


def count(connection: Connection, key: str, seconds: int, now: int) -> tuple[int, int]:
    """Add one. Returns the total so far and the seconds until it resets."""
    lapsed = limits.c.expires <= now
    statement = (
        upsert_builder(connection.dialect.name)(limits)
        .values(key=key, used=1, expires=now + seconds)
        .on_conflict_do_update(
            index_elements=["key"],
            set_={
                "used": case((lapsed, 1), else_=limits.c.used + 1),
                "expires": case((lapsed, now + seconds), else_=limits.c.expires),
            },
        )
        .returning(limits.c.used, limits.c.expires)
    )
    used, expires = connection.execute(statement).one()
    return used, expires - now


def used(connection: Connection, key: str) -> int:
    return connection.scalar(select(limits.c.used).where(limits.c.key == key)) or 0


def refund(connection: Connection, key: str, amount: int) -> None:
    remaining = case((limits.c.used > amount, limits.c.used - amount), else_=0)
    connection.execute(update(limits).where(limits.c.key == key).values(used=remaining))


def clear(connection: Connection) -> None:
    connection.execute(delete(limits))
