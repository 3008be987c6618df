"""Backups that either database can restore.

A backup is gzipped JSON lines: a header, a `[table, row]` line for each row, then the row count.
"""

import gzip
import json
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkstemp
from typing import Any

from sqlalchemy import Connection, MetaData, Table, select

from nimroom.store import tables
from nimroom.store.database import Database
from nimroom.store.errors import StoreError
from nimroom.store.schema import stored_revision

FORMAT = "nimroom-backup"


def tables_of(connection: Connection) -> list[Table]:
    """Reflected, so that data at an older schema is read as it is."""
    reflected = MetaData()
    reflected.reflect(connection, only=lambda name, _: name in tables.metadata.tables)
    return reflected.sorted_tables


def rows_of(connection: Connection, table: Table) -> Iterator[dict[str, Any]]:
    return (row._asdict() for row in connection.execute(select(table)))


def back_up(database: Database, file: Path) -> int:
    """Returns the number of rows. An earlier file is replaced only by a complete new one."""
    if database.file and not database.file.is_file():
        raise StoreError(f"There is no Nimroom data in {database.file.parent} to back up.")
    if database.file and file.exists() and file.samefile(database.file):
        raise StoreError("That is the site's own database. Choose another name for the backup.")
    with database.snapshot() as connection:
        revision = stored_revision(connection)
        if revision is None:
            raise StoreError("There is no Nimroom data here to back up.")
        handle, name = mkstemp(dir=file.parent, prefix=f".{file.name}.")
        count = 0
        try:
            with os.fdopen(handle, "wb") as raw:
                with gzip.open(raw, "wt", compresslevel=6, encoding="ascii", newline="\n") as out:
                    print(json.dumps({"format": FORMAT, "schema": revision}), file=out)
                    for table in tables_of(connection):
                        for row in rows_of(connection, table):
                            print(json.dumps([table.name, row]), file=out)
                            count += 1
                    print(json.dumps({"rows": count}), file=out)
                raw.flush()
                os.fsync(handle)
            Path(name).replace(file)
        finally:
            Path(name).unlink(missing_ok=True)
    return count
