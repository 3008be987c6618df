"""Backups that either database can restore.

A backup is gzipped JSON lines: a header, a `[table, row]` line for each row, then the row count.
"""

import gzip
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp
from typing import Any

from sqlalchemy import Connection, MetaData, Table, delete, exc, insert, select

from nimroom.classroom.rounds import parse_round
from nimroom.learning.mastery import assess
from nimroom.learning.progress import Ladder
from nimroom.store import classes, evidence, games, pupils, tables
from nimroom.store.database import Database, lift_timeouts
from nimroom.store.errors import StoreError
from nimroom.store.matches import decode
from nimroom.store.schema import known_revision, stored_revision, upgrade
from nimroom.store.sessions import GAME_PREFIX

_FORMAT = "nimroom-backup"
_LONGEST_LINE = 16 << 20
_BATCH = 1000
_DAMAGE = (
    *(gzip.BadGzipFile, zlib.error, EOFError, RecursionError, exc.StatementError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


def _tables_of(connection: Connection) -> list[Table]:
    """Reflected, so that data at an older schema is read as it is."""
    reflected = MetaData()
    reflected.reflect(connection, only=lambda name, _: name in tables.metadata.tables)
    return reflected.sorted_tables


def _rows(connection: Connection, table: Table) -> Iterator[dict[str, Any]]:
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
                    print(json.dumps({"format": _FORMAT, "schema": revision}), file=out)
                    for table in _tables_of(connection):
                        for row in _rows(connection, table):
                            print(json.dumps([table.name, row]), file=out)
                            count += 1
                    print(json.dumps({"rows": count}), file=out)
                raw.flush()
                os.fsync(handle)
            Path(name).replace(file)
        finally:
            Path(name).unlink(missing_ok=True)
    return count


@contextmanager
def checked(file: Path) -> Iterator[Connection]:
    """The backup, loaded into a scratch database, migrated, and opened from end to end."""
    with TemporaryDirectory() as folder, closing(Database.at(Path(folder) / "scratch")) as scratch:
        try:
            load_at_own_schema(scratch, file)
            upgrade(scratch)
            with scratch.read() as source:
                _check(source)
        except _DAMAGE:
            message = f"{file.name} is damaged, or is not a Nimroom backup. Nothing was changed."
            raise StoreError(message) from None
        with scratch.read() as source:
            yield source


def load_at_own_schema(scratch: Database, file: Path) -> None:
    with gzip.open(file) as packed:
        lines = map(json.loads, iter(lambda: packed.readline(_LONGEST_LINE), b""))
        header: dict[str, object] = next(lines, {})
        if header["format"] != _FORMAT:
            raise ValueError
        upgrade(scratch, known_revision(header["schema"]))
        with scratch.write() as connection:
            by_name = {table.name: table for table in _tables_of(connection)}
            for count, line in enumerate(lines):
                if line == {"rows": count} and next(lines, None) is None:
                    return
                name, row = line
                _check_types(by_name[name], row)
                connection.execute(insert(by_name[name]), row)
    raise EOFError


def _check_types(table: Table, row: dict[str, Any]) -> None:
    """SQLite would take any value in any column, and PostgreSQL would then refuse it."""
    if row.keys() != set(table.c.keys()):
        raise ValueError
    for name, value in row.items():
        wanted = table.c[name].type.python_type
        if value is not None and (type(value) is not wanted or "\0" in str(value)):
            raise ValueError


def _check(source: Connection) -> None:
    """Open everything the way the site will."""
    for row in _rows(source, tables.sessions):
        for key, value in json.loads(row["data"]).items():
            if key.startswith(GAME_PREFIX):
                decode(key, value)
    for game_id in source.scalars(select(tables.games.c.id)).all():
        games.load(source, game_id)
    for school_class, size in classes.with_sizes(source):
        parse_round(school_class.plan)
        evidence.hardest_positions(source, school_class.id, size)
        for by_pupil in evidence.recent_attempts(source, school_class.id).values():
            for attempts in by_pupil.values():
                assess(attempts)
        for pupil in pupils.of_class(source, school_class.id):
            for ladder in pupil.ladder_data().values():
                Ladder(**ladder)


def replace_all(source: Connection, database: Database, overwrite: bool) -> int:
    """In one transaction. Returns the number of rows."""
    used, count = (tables.sessions, tables.classes, tables.games), 0
    with database.write() as target:
        lift_timeouts(target)
        if not overwrite and any(target.execute(select(table).limit(1)).first() for table in used):
            raise StoreError("This site already has data. Add --force to replace all of it.")
        for table in reversed(tables.metadata.sorted_tables):
            target.execute(delete(table))
        for table in tables.metadata.sorted_tables:
            rows = _rows(source, table)
            while batch := list(islice(rows, _BATCH)):
                target.execute(insert(table), batch)
                count += len(batch)
    return count
