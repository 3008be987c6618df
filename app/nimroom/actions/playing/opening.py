"""Before the first move: one player sets the piles, and the other chooses who starts."""

from nimroom.actions.errors import NotNow
from nimroom.actions.playing.access import GameAccess, open_game
from nimroom.actions.playing.retry import retry_on_conflict
from nimroom.actions.playing.saving import save_game
from nimroom.actions.visitor import Visitor
from nimroom.match.status import Status
from nimroom.rules.errors import invalid
from nimroom.rules.message import message
from nimroom.rules.seat import Seat
from nimroom.rules.setup import Setup
from nimroom.rules.text import Fields


def most_to_set(given: Setup) -> int:
    """So that one pupil can't make the whole class wait for their game."""
    size = sum(given.position)
    return size + max(size // 2, 6)


def _open_at(visitor: Visitor, game_id: str, ply: int, status: Status) -> GameAccess:
    access = open_game(visitor, game_id)
    access.check_can_play_at(ply)
    if access.match.status is not status:
        raise NotNow(message("That has already been decided."), "stale")
    access.check_turn()
    return access


@retry_on_conflict
def set_piles(visitor: Visitor, game_id: str, ply: int, typed_position: Fields) -> GameAccess:
    """The pupil sets the position. The rules stay the teacher's."""
    access = _open_at(visitor, game_id, ply, Status.SETTING)
    given = access.match.game.setup
    setup = given.with_typed_position(typed_position)
    if sum(setup.position) > most_to_set(given):
        problem = message("Keep near your teacher's size: %(most)s in all, at most.")
        raise invalid("piles", problem.fill(most=most_to_set(given)), "limit")
    return save_game(access, access.match.with_piles(setup))


@retry_on_conflict
def choose_starter(visitor: Visitor, game_id: str, ply: int, first: Seat) -> GameAccess:
    access = _open_at(visitor, game_id, ply, Status.CHOOSING)
    return save_game(access, access.match.with_starter(first))
