"""What is deleted, and when."""

import logging
import time
from threading import Thread

from sqlalchemy import ColumnElement, Table, delete, select

from nimroom.store import clock
from nimroom.store import limits as counters
from nimroom.store.clock import DAY, HOUR
from nimroom.store.database import Database
from nimroom.store.engines import PATIENCE_SECONDS
from nimroom.store.errors import Unavailable
from nimroom.store.tables import classes, games, limits, sessions

FRIEND_GAME_DAYS = 30
CLASS_DAYS = 365
_BATCH = 500  # short transactions, so that a lesson never waits on the clean-up
_WAIT_FOR_READERS_MS = 10
_RETRIES, _RETRY_SECONDS = 1200, 0.5
_log = logging.getLogger(__name__)


def claim_turn(database: Database, now: int, job: str = "housekeeping") -> bool:
    """True for one worker an hour, across all replicas."""
    with database.write() as connection:
        return counters.count(connection, job, HOUR, now)[0] == 1


def believed_time(database: Database, now: int) -> int | None:
    with database.write() as connection:
        return clock.note_time(connection, now)


def sweep(database: Database, now: int) -> None:
    idle_friends = games.c.class_id.is_(None) & (games.c.touched < now - FRIEND_GAME_DAYS * DAY)
    _delete(database, sessions, sessions.c.expires <= now, _BATCH)
    _delete(database, limits, limits.c.expires <= now, _BATCH)
    _delete(database, games, idle_friends, _BATCH)
    _delete(database, classes, classes.c.active_at < now - CLASS_DAYS * DAY, 1)


def forget_deleted(database: Database) -> None:
    """SQLite's log keeps old copies of pages, names and all, until it is emptied."""
    if database.file and not _empty_log(database):
        Thread(target=_empty_log_soon, args=(database,), daemon=True).start()


def _empty_log(database: Database) -> bool:
    """False while a backup is reading it. Waiting for that would hold up every move."""
    try:
        with database.as_only_writer() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS_MS}")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * PATIENCE_SECONDS}")
    except Unavailable as failure:
        _log.warning("The log will be emptied at the next clean-up. %s", failure)
        return True


def _empty_log_soon(database: Database) -> None:
    for _ in range(_RETRIES):
        time.sleep(_RETRY_SECONDS)
        if _empty_log(database):
            return


def _delete(database: Database, table: Table, expired: ColumnElement[bool], batch: int) -> None:
    [key] = table.primary_key
    while True:
        with database.read() as connection:
            keys = connection.scalars(select(key).where(expired).limit(batch)).all()
        if not keys:
            return
        with database.write() as connection:
            connection.execute(delete(table).where(key.in_(keys), expired))
