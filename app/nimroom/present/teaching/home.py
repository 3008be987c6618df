"""Signing in, and the teacher's list of classes."""

from dataclasses import dataclass

from nimroom.actions.visitor import Visitor
from nimroom.present.links import Link, Url, url
from nimroom.present.teaching.lessons import lesson_links
from nimroom.rules.message import Name, Value
from nimroom.store.classes import SchoolClass


@dataclass(frozen=True)
class LoginPage:
    wanted: str  # the page to go on to
    reason: Value | None = None


@dataclass(frozen=True)
class ListedClass:
    title: Name
    code: str
    size: int
    url: Url


@dataclass(frozen=True)
class TeacherPage:
    classes: list[ListedClass]
    lessons: list[Link]
    solver_closed: bool
    solver_fixed: bool  # by a setting


def teacher_page(visitor: Visitor, classes: list[tuple[SchoolClass, int]]) -> TeacherPage:
    listed = [
        ListedClass(Name(each.title), each.code, size, url("classes.dashboard", class_id=each.id))
        for each, size in classes
    ]
    fixed = visitor.settings.solver == "teacher"
    return TeacherPage(listed, lesson_links(), visitor.solver_closed, fixed)
