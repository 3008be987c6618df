"""Creating, adjusting and deleting classes."""

from dataclasses import dataclass, replace

from nimroom.actions import limits
from nimroom.actions.classes.access import changing_class, check_manages
from nimroom.actions.classes.rounds import cancel_unfinished
from nimroom.actions.classes.sending import save_for_new_lesson
from nimroom.actions.visitor import RANDOM, Visitor, new_id
from nimroom.classroom.attendance import PICKING_SECONDS
from nimroom.classroom.codes import CodeKind, new_code
from nimroom.learning.help_level import HelpLevel
from nimroom.rules.errors import NimroomError
from nimroom.rules.message import plural
from nimroom.store import classes, games, housekeeping, pupils, versions
from nimroom.store.classes import SchoolClass


@dataclass(frozen=True)
class ClassChanges:
    """None leaves a setting as it is."""

    title: str | None = None
    locked: bool | None = None
    paused: bool | None = None
    show_standings: bool | None = None
    help_level: HelpLevel | None = None
    language: str | None = None


def list_classes(visitor: Visitor) -> list[tuple[SchoolClass, int]]:
    teacher = visitor.require_teacher()
    with visitor.database.read() as connection:
        return classes.with_sizes(connection, teacher.id)


def create_class(visitor: Visitor, title: str) -> str:
    teacher = visitor.require_teacher()
    with visitor.database.write() as connection:
        if classes.total(connection) >= limits.CLASSES:
            problem = plural(
                "This site has %(count)s class, which is the limit. Delete one.",
                "This site has %(count)s classes, which is the limit. Delete one.",
                limits.CLASSES,
            )
            raise NimroomError(problem, "limit")
        while classes.by_code(connection, code := new_code(CodeKind.CLASS, RANDOM)):
            pass
        school_class = SchoolClass(
            new_id(), title, code, new_id(), visitor.now, teacher_id=teacher.id
        )
        classes.add(connection, school_class)
    return school_class.id


def adjust_class(visitor: Visitor, class_id: str, changes: ClassChanges) -> None:
    given = {name: value for name, value in vars(changes).items() if value is not None}
    with changing_class(visitor, class_id) as (connection, school_class):
        changed = replace(school_class, **given)
        screen = changed.screen.with_pause(changed.paused, visitor.now)
        classes.save(connection, replace(changed, screen=screen))
        if school_class.paused and changes.paused is False:
            # Time spent paused must not make a game look stalled.
            games.touch_unfinished(connection, class_id, visitor.now)
        versions.bump_class(connection, class_id)


def allow_picking(visitor: Visitor, class_id: str, allowed: bool) -> None:
    """For a few minutes, the class's code shows its names to pick from."""
    until = visitor.now + PICKING_SECONDS if allowed else 0
    with changing_class(visitor, class_id) as (connection, school_class):
        if school_class.archived:
            return
        changed = replace(school_class, picking_until=until)
        if allowed:
            save_for_new_lesson(connection, changed, visitor.now)
        else:
            classes.save(connection, changed)


def archive_class(visitor: Visitor, class_id: str, archived: bool) -> None:
    """Its results and cards are kept, but nobody can be signed in to it."""
    with changing_class(visitor, class_id) as (connection, school_class):
        check_manages(visitor, school_class)
        classes.save(connection, replace(school_class, archived=archived, picking_until=0))
        if archived:
            cancel_unfinished(connection, class_id)
            for pupil in pupils.of_class(connection, class_id):
                pupils.sign_out(connection, pupil.id)


def delete_class(visitor: Visitor, class_id: str) -> None:
    with changing_class(visitor, class_id) as (connection, school_class):
        check_manages(visitor, school_class)
        classes.remove(connection, class_id)
    housekeeping.forget_deleted(visitor.database)
