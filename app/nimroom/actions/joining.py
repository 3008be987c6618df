"""What a pupil does: join with a code, and leave."""

import secrets

from nimroom.actions import ladders, limits
from nimroom.actions.classes import changing_class
from nimroom.actions.errors import NotAllowed
from nimroom.actions.rounds import seat_latecomer
from nimroom.actions.starting import accept_invitation
from nimroom.actions.visitor import Visitor, new_id
from nimroom.classroom.codes import CodeKind, clean_code, kind_of
from nimroom.classroom.names import check_name_is_free, name_key
from nimroom.rules.errors import NimroomError
from nimroom.rules.text import parse_name, quoted, refuse
from nimroom.rules.variant import Fields
from nimroom.store import classes, games, pupils
from nimroom.store.classes import SchoolClass
from nimroom.store.games import SharedGame
from nimroom.store.pupils import Pupil
from nimroom.store.sessions import GAME_PREFIX

_GAMES_TO_REVIEW = 8
_CODE_LIMITS = (limits.CODES_A_BROWSER, limits.CODES_A_NETWORK)


def join(visitor: Visitor, fields: Fields) -> str | None:
    """Use any kind of code. Returns the game's id if it was a friend's invitation."""
    found = _look_up(visitor, clean_code(fields.get("code", "")), fields.get("key", ""))
    if isinstance(found, str):
        accept_invitation(visitor, found, fields.get("name"))
        return found
    earlier = visitor.member
    if isinstance(found, SchoolClass):
        pupil_id = _enrol(visitor, found.id, parse_name(fields.get("name"), "name"))
    else:
        pupil_id = _give_place_back(visitor, found)
    if earlier and earlier.pupil.id != pupil_id:
        leave(visitor)
    visitor.session["pupil"] = pupil_id
    return None


def _look_up(visitor: Visitor, code: str, key: str) -> SchoolClass | Pupil | str:
    if not code:
        raise refuse("code", "type the code from your teacher's screen.", "missing")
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
        raise refuse("code", f"we don't know {quoted(code)}. Check it and try again.", "unknown")
    with visitor.database.write() as connection:
        limits.refund(connection, visitor, *_CODE_LIMITS)
    return found


def _enrol(visitor: Visitor, class_id: str, name: str) -> str:
    with changing_class(visitor, class_id) as (connection, school_class):
        roll = pupils.of_class(connection, class_id)
        if seated := next((pupil for pupil in roll if pupil.device == visitor.device), None):
            if name_key(seated.name) == name_key(name):
                return seated.id  # a double click
            message = (
                f"{seated.name} is in this class on this device. "
                "They must leave it before someone else can join."
            )
            raise NimroomError(message, "device-in-use", "name")
        if school_class.locked:
            raise NotAllowed("Your teacher has locked this class. Ask them to let you in.")
        if len(roll) >= limits.PUPILS_A_CLASS:
            message = f"This class is full: the limit is {limits.PUPILS_A_CLASS} pupils."
            raise NimroomError(message, "limit")
        check_name_is_free(name, [pupil.name for pupil in roll])
        number = roll[-1].number + 1 if roll else 1
        pupil = Pupil(new_id(), class_id, name, number, visitor.device, seen_at=visitor.now)
        pupils.add(connection, pupil)
        seat_latecomer(connection, school_class, pupil, visitor.now)
        limits.forgive_mistyped_codes(connection, visitor)
    return pupil.id


def _give_place_back(visitor: Visitor, pupil: Pupil) -> str:
    with changing_class(visitor, pupil.class_id) as (connection, school_class):
        current = pupils.load(connection, pupil.id)
        if not current or (
            current.return_code != pupil.return_code and current.device != visitor.device
        ):
            raise refuse(
                "code", "that code has been used. Ask your teacher for another.", "unknown"
            )
        pupils.change(
            connection, pupil.id, device=visitor.device, return_code=None, seen_at=visitor.now
        )
        latest = games.load(connection, current.game_id or "")
        if not latest or (latest.round or school_class.round) < school_class.round:
            seat_latecomer(connection, school_class, current, visitor.now)
    return pupil.id


def finished_games(visitor: Visitor, pupil_id: str) -> list[SharedGame]:
    """The pupil's latest few that have something to review."""
    with visitor.database.read() as connection:
        latest = games.latest_of_holder(connection, pupil_id, _GAMES_TO_REVIEW)
    return [game for game in latest if game.match.over and game.match.game.moves]


def hand_over_device(visitor: Visitor) -> None:
    """Leave, and give up this browser's seats in friends' games too."""
    leave(visitor)
    visitor.session["device"] = secrets.token_hex(20)


def leave(visitor: Visitor) -> None:
    """The pupil's results stay with the class. Their practice games go."""
    if member := visitor.member:
        with changing_class(visitor, member.pupil.class_id) as (connection, _):
            pupils.change(connection, member.pupil.id, device=None)
    for key in list(visitor.session):
        if key.startswith(("pupil", "answer", GAME_PREFIX, ladders.SESSION_PREFIX)):
            del visitor.session[key]
