"""Starting, listing and discarding games, and accepting an invitation."""

from dataclasses import replace

from nimroom.actions import limits
from nimroom.actions.errors import NotFound
from nimroom.actions.shelves import SessionShelf, open_game, too_many_unfinished
from nimroom.actions.sitting import Sitting
from nimroom.actions.visitor import RANDOM, Visitor, new_id
from nimroom.classroom.codes import CodeKind, new_code
from nimroom.match import COMPUTER_NAME, OPPONENTS, Match, Stage
from nimroom.rules.game import Game
from nimroom.rules.setup import parse_first, parse_setup
from nimroom.rules.text import parse_choice, parse_name, parse_switch
from nimroom.rules.variant import Fields
from nimroom.store import games
from nimroom.store.errors import Conflict
from nimroom.store.games import SharedGame
from nimroom.strategy.computer import parse_level


def start_game(visitor: Visitor, fields: Fields) -> str:
    setup = parse_setup(fields)
    if parse_switch(fields.get("random"), "random"):
        setup = setup.shuffled(RANDOM)
    opponent = parse_choice(fields.get("opponent"), "opponent", OPPONENTS, "human")
    names = (
        parse_name(fields.get("player1"), "player1", "Player 1"),
        COMPUTER_NAME
        if opponent == "computer"
        else parse_name(fields.get("player2"), "player2", "Player 2"),
    )
    game = Game.begin(setup, parse_first(fields.get("first")))
    origin = "study" if parse_switch(fields.get("study"), "study") else ""
    match = Match(new_id(), game, names, opponent, parse_level(fields.get("level")), origin)
    limits.charge(visitor, limits.NEW_GAMES)
    if opponent == "friend":
        _invite(visitor, replace(match, stage=Stage.WAITING, touched=visitor.now))
    else:
        SessionShelf(visitor).add(match)
    return match.id


def _invite(visitor: Visitor, match: Match) -> None:
    with visitor.database.write() as connection:
        if len(games.unfinished_of_holder(connection, visitor.device)) >= limits.GAMES_A_SESSION:
            raise too_many_unfinished()
        while games.invited_by_code(connection, code := new_code(CodeKind.INVITATION, RANDOM)):
            pass
        games.add(connection, SharedGame(match, (visitor.device, None), invite_code=code))
    visitor.session["seated"] = True


def open_invitation(visitor: Visitor, game_id: str) -> Sitting:
    sitting = open_game(visitor, game_id)
    if not sitting.shared or sitting.in_class:
        raise NotFound("That is not an invitation to a game.")
    return sitting


def seat_is_open(sitting: Sitting) -> bool:
    return sitting.match.stage == Stage.WAITING and not sitting.match.over and not sitting.seats


def accept_invitation(visitor: Visitor, game_id: str, typed_name: str | None) -> None:
    """The first to accept takes seat 2. For anyone later nothing changes, and they watch."""
    sitting = open_invitation(visitor, game_id)
    if not (sitting.shared and seat_is_open(sitting)):
        return
    match = sitting.match.named(2, parse_name(typed_name, "name", sitting.match.names[1]))
    match = replace(match, stage=Stage.PLAYING, touched=visitor.now)
    holders = (sitting.shared.holders[0], visitor.device)
    try:
        with visitor.database.write() as connection:
            games.save(connection, replace(sitting.shared, match=match, holders=holders))
    except Conflict:
        return
    visitor.session["seated"] = True


def unfinished_games(visitor: Visitor) -> list[Match]:
    matches = [match for match in SessionShelf(visitor).all() if not match.over]
    if visitor.session.get("seated"):
        with visitor.database.read() as connection:
            matches += [g.match for g in games.unfinished_of_holder(connection, visitor.device)]
    return sorted(matches, key=lambda match: -match.touched)


def discard_game(visitor: Visitor, game_id: str) -> None:
    shelf = SessionShelf(visitor)
    if not shelf.open(game_id):
        raise NotFound("We can't find that game.", "no-game")
    shelf.remove(game_id)
