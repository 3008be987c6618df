"""What a pupil does: join with a code, and leave."""

import secrets

from sqlalchemy import Connection

from nimroom.actions import limits
from nimroom.actions.classes.access import no_such_class
from nimroom.actions.classes.rounds import seat_latecomer
from nimroom.actions.errors import NotAllowed
from nimroom.actions.playing.invitations import accept_invitation
from nimroom.actions.studying.puzzles import forget_last_answer
from nimroom.actions.visitor import Visitor, new_id
from nimroom.classroom.codes import CodeKind, kind_of
from nimroom.classroom.names import check_name_is_free, name_key
from nimroom.rules.errors import NimroomError, invalid
from nimroom.rules.message import UserText, message, plural
from nimroom.rules.names import parse_name
from nimroom.rules.text import excerpt
from nimroom.store import classes, games, ladders, pupils, session_games
from nimroom.store.classes import SchoolClass
from nimroom.store.pupils import Pupil

_CODE_LIMITS = (limits.CODES_A_BROWSER, limits.CODES_A_NETWORK)


def join(visitor: Visitor, code: str, key: str, name: str) -> str | None:
    """Use any kind of code. Returns the game's id if it was a friend's invitation."""
    found = _look_up(visitor, code, key)
    if isinstance(found, str):
        accept_invitation(visitor, found, name)
        return found
    earlier = visitor.member
    if isinstance(found, SchoolClass):
        pupil_id = _enrol(visitor, found.id, parse_name(name, "name"))
    else:
        pupil_id = _give_place_back(visitor, found)
    if earlier and earlier.pupil.id != pupil_id:
        _leave(visitor)
    visitor.session["pupil"] = pupil_id
    return None


def _look_up(visitor: Visitor, code: str, key: str) -> SchoolClass | Pupil | str:
    if not code:
        raise invalid("code", message("Type the code from your teacher's screen."), "missing")
    kind = kind_of(code)
    found: SchoolClass | Pupil | str | None = None
    with visitor.database.read() as connection:
        if kind is CodeKind.CLASS:
            found = classes.by_code(connection, code)
        elif kind is CodeKind.INVITATION:
            found = games.invited_by_code(connection, code)
        elif kind is CodeKind.RETURN:
            found = pupils.by_return_code(connection, code, visitor.now)
    if isinstance(found, SchoolClass) and secrets.compare_digest(
        key.encode(), found.join_key.encode()
    ):
        return found
    # Past the limit even the right code is refused, or the limit would stop no guesser.
    limits.charge(visitor, *_CODE_LIMITS)
    if found is None:
        problem = message("We don't know “%(code)s”. Check it and try again.", code=excerpt(code))
        raise invalid("code", problem, "unknown")
    with visitor.database.write() as connection:
        limits.refund(connection, visitor, *_CODE_LIMITS)
    return found


def _lock_class(connection: Connection, class_id: str, now: int) -> SchoolClass:
    """For someone who has shown one of the class's codes."""
    classes.mark_active(connection, class_id, now)
    if school_class := classes.load(connection, class_id):
        return school_class
    raise no_such_class()


def _enrol(visitor: Visitor, class_id: str, name: str) -> str:
    with visitor.database.write() as connection:
        school_class = _lock_class(connection, class_id, visitor.now)
        roster = pupils.of_class(connection, class_id)
        if seated := next((pupil for pupil in roster if pupil.device == visitor.device), None):
            if name_key(seated.name) == name_key(name):
                return seated.id  # a double click
            problem = message(
                "%(name)s is in this class on this device. "
                "They must leave it before someone else can join.",
                name=UserText(seated.name),
            )
            raise NimroomError(problem, "device-in-use", "name")
        if school_class.locked:
            raise NotAllowed(message("Your teacher has locked this class. Ask them to let you in."))
        if len(roster) >= limits.PUPILS_A_CLASS:
            problem = plural(
                "This class is full: the limit is %(count)s pupil.",
                "This class is full: the limit is %(count)s pupils.",
                limits.PUPILS_A_CLASS,
            )
            raise NimroomError(problem, "limit")
        check_name_is_free(name, [pupil.name for pupil in roster])
        number = roster[-1].number + 1 if roster else 1
        pupil = Pupil(new_id(), class_id, name, number, visitor.device, seen_at=visitor.now)
        pupils.add(connection, pupil)
        seat_latecomer(connection, school_class, pupil, visitor.now)
        limits.forgive_mistyped_codes(connection, visitor)
    return pupil.id


def _give_place_back(visitor: Visitor, pupil: Pupil) -> str:
    with visitor.database.write() as connection:
        school_class = _lock_class(connection, pupil.class_id, visitor.now)
        current = pupils.load(connection, pupil.id)
        if not current or (
            current.return_code != pupil.return_code and current.device != visitor.device
        ):
            problem = message("That code has been used. Ask your teacher for another.")
            raise invalid("code", problem, "unknown")
        pupils.change(
            connection, pupil.id, device=visitor.device, return_code=None, seen_at=visitor.now
        )
        latest = games.load(connection, current.game_id or "")
        if not latest or (latest.round or school_class.round) < school_class.round:
            seat_latecomer(connection, school_class, current, visitor.now)
    return pupil.id


def hand_over_device(visitor: Visitor) -> None:
    """Leave, and give up this browser's seats in friends' games too."""
    _leave(visitor)
    visitor.session["device"] = secrets.token_hex(20)


def _leave(visitor: Visitor) -> None:
    """The pupil's results stay with the class. Their practice games go."""
    if member := visitor.member:
        with visitor.database.write() as connection:
            classes.mark_active(connection, member.pupil.class_id, visitor.now)
            pupils.change(connection, member.pupil.id, device=None)
    visitor.session.pop("pupil", None)
    forget_last_answer(visitor)
    ladders.clear_session(visitor.session)
    for game_id in session_games.ids(visitor.session):
        session_games.remove(visitor.session, game_id)
