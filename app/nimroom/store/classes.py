"""Classes."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from nimroom.store import games
from nimroom.store.database import is_postgres
from nimroom.store.query import Query
from nimroom.store.tables import classes, pupils


@dataclass(frozen=True)
class SchoolClass:
    id: str
    title: str
    code: str
    join_key: str  # in the QR code: too long to guess, so it needs no limit on tries
    active_at: int
    locked: bool = False
    paused: bool = False
    telling: int = 0
    show_standings: bool = False
    puzzles: dict[str, Any] = field(default_factory=dict)  # game, rung and first number
    round: int = 0
    plan: dict[str, str] = field(default_factory=dict)  # the latest round's fields


_JSON_COLUMNS = ("puzzles", "plan")
_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(_JSON_COLUMNS, json.loads),
    **dict.fromkeys(("locked", "paused", "show_standings"), bool),
}
_COLUMNS = classes.c.keys()
_BY_ID = classes.c.id == bindparam("which")
_MEMBERS = pupils.c.class_id == bindparam("of")
_LOAD = Query(select(classes).where(_BY_ID))
_BY_CODE = Query(select(classes).where(classes.c.code == bindparam("code")))
# FOR NO KEY UPDATE: it doesn't hold up inserts that merely refer to the class.
_LOCK = Query(select(classes.c.id).where(_BY_ID).with_for_update(key_share=True))
_CHANGE = Query(update(classes).where(_BY_ID))
_WAKE_BOARDS = games.waking(_MEMBERS)
_WAKE_LOBBIES = Query(update(pupils).where(_MEMBERS).values(version=pupils.c.version + 1))


def from_row(row: Sequence[Any]) -> SchoolClass:
    """From a row that begins with the table's columns."""
    values = dict(zip(_COLUMNS, row, strict=False))
    return SchoolClass(**values | {name: read(values[name]) for name, read in _CONVERTERS.items()})


def _to_columns(values: dict[str, Any]) -> dict[str, Any]:
    return {k: json.dumps(v) if k in _JSON_COLUMNS else v for k, v in values.items()}


def load(connection: Connection, class_id: str) -> SchoolClass | None:
    row = _LOAD.first(connection, which=class_id)
    return from_row(row) if row else None


def lock(connection: Connection, class_id: str) -> None:
    """Every change to a class, its pupils or its games queues here. SQLite has one writer."""
    if is_postgres(connection):
        _LOCK.all(connection, which=class_id)


def by_code(connection: Connection, code: str) -> SchoolClass | None:
    row = _BY_CODE.first(connection, code=code)
    return from_row(row) if row else None


def with_sizes(connection: Connection) -> list[tuple[SchoolClass, int]]:
    """Every class with its number of pupils, the most recently used first."""
    size = select(func.count()).where(pupils.c.class_id == classes.c.id).scalar_subquery()
    rows = connection.execute(select(classes, size).order_by(classes.c.active_at.desc()))
    return [(from_row(row), row[-1]) for row in rows]


def total(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(classes)) or 0


def add(connection: Connection, school_class: SchoolClass) -> None:
    connection.execute(insert(classes), _to_columns(asdict(school_class)))


def change(connection: Connection, class_id: str, **changes: Any) -> None:
    _CHANGE.run(connection, which=class_id, **_to_columns(changes))


def wake(connection: Connection, class_id: str, **game_changes: int) -> None:
    """Make every page that the class's pupils have open redraw."""
    _WAKE_BOARDS.run(connection, of=class_id, **game_changes)
    _WAKE_LOBBIES.run(connection, of=class_id)


def remove(connection: Connection, class_id: str) -> None:
    connection.execute(delete(classes).where(classes.c.id == class_id))
