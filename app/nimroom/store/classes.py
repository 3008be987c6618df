"""Classes."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from nimroom.store import games
from nimroom.store.database import is_postgres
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
_LOAD = select(classes).where(classes.c.id == bindparam("id"))
# FOR NO KEY UPDATE: it doesn't hold up inserts that merely refer to the class.
_LOCK = select(classes.c.id).where(classes.c.id == bindparam("id")).with_for_update(key_share=True)


def from_columns(values: dict[str, Any]) -> SchoolClass:
    return SchoolClass(**values | {name: json.loads(values[name]) for name in _JSON_COLUMNS})


def _to_columns(values: dict[str, Any]) -> dict[str, Any]:
    return {k: json.dumps(v) if k in _JSON_COLUMNS else v for k, v in values.items()}


def load(connection: Connection, class_id: str) -> SchoolClass | None:
    row = connection.execute(_LOAD, {"id": class_id}).first()
    return from_columns(row._asdict()) if row else None


def lock(connection: Connection, class_id: str) -> None:
    """Every change to a class, its pupils or its games queues here. SQLite has one writer."""
    if is_postgres(connection):
        connection.execute(_LOCK, {"id": class_id})


def by_code(connection: Connection, code: str) -> SchoolClass | None:
    row = connection.execute(select(classes).where(classes.c.code == code)).first()
    return from_columns(row._asdict()) if row else None


def with_sizes(connection: Connection) -> list[tuple[SchoolClass, int]]:
    """Every class with its number of pupils, the most recently used first."""
    size = select(func.count()).where(pupils.c.class_id == classes.c.id).scalar_subquery()
    rows = connection.execute(select(classes, size).order_by(classes.c.active_at.desc()))
    return [(from_columns(dict(zip(classes.c.keys(), row, strict=False))), row[-1]) for row in rows]


def total(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(classes)) or 0


def add(connection: Connection, school_class: SchoolClass) -> None:
    connection.execute(insert(classes), _to_columns(asdict(school_class)))


def change(connection: Connection, class_id: str, **changes: Any) -> None:
    connection.execute(update(classes).where(classes.c.id == class_id), _to_columns(changes))


def wake(connection: Connection, class_id: str, **game_changes: int) -> None:
    """Make every page that the class's pupils have open redraw."""
    members = pupils.c.class_id == class_id
    games.wake_current(connection, members, **game_changes)
    connection.execute(update(pupils).where(members).values(version=pupils.c.version + 1))


def remove(connection: Connection, class_id: str) -> None:
    connection.execute(delete(classes).where(classes.c.id == class_id))
