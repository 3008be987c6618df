"""The few small reads that nearly every request makes.

With SQLite they go straight to the driver, because SQLAlchemy's execution costs more than the read.
docs/performance.md says what that is worth. Every other statement is plain SQLAlchemy.
"""

import sqlite3
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Boolean, Connection, Select, exc
from sqlalchemy.dialects import sqlite

from nimroom.store.database import is_postgres


class Lookup:
    def __init__(self, statement: Select[*tuple[Any, ...]]) -> None:
        self._statement = statement
        self._sql = str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))
        columns = enumerate(statement.selected_columns)
        self._booleans = [index for index, column in columns if isinstance(column.type, Boolean)]

    def row(self, connection: Connection, **values: str | int) -> Sequence[Any] | None:
        rows = self.rows(connection, **values)
        return rows[0] if rows else None

    def rows(self, connection: Connection, **values: str | int) -> Sequence[Sequence[Any]]:
        if is_postgres(connection):
            return connection.execute(self._statement, values).all()
        try:
            found = connection.connection.cursor().execute(self._sql, values).fetchall()
        except sqlite3.Error as error:
            raise exc.DBAPIError.instance(self._sql, None, error, sqlite3.Error) from error
        rows = list(map(list, found))
        for row in rows:
            for index in self._booleans:  # SQLite keeps them as 0 and 1
                row[index] = None if row[index] is None else bool(row[index])
        return rows
