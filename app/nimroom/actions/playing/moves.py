"""Moving, and getting help with a move."""

from nimroom.actions.errors import NotAllowed
from nimroom.actions.playing.access import GameAccess, open_game
from nimroom.actions.playing.retry import retry_on_conflict
from nimroom.actions.playing.saving import save_game
from nimroom.actions.visitor import RANDOM, Visitor
from nimroom.learning.mastery import judge
from nimroom.match.match import Match, Opponent, Origin
from nimroom.rules.message import message
from nimroom.rules.setup import Setup
from nimroom.rules.text import Fields
from nimroom.store.evidence import Evidence
from nimroom.strategy.computer import choose_move


@retry_on_conflict
def make_move(visitor: Visitor, game_id: str, ply: int, typed_move: Fields) -> GameAccess:
    """The move is still text, because only the game's own rules can read it."""
    access = open_game(visitor, game_id)
    access.check_can_play_at(ply)
    access.match.check_in_play()
    access.check_turn()
    game = access.match.game
    match = access.match.moved(game.rules.read_move(typed_move, game.state))
    return save_game(access, match, _evidence(access, match))


def _evidence(before: GameAccess, after: Match) -> Evidence | None:
    """What a pupil's own, unaided move shows, in a class game or in practice on the computer."""
    match, member = before.match, before.visitor.member
    is_practice = (
        match.opponent is Opponent.COMPUTER
        and not match.undone
        and match.origin is not Origin.STUDY
    )
    if not member or match.hint or not (before.class_id or is_practice):
        return None
    rules, state = match.game.rules, match.game.state
    attempt = judge(rules, state, after.game.state)
    faced = Setup(rules, state, dignity=False)
    mover = before.shared.holders[match.turn] if before.shared and match.turn else None
    pupil_id = mover if before.class_id and mover else member.pupil.id
    return Evidence(pupil_id, member.pupil.class_id, faced, attempt) if attempt else None


@retry_on_conflict
def make_computer_move(visitor: Visitor, game_id: str, ply: int) -> GameAccess:
    access = open_game(visitor, game_id)
    access.check_can_play_at(ply)
    access.match.check_in_play()
    if access.would_reveal_class_game:
        raise NotAllowed(message("The computer will play on when your class game is over."))
    if not access.computer_may_move:
        raise NotAllowed(message("The computer can't move for a person in this game."))
    move = choose_move(access.match.game, access.match.level, RANDOM)
    return save_game(access, access.match.moved(move, by_computer=True))


@retry_on_conflict
def undo(visitor: Visitor, game_id: str, ply: int) -> GameAccess:
    access = open_game(visitor, game_id)
    access.check_can_play_at(ply)
    if not access.casual:
        raise NotAllowed(message("Moves can't be taken back in this game."))
    return save_game(access, access.match.taken_back())


@retry_on_conflict
def ask_for_hint(visitor: Visitor, game_id: str, ply: int) -> GameAccess:
    access = open_game(visitor, game_id)
    access.check_can_play_at(ply)
    if not access.hint_level:
        raise NotAllowed(message("Hints are switched off for this game."))
    access.match.check_in_play()
    access.check_turn()
    return save_game(access, access.match.hinted())
