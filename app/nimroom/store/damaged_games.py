"""Stored games that can't be read. A backup names them, and is restored without them."""

import json
import logging
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, delete, select, update

from nimroom.store import session_games
from nimroom.store.decoding import from_json
from nimroom.store.errors import Damaged
from nimroom.store.matches import StoredMatch, decode
from nimroom.store.tables import games, pupils, sessions

_log = logging.getLogger(__name__)


def find(connection: Connection) -> list[str]:
    """Their ids. This reads only columns that every schema has."""
    found = []
    for row in connection.execute(select(*games.c["id", "state", "winner", "starter"])):
        try:
            match = decode(row.id, from_json(str(row.state), StoredMatch, "A game"))
            if row.winner != match.winner or row.starter not in (1, 2):
                raise Damaged("A game's result")
        except Damaged as damage:
            _log.info("Game %s: %s.", row.id, damage)
            found.append(str(row.id))
    for data in connection.scalars(select(sessions.c.data)):
        found += _in_session(str(data))
    return found


def _in_session(data: str) -> Iterator[str]:
    try:
        session = from_json(data, dict[str, Any], "A session")
    except Damaged as damage:
        _log.info("%s.", damage)
        return
    for game_id in session_games.ids(session):
        try:
            session_games.load(session, game_id)
        except Damaged as damage:
            _log.info("Game %s: %s.", game_id, damage)
            yield game_id


def remove(connection: Connection, game_ids: list[str]) -> None:
    for game_id in game_ids:
        connection.execute(delete(games).where(games.c.id == game_id))
        connection.execute(update(pupils).where(pupils.c.game_id == game_id).values(game_id=None))
        holding = select(sessions).where(sessions.c.data.contains(game_id, autoescape=True))
        for row in connection.execute(holding).all():
            session = from_json(row.data, dict[str, Any], "A session")
            session_games.remove(session, game_id)  # type: ignore[arg-type]
            kept = update(sessions).where(sessions.c.id == row.id)
            connection.execute(kept.values(data=json.dumps(session)))
