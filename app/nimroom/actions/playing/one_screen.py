"""Adding and discarding the games that a session holds."""

from dataclasses import replace

from nimroom.actions import limits
from nimroom.actions.errors import NoSuchGame
from nimroom.actions.visitor import Visitor
from nimroom.match.match import Match
from nimroom.store import session_games


def add_one_screen_game(visitor: Visitor, match: Match) -> None:
    """In a full session, the oldest finished game makes way."""
    session = visitor.session
    if len(session_games.ids(session)) >= limits.GAMES_A_SESSION:
        finished = [old for old in session_games.summaries(session) if old.over]
        if not finished:
            raise limits.too_many_unfinished()
        session_games.remove(session, finished[-1].id)
    session_games.put(session, replace(match, touched=visitor.now))


def discard_game(visitor: Visitor, game_id: str) -> None:
    if game_id not in session_games.ids(visitor.session):
        raise NoSuchGame
    session_games.remove(visitor.session, game_id)
