"""What a teacher does to one pupil."""

from sqlalchemy import Connection

from nimroom.actions.classes.access import changing_class, load_class
from nimroom.actions.errors import NotFound
from nimroom.actions.playing.shared import save_shared
from nimroom.actions.visitor import RANDOM, Visitor
from nimroom.classroom.codes import CodeKind, new_code
from nimroom.classroom.names import check_name_is_free
from nimroom.match.seats import Person, Unnamed
from nimroom.match.status import Status
from nimroom.rules.message import message
from nimroom.rules.seat import other
from nimroom.store import games, pupils
from nimroom.store.classes import SchoolClass
from nimroom.store.pupils import Pupil

RETURN_CODE_MINUTES = 15


def _require_pupil(connection: Connection, class_id: str, pupil_id: str) -> Pupil:
    pupil = pupils.load(connection, pupil_id)
    if not pupil or pupil.class_id != class_id:
        raise NotFound(message("We can't find that pupil in this class."))
    return pupil


def open_pupil(visitor: Visitor, class_id: str, pupil_id: str) -> tuple[SchoolClass, Pupil]:
    with visitor.database.read() as connection:
        school_class = load_class(connection, visitor, class_id)
        return school_class, _require_pupil(connection, class_id, pupil_id)


def rename_pupil(visitor: Visitor, class_id: str, pupil_id: str, name: str) -> None:
    with changing_class(visitor, class_id) as (connection, _):
        _require_pupil(connection, class_id, pupil_id)
        classmates = pupils.of_class(connection, class_id)
        check_name_is_free(name, [pupil.name for pupil in classmates if pupil.id != pupil_id])
        pupils.change(connection, pupil_id, name=name)
        for game in games.held_by(connection, pupil_id):
            [seat] = game.holders.seats_of(pupil_id)
            save_shared(connection, game, game.match.with_player(seat, Person(name)))


def remove_pupil(visitor: Visitor, class_id: str, pupil_id: str) -> None:
    """Their name goes from every game. Opponents keep their results, and win a game in play."""
    with changing_class(visitor, class_id) as (connection, _):
        _require_pupil(connection, class_id, pupil_id)
        pupils.remove(connection, pupil_id)
        for game in games.held_by(connection, pupil_id):
            [seat] = game.holders.seats_of(pupil_id)
            match = game.match.with_player(seat, Unnamed.FORMER_PUPIL).without_return_game()
            if not match.over:
                match = match.stopped(Status.AWARDED, other(seat))
            save_shared(connection, game, match)


def issue_return_code(visitor: Visitor, class_id: str, pupil_id: str) -> None:
    with changing_class(visitor, class_id) as (connection, _):
        _require_pupil(connection, class_id, pupil_id)
        code, expires = new_code(CodeKind.RETURN, RANDOM), visitor.now + 60 * RETURN_CODE_MINUTES
        pupils.change(connection, pupil_id, return_code=code, return_expires=expires)
