"""Pupils."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from nimroom.store import games
from nimroom.store.classes import SchoolClass, from_columns
from nimroom.store.tables import classes, pupils
from nimroom.store.tables import games as games_table

OFFLINE_AFTER_SECONDS = 30


@dataclass(frozen=True)
class Pupil:
    id: str
    class_id: str
    name: str
    number: int
    device: str | None
    return_code: str | None = None
    return_expires: int = 0
    game_id: str | None = None
    version: int = 0  # rises with anything that changes the lobby
    seen_at: int = 0
    ladders: str = "{}"

    def is_online(self, now: int) -> bool:
        return self.device is not None and now - self.seen_at <= OFFLINE_AFTER_SECONDS

    def ladder_data(self) -> dict[str, dict[str, Any]]:
        return dict(json.loads(self.ladders))


@dataclass(frozen=True)
class Member:
    """A pupil, with what each of their pages needs."""

    pupil: Pupil
    school_class: SchoolClass
    playing: bool  # their current game is unfinished


_BY_ID = pupils.c.id == bindparam("pupil")
_LOAD = select(pupils).where(_BY_ID)
_VERSION = select(pupils.c.version).where(_BY_ID)
_OF_CLASS = select(pupils).where(pupils.c.class_id == bindparam("of")).order_by(pupils.c.number)
_MEMBER = (
    select(pupils, classes, games_table.c.finished)
    .join_from(pupils, classes)
    .outerjoin(games_table, games_table.c.id == pupils.c.game_id)
    .where(_BY_ID, pupils.c.device == bindparam("device"))
)
_CHANGE = update(pupils).where(_BY_ID).values(version=pupils.c.version + 1)
# A mark is not worth waiting for, nor worth a deadlock with a change to the whole class.
_UNLOCKED = select(pupils.c.id).where(pupils.c.id.in_(bindparam("ids", expanding=True)))
_MARK_SEEN = update(pupils).where(
    pupils.c.id.in_(_UNLOCKED.with_for_update(skip_locked=True, key_share=True))
)
_PUPIL_COLUMNS, _CLASS_COLUMNS = len(pupils.c), classes.c.keys()


def load(connection: Connection, pupil_id: str) -> Pupil | None:
    row = connection.execute(_LOAD, {"pupil": pupil_id}).first()
    return Pupil(*row) if row else None


def member(connection: Connection, pupil_id: str, device: str) -> Member | None:
    """None if the pupil was removed, or has moved to another device."""
    row = connection.execute(_MEMBER, {"pupil": pupil_id, "device": device}).first()
    if row is None:
        return None
    school_class = from_columns(dict(zip(_CLASS_COLUMNS, row[_PUPIL_COLUMNS:-1], strict=True)))
    return Member(Pupil(*row[:_PUPIL_COLUMNS]), school_class, playing=row[-1] is False)


def version(connection: Connection, pupil_id: str) -> int | None:
    found: int | None = connection.scalar(_VERSION, {"pupil": pupil_id})
    return found


def of_class(connection: Connection, class_id: str) -> list[Pupil]:
    return [Pupil(*row) for row in connection.execute(_OF_CLASS, {"of": class_id})]


def by_return_code(connection: Connection, code: str, now: int) -> Pupil | None:
    query = select(pupils).where(pupils.c.return_code == code, pupils.c.return_expires > now)
    row = connection.execute(query).first()
    return Pupil(*row) if row else None


def add(connection: Connection, pupil: Pupil) -> None:
    connection.execute(insert(pupils), asdict(pupil))


def change(connection: Connection, pupil_id: str, **changes: Any) -> None:
    """Also makes the pupil's lobby and board redraw."""
    games.wake_current(connection, pupils.c.id == pupil_id)
    connection.execute(_CHANGE, {"pupil": pupil_id, **changes})


def wake(connection: Connection, pupil_id: str) -> None:
    connection.execute(_CHANGE, {"pupil": pupil_id})


def mark_seen(connection: Connection, pupil_ids: Collection[str], now: int) -> None:
    connection.execute(_MARK_SEEN, {"ids": list(pupil_ids), "seen_at": now})


def remove(connection: Connection, pupil_id: str) -> None:
    games.wake_current(connection, pupils.c.id == pupil_id)
    connection.execute(delete(pupils).where(pupils.c.id == pupil_id))
