"""Version numbers of boards and lobbies. An open page redraws when its number rises."""

from sqlalchemy import ColumnElement, Connection, Update, bindparam, select, update

from nimroom.store.lookup import Lookup
from nimroom.store.tables import games, pupils

_THIS_PUPIL = pupils.c.id == bindparam("pupil")
_IN_CLASS = pupils.c.class_id == bindparam("of")


def _bump_boards(whose: ColumnElement[bool]) -> Update:
    current = games.c.id.in_(select(pupils.c.game_id).where(whose))
    return update(games).where(current).values(version=games.c.version + 1)


def _bump_lobbies(whose: ColumnElement[bool]) -> Update:
    return update(pupils).where(whose).values(version=pupils.c.version + 1)


_BOARD = Lookup(select(games.c.version).where(games.c.id == bindparam("game")))
_LOBBY = Lookup(select(pupils.c.version).where(_THIS_PUPIL))
_BUMP_BOARD, _BUMP_CLASS_BOARDS = _bump_boards(_THIS_PUPIL), _bump_boards(_IN_CLASS)
_BUMP_LOBBY, _BUMP_CLASS_LOBBIES = _bump_lobbies(_THIS_PUPIL), _bump_lobbies(_IN_CLASS)


def of_board(connection: Connection, game_id: str) -> int | None:
    row = _BOARD.row(connection, game=game_id)
    return int(row[0]) if row else None


def of_lobby(connection: Connection, pupil_id: str) -> int | None:
    row = _LOBBY.row(connection, pupil=pupil_id)
    return int(row[0]) if row else None


def bump_board(connection: Connection, pupil_id: str) -> None:
    connection.execute(_BUMP_BOARD, {"pupil": pupil_id})


def bump_lobby(connection: Connection, pupil_id: str) -> None:
    connection.execute(_BUMP_LOBBY, {"pupil": pupil_id})


def bump_class(connection: Connection, class_id: str) -> None:
    connection.execute(_BUMP_CLASS_BOARDS, {"of": class_id})
    connection.execute(_BUMP_CLASS_LOBBIES, {"of": class_id})
