"""Values that belong to the whole site."""

import secrets

from sqlalchemy import Connection, bindparam, select

from nimroom.store.database import Database
from nimroom.store.query import Query, upsert_builder
from nimroom.store.tables import site

SECRET_KEY = "secret_key"
TEACHER_HASH = "teacher_hash"
SOLVER_CLOSED = "solver_closed"
ADDRESS = "address"
HEARTBEAT = "heartbeat"

_GET = Query(select(site.c.value).where(site.c.key == bindparam("key")))


def get(connection: Connection, key: str) -> str:
    row = _GET.first(connection, key=key)
    return row.value if row else ""


def put(connection: Connection, key: str, value: str) -> None:
    insert = upsert_builder(connection.dialect.name)(site).values(key=key, value=value)
    connection.execute(insert.on_conflict_do_update(index_elements=["key"], set_={"value": value}))


def put_if_missing(connection: Connection, key: str, value: str) -> bool:
    """Of replicas that start together, exactly one gets True."""
    insert = upsert_builder(connection.dialect.name)(site).values(key=key, value=value)
    return connection.scalar(insert.on_conflict_do_nothing().returning(site.c.key)) is not None


def secret_key(database: Database) -> str:
    with database.read() as connection:
        if key := get(connection, SECRET_KEY):
            return key
    with database.write() as connection:
        put_if_missing(connection, SECRET_KEY, secrets.token_urlsafe(32))
        return get(connection, SECRET_KEY)
