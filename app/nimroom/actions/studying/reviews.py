"""Opening a game to review it."""

from nimroom.actions.errors import NotNow
from nimroom.actions.playing.access import open_game
from nimroom.actions.visitor import Visitor
from nimroom.match.match import Match
from nimroom.rules.message import message
from nimroom.store import games
from nimroom.store.games import SharedGame

_GAMES_LISTED = 8


def open_finished_game(visitor: Visitor, game_id: str) -> Match:
    match = open_game(visitor, game_id).match
    if not match.over:
        raise NotNow(message("This game is still on. Its review opens when it has ended."))
    return match


def games_to_review(visitor: Visitor, pupil_id: str) -> list[SharedGame]:
    """The pupil's latest few that have ended after at least one move."""
    with visitor.database.read() as connection:
        latest = games.latest_of_holder(connection, pupil_id, _GAMES_LISTED)
    return [game for game in latest if game.match.over and game.match.game.moves]
