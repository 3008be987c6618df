"""What a teacher does to a class."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection

from nimroom.actions import limits
from nimroom.actions.errors import NotFound
from nimroom.actions.visitor import RANDOM, Visitor, new_id
from nimroom.classroom.codes import CodeKind, new_code
from nimroom.learning.progress import SET_SIZE
from nimroom.learning.puzzles import LAST_NUMBER, RUNGS
from nimroom.learning.telling import parse_telling
from nimroom.rules.catalogue import parse_variant
from nimroom.rules.errors import NimroomError
from nimroom.rules.text import LONGEST_TITLE, parse_name, parse_number, parse_switch
from nimroom.rules.variant import Fields
from nimroom.store import classes, housekeeping
from nimroom.store.classes import SchoolClass


def require_class(connection: Connection, class_id: str) -> SchoolClass:
    if school_class := classes.load(connection, class_id):
        return school_class
    raise NotFound("We can't find that class. It may have been deleted.")


def open_class(visitor: Visitor, class_id: str) -> SchoolClass:
    with visitor.database.read() as connection:
        return require_class(connection, class_id)


def list_classes(visitor: Visitor) -> list[tuple[SchoolClass, int]]:
    with visitor.database.read() as connection:
        return classes.with_sizes(connection)


@contextmanager
def changing_class(visitor: Visitor, class_id: str) -> Iterator[tuple[Connection, SchoolClass]]:
    """A transaction that has the class to itself."""
    with visitor.database.write() as connection:
        classes.change(connection, class_id, active_at=visitor.now)  # also takes the row's lock
        yield connection, require_class(connection, class_id)


def create_class(visitor: Visitor, typed_title: str | None) -> str:
    title = parse_name(typed_title, "title", longest=LONGEST_TITLE)
    with visitor.database.write() as connection:
        if classes.total(connection) >= limits.CLASSES:
            message = f"This site has {limits.CLASSES:,} classes, which is the limit. Delete one."
            raise NimroomError(message, "limit")
        while classes.by_code(connection, code := new_code(CodeKind.CLASS, RANDOM)):
            pass
        school_class = SchoolClass(new_id(), title, code, new_id(), visitor.now)
        classes.add(connection, school_class)
    return school_class.id


def adjust_class(visitor: Visitor, class_id: str, fields: Fields) -> None:
    """Changes only what `fields` names."""
    changes: dict[str, Any] = {
        name: parse_switch(fields[name], name)
        for name in ("locked", "paused", "show_standings")
        if name in fields
    }
    if "telling" in fields:
        changes["telling"] = int(parse_telling(fields["telling"]))
    if "title" in fields:
        changes["title"] = parse_name(fields["title"], "title", longest=LONGEST_TITLE)
    with changing_class(visitor, class_id) as (connection, school_class):
        classes.change(connection, class_id, active_at=visitor.now, **changes)
        # Nobody has stalled by waiting out a pause.
        resumed = school_class.paused and changes.get("paused") is False
        classes.wake(connection, class_id, **({"touched": visitor.now} if resumed else {}))


def set_puzzles(visitor: Visitor, class_id: str, fields: Fields) -> None:
    """With no rung, the set is withdrawn."""
    puzzles = {}
    if fields.get("rung"):
        puzzles = {
            "game": parse_variant(fields.get("game")).key,
            "rung": parse_number(fields["rung"], "rung", 1, RUNGS),
            "first": RANDOM.randint(1, LAST_NUMBER - SET_SIZE),
        }
    with changing_class(visitor, class_id) as (connection, _):
        classes.change(connection, class_id, puzzles=puzzles)
        classes.wake(connection, class_id)


def delete_class(visitor: Visitor, class_id: str) -> None:
    with changing_class(visitor, class_id) as (connection, _):
        classes.remove(connection, class_id)
    housekeeping.forget_deleted(visitor.database)
