"""Pupils."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from nimroom.store import versions
from nimroom.store.classes import SchoolClass, from_row
from nimroom.store.lookup import Lookup
from nimroom.store.tables import classes, games, pupils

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


@dataclass(frozen=True)
class Member:
    """A pupil, with what each of their pages needs."""

    pupil: Pupil
    school_class: SchoolClass
    playing: bool  # their current game is unfinished


_BY_ID = pupils.c.id == bindparam("pupil")
_LOAD = select(pupils).where(_BY_ID)
_OF_CLASS = select(pupils).where(pupils.c.class_id == bindparam("of")).order_by(pupils.c.number)
_MEMBER = Lookup(
    select(pupils, classes, games.c.finished)
    .join_from(pupils, classes)
    .outerjoin(games, games.c.id == pupils.c.game_id)
    .where(_BY_ID, pupils.c.device == bindparam("device"))
)
_CHANGE = update(pupils).where(_BY_ID).values(version=pupils.c.version + 1)
# Locked rows are skipped: waiting for them could deadlock with a change to the whole class, and
# the pupil's next poll notes them again.
_UNLOCKED = select(pupils.c.id).where(pupils.c.id.in_(bindparam("ids", expanding=True)))
_MARK_SEEN = (
    update(pupils)
    .where(
        pupils.c.id.in_(_UNLOCKED.with_for_update(skip_locked=True, key_share=True)),
        pupils.c.seen_at < bindparam("now"),  # another worker may have written a later time
    )
    .values(seen_at=bindparam("now"))
)
_WIDTH = len(pupils.c)


def load(connection: Connection, pupil_id: str) -> Pupil | None:
    row = connection.execute(_LOAD, {"pupil": pupil_id}).first()
    return Pupil(*row) if row else None


def member(connection: Connection, pupil_id: str, device: str) -> Member | None:
    """None if the pupil was removed, or has moved to another device."""
    row = _MEMBER.row(connection, pupil=pupil_id, device=device)
    if row is None:
        return None
    return Member(Pupil(*row[:_WIDTH]), from_row(row[_WIDTH:]), playing=row[-1] is False)


def of_class(connection: Connection, class_id: str) -> list[Pupil]:
    return [Pupil(*row) for row in connection.execute(_OF_CLASS, {"of": class_id}).all()]


def by_return_code(connection: Connection, code: str, now: int) -> Pupil | None:
    query = select(pupils).where(pupils.c.return_code == code, pupils.c.return_expires > now)
    row = connection.execute(query).first()
    return Pupil(*row) if row else None


def add(connection: Connection, pupil: Pupil) -> None:
    connection.execute(insert(pupils), vars(pupil))


def change(connection: Connection, pupil_id: str, **changes: Any) -> None:
    """Also makes the pupil's lobby and board redraw."""
    versions.bump_board(connection, pupil_id)
    connection.execute(_CHANGE, {"pupil": pupil_id, **changes})


def mark_seen(connection: Connection, pupil_ids: Collection[str], now: int) -> None:
    connection.execute(_MARK_SEEN, {"ids": list(pupil_ids), "now": now})


def remove(connection: Connection, pupil_id: str) -> None:
    versions.bump_board(connection, pupil_id)
    connection.execute(delete(pupils).where(pupils.c.id == pupil_id))
