"""Games that are shared between devices."""

import json
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, case, insert, or_, select, update

from nimroom.classroom.pairing import Meeting
from nimroom.match import Match
from nimroom.store.errors import Conflict
from nimroom.store.matches import decode, encode
from nimroom.store.query import Query
from nimroom.store.tables import games, pupils

Holders = tuple[str | None, str | None]  # None is the computer, or an empty seat


@dataclass(frozen=True)
class SharedGame:
    match: Match
    holders: Holders
    class_id: str | None = None
    round: int | None = None
    spare: bool = False
    invite_code: str | None = None
    version: int = 0  # rises with anything that changes the page


_BY_ID = games.c.id == bindparam("game")
_OF_CLASS = games.c.class_id == bindparam("of")
_HELD = or_(games.c.holder1 == bindparam("holder"), games.c.holder2 == bindparam("holder"))
_NEWER = {"version": games.c.version + 1}
_LOAD = Query(select(games).where(_BY_ID))
_VERSION = Query(select(games.c.version).where(_BY_ID))
_ADD = Query(insert(games))
_SAVE = Query(update(games).where(_BY_ID, games.c.version == bindparam("expected")).values(_NEWER))
_OF_HOLDER = Query(select(games).where(_HELD))
_LATEST_OF_HOLDER = Query(
    select(games).where(_HELD).order_by(games.c.touched.desc()).limit(bindparam("most"))
)
_UNFINISHED_OF_HOLDER = Query(select(games).where(_HELD, ~games.c.finished))
_UNFINISHED_OF_CLASS = Query(select(games).where(_OF_CLASS, ~games.c.finished))
_OF_ROUND = Query(select(games).where(_OF_CLASS, games.c.round == bindparam("round")))
_RESULTS = Query(
    select(
        case((games.c.winner == 1, games.c.holder1), else_=games.c.holder2),
        case((games.c.winner == 1, games.c.holder2), else_=games.c.holder1),
    ).where(_OF_CLASS, games.c.round.is_not(None), games.c.winner.is_not(None))
)


def waking(whose: ColumnElement[bool]) -> Query:
    """A statement that makes the open boards of these pupils redraw."""
    current = games.c.id.in_(select(pupils.c.game_id).where(whose))
    return Query(update(games).where(current).values(_NEWER))


def _from_row(row: Any) -> SharedGame:
    match = decode(row.id, json.loads(row.state) | {"touched": row.touched})
    holders = (row.holder1, row.holder2)
    return SharedGame(
        match, holders, row.class_id, row.round, bool(row.spare), row.invite_code, row.version
    )


def _columns(game: SharedGame) -> dict[str, Any]:
    match = game.match
    return {
        "holder1": game.holders[0],
        "holder2": game.holders[1],
        "finished": match.over,
        "winner": match.winner,
        "touched": match.touched,
        "state": json.dumps(encode(replace(match, touched=0)), separators=(",", ":")),
    }


def load(connection: Connection, game_id: str) -> SharedGame | None:
    row = _LOAD.first(connection, game=game_id)
    return _from_row(row) if row else None


def version(connection: Connection, game_id: str) -> int | None:
    row = _VERSION.first(connection, game=game_id)
    return row.version if row else None


def add(connection: Connection, game: SharedGame) -> None:
    fixed = {
        "id": game.match.id,
        "class_id": game.class_id,
        "round": game.round,
        "starter": game.match.game.first,
        "spare": game.spare,
        "invite_code": game.invite_code,
        "version": 0,
    }
    _ADD.run(connection, **fixed, **_columns(game))


def save(connection: Connection, game: SharedGame) -> None:
    """Raises Conflict unless the stored game is still the version that was loaded."""
    if _SAVE.run(connection, game=game.match.id, expected=game.version, **_columns(game)) != 1:
        raise Conflict


def invited_by_code(connection: Connection, code: str) -> str | None:
    found: str | None = connection.scalar(select(games.c.id).where(games.c.invite_code == code))
    return found


def held_by(connection: Connection, holder: str) -> list[SharedGame]:
    return list(map(_from_row, _OF_HOLDER.all(connection, holder=holder)))


def latest_of_holder(connection: Connection, holder: str, most: int) -> list[SharedGame]:
    return list(map(_from_row, _LATEST_OF_HOLDER.all(connection, holder=holder, most=most)))


def unfinished_of_holder(connection: Connection, holder: str) -> list[SharedGame]:
    return list(map(_from_row, _UNFINISHED_OF_HOLDER.all(connection, holder=holder)))


def unfinished_of_class(connection: Connection, class_id: str) -> list[SharedGame]:
    return list(map(_from_row, _UNFINISHED_OF_CLASS.all(connection, of=class_id)))


def of_round(connection: Connection, class_id: str, number: int) -> list[SharedGame]:
    return list(map(_from_row, _OF_ROUND.all(connection, of=class_id, round=number)))


def results(connection: Connection, class_id: str) -> list[tuple[str | None, str | None]]:
    """The winner and loser of each game that counts."""
    return _RESULTS.all(connection, of=class_id)


def meetings(connection: Connection, class_id: str) -> list[Meeting]:
    columns = games.c["round", "holder1", "holder2", "starter", "winner", "spare"]
    query = select(*columns).where(games.c.class_id == class_id, games.c.round.is_not(None))
    return [
        Meeting(number, (a, b) if starter == 1 else (b, a), {1: a, 2: b}.get(winner), spare)
        for number, a, b, starter, winner, spare in connection.execute(query)
    ]
