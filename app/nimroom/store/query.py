"""Statements that run on every request, compiled once and handed straight to the driver.

SQLAlchemy's own execution costs several times what SQLite takes to find a row.
"""

from collections import namedtuple
from collections.abc import Callable
from typing import Any

from sqlalchemy import ClauseElement, Connection, Table
from sqlalchemy.dialects import sqlite

InsertBuilder = Callable[[Table], Any]


def upsert_builder(dialect: str) -> InsertBuilder:
    """The dialect's INSERT, which has `on_conflict_do_update`."""
    if dialect == "sqlite":
        return sqlite.insert
    from sqlalchemy.dialects import postgresql

    return postgresql.insert


class Query:
    """Values are not converted either way, so SQLite's booleans come back as 0 and 1."""

    def __init__(self, statement: ClauseElement | Callable[[InsertBuilder], ClauseElement]) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], tuple[str, dict[str, Any], list[str] | None]] = {}
        self._row: Any = None

    def run(self, connection: Connection, /, **values: object) -> int:
        """Returns the number of rows changed."""
        return int(self._execute(connection, values).rowcount)

    def all(self, connection: Connection, /, **values: object) -> list[Any]:
        cursor = self._execute(connection, values)
        if self._row is None:
            self._row = _row_type([column[0] for column in cursor.description])
        return list(map(self._row._make, cursor.fetchall()))

    def first(self, connection: Connection, /, **values: object) -> Any:
        return next(iter(self.all(connection, **values)), None)

    def _execute(self, connection: Connection, values: dict[str, object]) -> Any:
        dialect = connection.dialect
        if (key := (dialect.name, *values)) not in self._compiled:
            statement = self._statement
            if not isinstance(statement, ClauseElement):
                statement = statement(upsert_builder(dialect.name))
            made: Any = statement.compile(dialect=dialect, column_keys=list(values))
            self._compiled[key] = str(made), made.params, made.positiontup
        sql, constants, order = self._compiled[key]
        given = constants | values
        return driver(connection).execute(
            sql, given if order is None else [given[k] for k in order]
        )


def _row_type(names: list[str]) -> Any:
    return namedtuple("Row", names, rename=True)


def driver(connection: Connection) -> Any:
    return connection.connection.dbapi_connection
