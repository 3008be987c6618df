"""What a teacher does to one pupil."""

from dataclasses import replace

from sqlalchemy import Connection

from nimroom.actions.classes import changing_class
from nimroom.actions.errors import NotFound
from nimroom.actions.shelves import save_shared
from nimroom.actions.visitor import RANDOM, Visitor
from nimroom.classroom.codes import CodeKind, new_code
from nimroom.classroom.names import check_name_is_free
from nimroom.rules.game import other
from nimroom.rules.text import parse_name
from nimroom.store import games, pupils
from nimroom.store.pupils import Pupil

RETURN_CODE_MINUTES = 15
REMOVED_NAME = "A former pupil"


def _require_pupil(connection: Connection, class_id: str, pupil_id: str) -> Pupil:
    pupil = pupils.load(connection, pupil_id)
    if not pupil or pupil.class_id != class_id:
        raise NotFound("We can't find that pupil in this class.")
    return pupil


def open_pupil(visitor: Visitor, class_id: str, pupil_id: str) -> Pupil:
    with visitor.database.read() as connection:
        return _require_pupil(connection, class_id, pupil_id)


def rename_pupil(visitor: Visitor, class_id: str, pupil_id: str, typed_name: str | None) -> None:
    name = parse_name(typed_name, "name")
    with changing_class(visitor, class_id) as (connection, _):
        _require_pupil(connection, class_id, pupil_id)
        classmates = pupils.of_class(connection, class_id)
        check_name_is_free(name, [pupil.name for pupil in classmates if pupil.id != pupil_id])
        pupils.change(connection, pupil_id, name=name)
        for game in games.held_by(connection, pupil_id):
            save_shared(connection, game, game.match.named(game.holders.index(pupil_id) + 1, name))


def remove_pupil(visitor: Visitor, class_id: str, pupil_id: str) -> None:
    """Their name goes from every game. Opponents keep their results, and win a game in play."""
    with changing_class(visitor, class_id) as (connection, _):
        _require_pupil(connection, class_id, pupil_id)
        pupils.remove(connection, pupil_id)
        for game in games.held_by(connection, pupil_id):
            seat = game.holders.index(pupil_id) + 1
            match = replace(game.match.named(seat, REMOVED_NAME), return_leg_due=False)
            save_shared(
                connection, game, match if match.over else match.stop("awarded", other(seat))
            )


def issue_return_code(visitor: Visitor, class_id: str, pupil_id: str) -> None:
    with changing_class(visitor, class_id) as (connection, _):
        _require_pupil(connection, class_id, pupil_id)
        code, expires = new_code(CodeKind.RETURN, RANDOM), visitor.now + 60 * RETURN_CODE_MINUTES
        pupils.change(connection, pupil_id, return_code=code, return_expires=expires)
