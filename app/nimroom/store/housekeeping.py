"""What is deleted, and when."""

from sqlalchemy import ColumnElement, Table, delete, select

from nimroom.store import limits as counters
from nimroom.store.database import Database
from nimroom.store.tables import classes, games, limits, sessions

HOUR = 3600
DAY = 24 * HOUR
FRIEND_GAME_DAYS = 30
CLASS_DAYS = 365
_BATCH = 500  # short transactions, so that a lesson never waits on the clean-up


def claim_turn(database: Database, now: int) -> bool:
    """True for one worker an hour, across all replicas."""
    with database.write() as connection:
        return counters.count(connection, "housekeeping", HOUR, now)[0] == 1


def sweep(database: Database, now: int) -> None:
    idle_friends = games.c.class_id.is_(None) & (games.c.touched < now - FRIEND_GAME_DAYS * DAY)
    _delete(database, sessions, sessions.c.expires <= now, _BATCH)
    _delete(database, limits, limits.c.expires <= now, _BATCH)
    _delete(database, games, idle_friends, _BATCH)
    _delete(database, classes, classes.c.active_at < now - CLASS_DAYS * DAY, 1)
    forget_deleted(database)


def forget_deleted(database: Database) -> None:
    """SQLite's log keeps old copies of pages, names and all, until it is emptied."""
    if database.file:
        with database.read() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _delete(database: Database, table: Table, expired: ColumnElement[bool], batch: int) -> None:
    [key] = table.primary_key
    while True:
        with database.read() as connection:
            keys = connection.scalars(select(key).where(expired).limit(batch)).all()
        if not keys:
            return
        with database.write() as connection:
            connection.execute(delete(table).where(key.in_(keys), expired))
