"""Version numbers of boards and lobbies. An open page redraws when its number changes."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Update, bindparam, or_, select, update

from nimroom.classroom.attendance import HERE_SECONDS
from nimroom.rules.seat import SEATS, Seat
from nimroom.store.direct import Lookup
from nimroom.store.tables import games, pupils

_THIS_PUPIL = pupils.c.id == bindparam("pupil")
_IN_CLASS = pupils.c.class_id == bindparam("of")
_itself = pupils.alias()
# A shared device's pages are about all of its pupils, so they change together.
ON_SAME_DEVICE = or_(
    _THIS_PUPIL,
    pupils.c.device
    == select(_itself.c.device).where(_itself.c.id == bindparam("pupil")).scalar_subquery(),
)


def _bump_boards(whose: ColumnElement[bool]) -> Update:
    current = games.c.id.in_(select(pupils.c.game_id).where(whose))
    return update(games).where(current).values(version=games.c.version + 1)


def _bump_lobbies(whose: ColumnElement[bool]) -> Update:
    return update(pupils).where(whose).values(version=pupils.c.version + 1)


def _is_away(holder: ColumnElement[Any]) -> ColumnElement[bool]:
    silent = or_(pupils.c.device.is_(None), pupils.c.seen_at < bindparam("since"))
    return select(pupils.c.id).where(pupils.c.id == holder, silent, ~games.c.finished).exists()


_BOARD = Lookup(
    select(games.c.version, _is_away(games.c.holder1), _is_away(games.c.holder2)).where(
        games.c.id == bindparam("game")
    )
)
_LOBBY = Lookup(select(pupils.c.version).where(_THIS_PUPIL))
_BUMP_BOARD, _BUMP_CLASS_BOARDS = _bump_boards(ON_SAME_DEVICE), _bump_boards(_IN_CLASS)
_BUMP_LOBBY, _BUMP_CLASS_LOBBIES = _bump_lobbies(ON_SAME_DEVICE), _bump_lobbies(_IN_CLASS)


def board_version(version: int, away: Collection[Seat]) -> int:
    """A player's going away changes the board too, though nothing is written then."""
    return 4 * version + sum(away)


def _board(connection: Connection, game_id: str, now: int) -> tuple[int, tuple[Seat, ...]] | None:
    row = _BOARD.row(connection, game=game_id, since=now - HERE_SECONDS)
    return (row[0], tuple([seat for seat in SEATS if row[seat]])) if row else None


def of_board(connection: Connection, game_id: str, now: int) -> int | None:
    found = _board(connection, game_id, now)
    return board_version(*found) if found else None


def away_from_board(connection: Connection, game_id: str, now: int) -> tuple[Seat, ...]:
    found = _board(connection, game_id, now)
    return found[1] if found else ()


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


def class_changed(connection: Connection, class_id: str) -> None:
    """Called under the class's lock, ahead of any change that a teacher's page may show."""
