"""The one way to a class for its teacher: it is loaded, and the visitor is authorised."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from nimroom.actions.errors import NotFound
from nimroom.actions.visitor import Visitor
from nimroom.rules.message import message
from nimroom.store import classes
from nimroom.store.classes import SchoolClass


def no_such_class() -> NotFound:
    return NotFound(message("We can't find that class. It may have been deleted."))


def load_class(connection: Connection, visitor: Visitor, class_id: str) -> SchoolClass:
    """Raises SignInFirst or NotFound unless the visitor teaches this class."""
    visitor.require_teacher()
    if school_class := classes.load(connection, class_id):
        return school_class
    raise no_such_class()


def open_class(visitor: Visitor, class_id: str) -> SchoolClass:
    with visitor.database.read() as connection:
        return load_class(connection, visitor, class_id)


@contextmanager
def changing_class(visitor: Visitor, class_id: str) -> Iterator[tuple[Connection, SchoolClass]]:
    """A transaction that has the class to itself."""
    with visitor.database.write() as connection:
        classes.mark_active(connection, class_id, visitor.now)
        yield connection, load_class(connection, visitor, class_id)
