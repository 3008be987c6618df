"""The few one-row reads that nearly every request makes.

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

    def row(self, connection: Connection, **values: str) -> Sequence[Any] | None:
        if is_postgres(connection):
            return connection.execute(self._statement, values).first()
        try:
            rows = connection.connection.cursor().execute(self._sql, values).fetchall()
        except sqlite3.Error as error:
            raise exc.DBAPIError.instance(self._sql, None, error, sqlite3.Error) from error
        if not rows:
            return None
        row = list(rows[0])
        for index in self._booleans:  # SQLite keeps them as 0 and 1
            row[index] = None if row[index] is None else bool(row[index])
        return row
