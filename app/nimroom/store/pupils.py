"""Pupils."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from nimroom.store import games
from nimroom.store.classes import SchoolClass, from_row
from nimroom.store.query import Query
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
_LOAD = Query(select(pupils).where(_BY_ID))
_VERSION = Query(select(pupils.c.version).where(_BY_ID))
_OF_CLASS = Query(
    select(pupils).where(pupils.c.class_id == bindparam("of")).order_by(pupils.c.number)
)
_MEMBER = Query(
    select(pupils, classes, games_table.c.finished)
    .join_from(pupils, classes)
    .outerjoin(games_table, games_table.c.id == pupils.c.game_id)
    .where(_BY_ID, pupils.c.device == bindparam("device"))
)
_ADD = Query(insert(pupils))
_CHANGE = Query(update(pupils).where(_BY_ID).values(version=pupils.c.version + 1))
_WAKE_BOARD = games.waking(_BY_ID)
# A mark is not worth waiting for, nor worth a deadlock with a change to the whole class.
_UNLOCKED = select(pupils.c.id).where(pupils.c.id.in_(bindparam("ids", expanding=True)))
_MARK_SEEN = (
    update(pupils)
    .where(
        pupils.c.id.in_(_UNLOCKED.with_for_update(skip_locked=True, key_share=True)),
        pupils.c.seen_at < bindparam("now"),  # another worker may have a later mark
    )
    .values(seen_at=bindparam("now"))
)
_WIDTH = len(pupils.c)


def load(connection: Connection, pupil_id: str) -> Pupil | None:
    row = _LOAD.first(connection, pupil=pupil_id)
    return Pupil(*row) if row else None


def member(connection: Connection, pupil_id: str, device: str) -> Member | None:
    """None if the pupil was removed, or has moved to another device."""
    row = _MEMBER.first(connection, pupil=pupil_id, device=device)
    if row is None:
        return None
    playing = row.finished is not None and not row.finished
    return Member(Pupil(*row[:_WIDTH]), from_row(row[_WIDTH:]), playing)


def version(connection: Connection, pupil_id: str) -> int | None:
    row = _VERSION.first(connection, pupil=pupil_id)
    return row.version if row else None


def of_class(connection: Connection, class_id: str) -> list[Pupil]:
    return [Pupil(*row) for row in _OF_CLASS.all(connection, of=class_id)]


def by_return_code(connection: Connection, code: str, now: int) -> Pupil | None:
    query = select(pupils).where(pupils.c.return_code == code, pupils.c.return_expires > now)
    row = connection.execute(query).first()
    return Pupil(*row) if row else None


def add(connection: Connection, pupil: Pupil) -> None:
    _ADD.run(connection, **vars(pupil))


def change(connection: Connection, pupil_id: str, **changes: Any) -> None:
    """Also makes the pupil's lobby and board redraw."""
    _WAKE_BOARD.run(connection, pupil=pupil_id)
    _CHANGE.run(connection, pupil=pupil_id, **changes)


def wake(connection: Connection, pupil_id: str) -> None:
    _CHANGE.run(connection, pupil=pupil_id)


def mark_seen(connection: Connection, pupil_ids: Collection[str], now: int) -> None:
    connection.execute(_MARK_SEEN, {"ids": list(pupil_ids), "now": now})


def remove(connection: Connection, pupil_id: str) -> None:
    _WAKE_BOARD.run(connection, pupil=pupil_id)
    connection.execute(delete(pupils).where(pupils.c.id == pupil_id))
