"""What a player does at the board, wherever the game is kept."""

from collections.abc import Callable
from dataclasses import replace

from nimroom.actions import limits
from nimroom.actions.errors import NotAllowed, NotNow
from nimroom.actions.ladders import note_challenge_result
from nimroom.actions.shelves import change_game, open_game
from nimroom.actions.sitting import Sitting
from nimroom.actions.visitor import RANDOM, Visitor, new_id
from nimroom.learning.mastery import judge
from nimroom.match import Mark, Match, Stage
from nimroom.rules.errors import NimroomError
from nimroom.rules.game import Game, other
from nimroom.rules.notation import Move, Take, parse_piles
from nimroom.rules.piles import PileGame
from nimroom.rules.setup import Setup, parse_first, parse_setup
from nimroom.rules.text import parse_integer, parse_number
from nimroom.rules.variant import Fields
from nimroom.store import pupils
from nimroom.store.evidence import Evidence
from nimroom.strategy.computer import choose_move


def read_move(game: Game, fields: Fields) -> Move:
    """From `move`, or `pile` and `count`. `also` names more piles to take the same from."""
    typed, pile, count = (fields.get(name, "").strip() for name in ("move", "pile", "count"))
    if isinstance(game.rules, PileGame) and not typed and (pile or count):
        piles = parse_piles(pile or "A" * (len(game.position) == 1))
        move: Move = Take(piles, parse_integer(count, "count"))
    else:
        move = game.rules.parse_move(typed, game.position)
    if isinstance(move, Take) and fields.get("also"):
        return Take(tuple(sorted({*move.piles, *parse_piles(fields["also"])})), move.count)
    return move


def _check_seated(sitting: Sitting) -> None:
    if not sitting.seats:
        raise NotAllowed("You are watching this game, so you can't play in it.", "spectator")
    if sitting.paused:
        raise NotNow("Your teacher has paused the class. You can go on in a moment.", "paused")


def _check_turn(sitting: Sitting) -> None:
    if not sitting.may_act:
        raise NotAllowed("It isn't your turn yet.", "not-your-turn")


def _at_ply(
    visitor: Visitor, game_id: str, fields: Fields, edit: Callable[[Sitting], Match]
) -> Sitting:
    """An action on the board that the player was looking at, and on no other."""

    def checked(sitting: Sitting) -> Match:
        _check_seated(sitting)
        if parse_number(fields.get("ply", ""), "ply") != sitting.match.ply:
            message = "The game had already moved on, so that did nothing. Here is the board now."
            raise NotNow(message, "stale")
        return edit(sitting)

    changed = change_game(visitor, game_id, checked, _evidence)
    note_challenge_result(visitor, changed.match)
    return changed


def _evidence(before: Sitting, match: Match) -> Evidence | None:
    """What a pupil's own, unaided move shows, in a class game or in practice on the computer."""
    game, member = before.match.game, before.visitor.member
    if not member or match.marks != before.match.marks + Mark.OWN:
        return None
    if not before.in_class and (
        match.opponent != "computer" or match.undone or match.origin == "study"
    ):
        return None
    attempt = judge(game.rules, game.position, match.game.position)
    faced = Setup(game.rules, game.position, dignity=False)
    return Evidence(member.pupil.id, member.pupil.class_id, faced, attempt) if attempt else None


def make_move(visitor: Visitor, game_id: str, fields: Fields) -> Sitting:
    def edit(sitting: Sitting) -> Match:
        sitting.match.check_in_play()
        _check_turn(sitting)
        return sitting.match.moved(read_move(sitting.match.game, fields))

    return _at_ply(visitor, game_id, fields, edit)


def make_computer_move(visitor: Visitor, game_id: str, fields: Fields) -> Sitting:
    def edit(sitting: Sitting) -> Match:
        match = sitting.match
        match.check_in_play()
        if sitting.would_reveal_class_game:
            raise NotAllowed("The computer will play on when your class game is over.")
        if not sitting.computer_may_move:
            raise NotAllowed("The computer can't move for a person in this game.")
        return match.moved(choose_move(match.game, match.level, RANDOM), by_computer=True)

    return _at_ply(visitor, game_id, fields, edit)


def undo(visitor: Visitor, game_id: str, fields: Fields) -> Sitting:
    def edit(sitting: Sitting) -> Match:
        if not sitting.casual:
            raise NotAllowed("Moves can't be taken back in this game.")
        return sitting.match.taken_back()

    return _at_ply(visitor, game_id, fields, edit)


def ask_for_hint(visitor: Visitor, game_id: str, fields: Fields) -> Sitting:
    def edit(sitting: Sitting) -> Match:
        if not sitting.hint_telling:
            raise NotAllowed("Hints are switched off for this game.")
        hinted = sitting.match.hinted()
        _check_turn(sitting)
        return hinted

    return _at_ply(visitor, game_id, fields, edit)


def _check_stage(sitting: Sitting, stage: Stage) -> None:
    if sitting.match.stage != stage or sitting.match.over:
        raise NotNow("That has already been decided.", "stale")
    _check_turn(sitting)


def set_piles(visitor: Visitor, game_id: str, fields: Fields) -> Sitting:
    def edit(sitting: Sitting) -> Match:
        _check_stage(sitting, Stage.SETTING)
        # The pupil sets the position. The rules stay the teacher's.
        position = {name: fields.get(name, "") for name in ("piles", "rows", "cols")}
        typed = position if any(text.strip() for text in position.values()) else {}
        return sitting.match.with_piles(parse_setup(sitting.match.game.setup.fields() | typed))

    return _at_ply(visitor, game_id, fields, edit)


def choose_starter(visitor: Visitor, game_id: str, fields: Fields) -> Sitting:
    def edit(sitting: Sitting) -> Match:
        _check_stage(sitting, Stage.CHOOSING)
        return sitting.match.with_starter(parse_first(fields.get("first")))

    return _at_ply(visitor, game_id, fields, edit)


def resign(visitor: Visitor, game_id: str) -> Sitting:
    def edit(sitting: Sitting) -> Match:
        _check_seated(sitting)
        if not (sitting.shared and sitting.seat):
            raise NotAllowed("Only a game on two devices, or in a class, can be resigned.")
        if sitting.match.stage == Stage.WAITING:
            return sitting.match.stop("cancelled")
        return sitting.match.stop("resigned", other(sitting.seat))

    return change_game(visitor, game_id, edit)


def ask_for_rematch(visitor: Visitor, game_id: str) -> Sitting:
    """The game to show next: the rematch, or this one while the opponent has yet to agree."""

    def edit(sitting: Sitting) -> Match:
        _check_seated(sitting)
        match = sitting.match
        if match.next_id:
            return match
        if not match.over or match.stopped == "cancelled":
            raise NimroomError("A rematch can follow only a game that someone has won.")
        _check_both_are_free(sitting)
        if match.opponent == "friend" and match.rematch_asker in (None, sitting.seat):
            return replace(match, rematch_asker=sitting.seat)
        limits.charge(visitor, limits.NEW_GAMES)
        return replace(match, next_id=new_id())

    asked = change_game(visitor, game_id, edit)
    return open_game(visitor, asked.match.next_id) if asked.match.next_id else asked


def _check_both_are_free(sitting: Sitting) -> None:
    if sitting.shared and sitting.in_class:
        with sitting.visitor.database.read() as connection:
            players = [pupils.load(connection, held) for held in sitting.shared.holders if held]
        if any(not pupil or pupil.game_id != sitting.match.id for pupil in players):
            raise NotNow("One of you has moved on to another game, so there can be no rematch.")
