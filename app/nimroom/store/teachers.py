"""Colleagues, and the classes that are shared with them. The site's owner has no row."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from nimroom.store import versions
from nimroom.store.tables import classes, shares, teachers
from nimroom.store.upsert import insert_into


@dataclass(frozen=True)
class Colleague:
    id: str
    name: str
    password_hash: str  # empty until they accept their invitation
    invitation: str | None
    invitation_expires: int

    def is_invited(self, now: int) -> bool:
        return self.invitation is not None and now < self.invitation_expires


def load(connection: Connection, teacher_id: str) -> Colleague | None:
    row = connection.execute(select(teachers).where(teachers.c.id == teacher_id)).first()
    return Colleague(*row) if row else None


def by_invitation(connection: Connection, token: str, now: int) -> Colleague | None:
    query = select(teachers).where(teachers.c.invitation == token).with_for_update()
    row = connection.execute(query).first()
    return Colleague(*row) if row and Colleague(*row).is_invited(now) else None


def everyone(connection: Connection) -> list[Colleague]:
    return [Colleague(*row) for row in connection.execute(select(teachers)).all()]


def add(connection: Connection, colleague: Colleague) -> None:
    connection.execute(insert(teachers), vars(colleague))


def save(connection: Connection, colleague: Colleague) -> None:
    connection.execute(update(teachers).where(teachers.c.id == colleague.id), vars(colleague))
    versions.teachers_changed(connection)


def remove(connection: Connection, teacher_id: str) -> None:
    """Their classes become the owner's."""
    theirs = update(classes).where(classes.c.teacher_id == teacher_id)
    connection.execute(theirs.values(teacher_id=None))
    connection.execute(delete(teachers).where(teachers.c.id == teacher_id))
    versions.teachers_changed(connection)


def shared_with(connection: Connection, class_id: str) -> set[str]:
    return set(connection.scalars(select(shares.c.teacher_id).where(shares.c.class_id == class_id)))


def share(connection: Connection, class_id: str, teacher_id: str, shared: bool) -> None:
    if shared:
        added = insert_into(connection, shares).values(class_id=class_id, teacher_id=teacher_id)
        connection.execute(added.on_conflict_do_nothing())
    else:
        this = (shares.c.class_id == class_id) & (shares.c.teacher_id == teacher_id)
        connection.execute(delete(shares).where(this))
        versions.teachers_changed(connection)
