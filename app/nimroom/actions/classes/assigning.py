"""Setting puzzles and check-ups for a class, and reading their scores."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from nimroom.actions.classes.access import changing_class, load_class
from nimroom.actions.classes.sending import save_focus, save_group
from nimroom.actions.errors import NotFound
from nimroom.actions.visitor import RANDOM, Visitor, new_id
from nimroom.classroom.names import sort_key
from nimroom.learning.assignment import USUAL_PUZZLES, Asked, Assignment, AssignmentKind, Work
from nimroom.learning.focus import Destination, Sent
from nimroom.learning.puzzles import puzzle_set
from nimroom.rules.errors import BadInput, NimroomError, invalid
from nimroom.rules.message import message, plural
from nimroom.rules.setup import Setup
from nimroom.store import assignments, pupils, versions
from nimroom.store.classes import SchoolClass
from nimroom.store.pupils import Pupil

MOST_ASSIGNMENTS = 100
_SECOND_PRESS_SECONDS = 10 * 60


@dataclass(frozen=True)
class NewAssignment:
    kind: AssignmentKind
    setup: Setup
    count: int = USUAL_PUZZLES
    due: str = ""
    chosen: Collection[str] | None = None  # pupils' ids, unless it is for everyone
    rung: int | None = None  # or else the puzzles go from easy to hard
    send: bool = False  # take the pupils to it now
    once: bool = False  # if the same was set a moment ago, that one stands


@dataclass(frozen=True)
class Markbook:
    """A class's assignments, oldest first, with everyone's work on them."""

    school_class: SchoolClass
    roster: list[Pupil]  # in alphabetical order
    assignments: list[Assignment]
    work: dict[str, dict[str, Work]]  # by assignment, then by pupil

    def work_of(self, assignment: Assignment, pupil_id: str) -> Work | None:
        """None if it wasn't set for them."""
        return self.work.get(assignment.id, {}).get(
            pupil_id, Work() if assignment.everyone else None
        )

    def find(self, assignment_id: str) -> Assignment:
        return _find(self.assignments, assignment_id)


def no_such_assignment() -> NotFound:
    return NotFound(message("We can't find that assignment. The teacher may have deleted it."))


def _find(among: list[Assignment], assignment_id: str) -> Assignment:
    if found := next((each for each in among if each.id == assignment_id), None):
        return found
    raise no_such_assignment()


def read_markbook(connection: Connection, school_class: SchoolClass) -> Markbook:
    roster = pupils.of_class(connection, school_class.id)
    return Markbook(
        school_class,
        sorted(roster, key=lambda pupil: sort_key(pupil.name)),
        assignments.of_class(connection, school_class.id),
        assignments.work_of_class(connection, school_class.id),
    )


def open_markbook(visitor: Visitor, class_id: str) -> Markbook:
    with visitor.database.read() as connection:
        return read_markbook(connection, load_class(connection, visitor, class_id))


def set_assignment(visitor: Visitor, class_id: str, new: NewAssignment) -> tuple[str, bool]:
    """Returns its id, and whether it is new."""
    made = _make(class_id, new, visitor.now)
    with changing_class(visitor, class_id) as (connection, school_class):
        earlier = assignments.of_class(connection, class_id)
        chosen = _chosen_pupils(connection, class_id, new.chosen)
        if same := _just_set(connection, earlier, made, chosen) if new.once else None:
            made = same
        else:
            if len(earlier) >= MOST_ASSIGNMENTS:
                problem = plural(
                    "This class has %(count)s assignment, which is the limit. Delete one.",
                    "This class has %(count)s assignments, which is the limit. Delete one.",
                    MOST_ASSIGNMENTS,
                )
                raise NimroomError(problem, "limit")
            made = replace(made, number=earlier[-1].number + 1 if earlier else 1)
            assignments.add(connection, made, chosen)
        if new.send:
            sent = Sent(Destination.ASSIGNMENT, visitor.now, made.id, chosen)
            if chosen:
                save_group(connection, school_class, made.id, sent)
            else:
                save_focus(connection, school_class, sent)
        versions.bump_class(connection, class_id)
    return made.id, same is None


def _make(class_id: str, new: NewAssignment, now: int) -> Assignment:
    """Outside the class's lock, because finding positions takes a moment."""
    is_checkup = new.kind is AssignmentKind.CHECKUP
    puzzles = [] if is_checkup else puzzle_set(new.setup, new.count, new.rung, RANDOM)
    asked = tuple(map(Asked.of, puzzles))
    fields = new.setup.fields() | ({"rung": str(new.rung)} if new.rung else {})
    made = Assignment(
        new_id(), class_id, 0, new.kind, fields, asked, now, new.due, new.chosen is None
    )
    if not made.next_question("", Work()):
        problem = message("No move can go wrong under these rules, so there is nothing to ask.")
        raise BadInput(problem, "no-choice", "game")
    return made


def _chosen_pupils(
    connection: Connection, class_id: str, chosen: Collection[str] | None
) -> tuple[str, ...]:
    if chosen is None:
        return ()
    known = tuple([each.id for each in pupils.of_class(connection, class_id) if each.id in chosen])
    if not known:
        problem = message("Tick at least one pupil, or set it for the whole class.")
        raise invalid("pupil", problem, "missing")
    return known


def _just_set(
    connection: Connection, earlier: list[Assignment], made: Assignment, chosen: tuple[str, ...]
) -> Assignment | None:
    def terms(each: Assignment) -> tuple[object, ...]:
        return each.kind, each.fields, len(each.puzzles), each.everyone, each.closed

    for each in reversed(earlier):
        # Without scripts, a form that Back has drawn again has lost its date.
        is_same = terms(each) == terms(made) and made.due in ("", each.due)
        if is_same and made.set_at - each.set_at <= _SECOND_PRESS_SECONDS:
            theirs = assignments.work_of_class(connection, made.class_id).get(each.id, {})
            if made.everyone or theirs.keys() == set(chosen):
                return each
    return None


def close_assignment(visitor: Visitor, class_id: str, assignment_id: str, closed: bool) -> None:
    """Its scores are kept either way."""
    with changing_class(visitor, class_id) as (connection, school_class):
        assignment = _find(assignments.of_class(connection, class_id), assignment_id)
        assignments.set_closed(connection, assignment_id, closed)
        if closed:
            _stop_work(connection, school_class, assignment, visitor.now)
        versions.bump_class(connection, class_id)


def close_puzzles(visitor: Visitor, class_id: str) -> None:
    for each in open_markbook(visitor, class_id).assignments:
        if each.kind is AssignmentKind.PUZZLES and not each.closed:
            close_assignment(visitor, class_id, each.id, closed=True)


def delete_assignment(visitor: Visitor, class_id: str, assignment_id: str) -> None:
    with changing_class(visitor, class_id) as (connection, school_class):
        for each in assignments.of_class(connection, class_id):
            if each.id == assignment_id:
                _stop_work(connection, school_class, each, visitor.now)
                assignments.remove(connection, assignment_id)
        versions.bump_class(connection, class_id)


def _stop_work(
    connection: Connection, school_class: SchoolClass, assignment: Assignment, now: int
) -> None:
    if assignment.kind is AssignmentKind.CHECKUP:
        pupils.end_checkups(connection, school_class.id)
    if (sent := school_class.sent(now)) and sent.target == assignment.id:
        save_focus(connection, school_class, None)
    elif not assignment.everyone:
        save_group(connection, school_class, assignment.id, None)
