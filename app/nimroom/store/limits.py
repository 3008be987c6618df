"""Counters that reset after a time, shared by every worker and replica."""

from sqlalchemy import Connection, bindparam, case, delete, select, update

from nimroom.store.query import Query
from nimroom.store.tables import limits

_THIS = limits.c.key == bindparam("name")
_LAPSED = limits.c.expires <= bindparam("now")
_COUNT = Query(
    lambda insert: (
        insert(limits)
        .values(key=bindparam("name"), used=1, expires=bindparam("until"))
        .on_conflict_do_update(
            index_elements=["key"],
            set_={
                "used": case((_LAPSED, 1), else_=limits.c.used + 1),
                "expires": case((_LAPSED, bindparam("until")), else_=limits.c.expires),
            },
        )
        .returning(limits.c.used, limits.c.expires)
    )
)
_USED = Query(select(limits.c.used).where(_THIS))
_LEFT = limits.c.used - bindparam("amount")
_REFUND = Query(update(limits).where(_THIS).values(used=case((_LEFT > 0, _LEFT), else_=0)))


def count(connection: Connection, key: str, seconds: int, now: int) -> tuple[int, int]:
    """Add one. Returns the total so far and the seconds until it resets."""
    row = _COUNT.first(connection, name=key, now=now, until=now + seconds)
    return row.used, row.expires - now


def used(connection: Connection, key: str) -> int:
    row = _USED.first(connection, name=key)
    return row.used if row else 0


def refund(connection: Connection, key: str, amount: int) -> None:
    _REFUND.run(connection, name=key, amount=amount)


def clear(connection: Connection) -> None:
    connection.execute(delete(limits))
