"""Connections and transactions."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from nimroom.settings import Settings
from nimroom.store.errors import StoreError, Unavailable

FILE_NAME = "nimroom.sqlite3"
PATIENCE_SECONDS = 3  # for a lock or a connection, before answering 503
_CONNECTIONS = 10
_BAD_URL = "NIMROOM_DATABASE_URL must look like postgresql://user:password@host/name."

_SQLITE_PRAGMAS = (
    "foreign_keys = ON",
    # With WAL, a commit survives any crash of the program. A power cut may undo the last few.
    "synchronous = NORMAL",
    "secure_delete = ON",  # a deleted name doesn't linger in the file
    "journal_size_limit = 16777216",
)
_POSTGRES_TIMEOUTS = (
    f"SET lock_timeout = '{PATIENCE_SECONDS}s'; SET statement_timeout = '20s'; "
    "SET idle_in_transaction_session_timeout = '20s'"
)
# Without these, a database that vanishes from the network holds threads for hours.
_POSTGRES_SOCKET = {
    "connect_timeout": PATIENCE_SECONDS,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
}


class Database:
    def __init__(self, url: URL) -> None:
        self.file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.engine = _create_engine(url, embedded=self.file is not None)
        self.failed_at = 0.0
        # Threads queue here, because SQLite's own waiting sleeps for up to 100 ms at a time.
        self._writer = Lock()
        self._idle: list[Connection] = []

    @classmethod
    def at(cls, file: Path) -> "Database":
        return cls(URL.create("sqlite", database=str(file)))

    @classmethod
    def from_settings(cls, settings: Settings) -> "Database":
        if not settings.database_url:
            return cls.at(settings.data_dir / FILE_NAME)
        try:
            url = make_url(settings.database_url)
        except (exc.ArgumentError, ValueError):
            raise StoreError(_BAD_URL) from None  # the cause would quote the password
        if url.get_backend_name() in ("postgres", "postgresql"):
            return cls(url.set(drivername="postgresql+psycopg"))
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            return cls.at(Path(url.database or "").absolute())
        raise StoreError(_BAD_URL)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection on which each statement stands alone."""
        try:
            with self._connection() as connection:
                yield connection
        except exc.DBAPIError as error:
            if _is_our_mistake(error):
                raise
            # The first line only: PostgreSQL's details can quote a row.
            raise self._unavailable(str(error.orig).partition("\n")[0]) from None
        except exc.TimeoutError:
            raise self._unavailable("every connection is busy") from None

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, committed unless the block raises."""
        if self.file and not self._writer.acquire(timeout=PATIENCE_SECONDS):
            raise self._unavailable("database is locked")
        try:
            with self.read() as connection:
                # IMMEDIATE takes the write lock first, so nothing read here can go stale.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
                yield connection
                connection.commit()
        finally:
            if self.file:
                self._writer.release()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see the same moment, while others go on writing."""
        with self.read() as connection:
            begin = "BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
            connection.exec_driver_sql(begin)
            lift_timeouts(connection)
            yield connection
            connection.rollback()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        self.engine.dispose()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        """SQLite's are kept open, because the pool's checkout costs as much as a small query."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self.engine.connect()
        try:
            yield connection
        except BaseException:
            connection.close()  # which rolls back
            raise
        if self.file and len(self._idle) < _CONNECTIONS:
            self._idle.append(connection)
        else:
            connection.close()

    def _unavailable(self, cause: str) -> Unavailable:
        self.failed_at = time.monotonic()
        return Unavailable(f"The database can't be used: {cause}.")


def _is_our_mistake(error: exc.DBAPIError) -> bool:
    """A bad statement or value is a bug, and must not be reported as a database in trouble."""
    if isinstance(error, exc.IntegrityError | exc.ProgrammingError | exc.DataError):
        return True
    # SQLite has one code for bad SQL and for a file that has lost its tables.
    code = getattr(error.orig, "sqlite_errorcode", None)
    return code == sqlite3.SQLITE_ERROR and not str(error.orig).startswith("no such table")


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def lift_timeouts(connection: Connection) -> None:
    """For the rest of this transaction, which is expected to be long."""
    if is_postgres(connection):
        for name in ("lock", "statement", "idle_in_transaction_session"):
            connection.exec_driver_sql(f"SET LOCAL {name}_timeout = 0")


def _create_engine(url: URL, embedded: bool) -> Engine:
    socket = {key: value for key, value in _POSTGRES_SOCKET.items() if key not in url.query}
    try:
        engine = create_engine(
            url,
            # `write` begins transactions itself. A connection is rolled back when it is returned.
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_size=_CONNECTIONS,
            max_overflow=-1 if embedded else 0,
            pool_timeout=PATIENCE_SECONDS,
            pool_use_lifo=True,
            pool_pre_ping=not embedded,
            connect_args={"timeout": PATIENCE_SECONDS} if embedded else socket,
        )
    except ImportError:
        raise StoreError('PostgreSQL needs its driver: pip install ".[postgres]"') from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        for statement in (
            [f"PRAGMA {p}" for p in _SQLITE_PRAGMAS] if embedded else [_POSTGRES_TIMEOUTS]
        ):
            connection.execute(statement)

    return engine
