"""Puzzle progress, kept with the pupil in a class and otherwise in the session."""

import json
from collections.abc import Callable
from dataclasses import asdict

from nimroom.actions import limits
from nimroom.actions.shelves import SessionShelf
from nimroom.actions.visitor import RANDOM, Visitor, new_id
from nimroom.learning.progress import Ladder
from nimroom.learning.puzzles import Puzzle, challenge_setup
from nimroom.match import COMPUTER_NAME, Match, Stage
from nimroom.rules.game import Game
from nimroom.store import classes, pupils

SESSION_PREFIX = "ladder:"


def ladder_of(visitor: Visitor, game: str) -> Ladder:
    if visitor.member:
        return Ladder(**visitor.member.pupil.ladder_data().get(game, {}))
    return Ladder(**visitor.session.get(SESSION_PREFIX + game, {}))


def _change(visitor: Visitor, game: str, edit: Callable[[Ladder], Ladder]) -> None:
    if not visitor.member:
        visitor.session[SESSION_PREFIX + game] = asdict(edit(ladder_of(visitor, game)))
        return
    with visitor.database.write() as connection:
        classes.lock(connection, visitor.member.pupil.class_id)
        if pupil := pupils.load(connection, visitor.member.pupil.id):
            data = pupil.ladder_data()
            data[game] = asdict(edit(Ladder(**data.get(game, {}))))
            pupils.change(connection, pupil.id, ladders=json.dumps(data))


def note_answer(visitor: Visitor, puzzle: Puzzle, right: bool) -> None:
    _change(visitor, puzzle.game, lambda ladder: ladder.answered(puzzle, right))


def start_challenge(visitor: Visitor, game: str) -> str:
    """The challenge game under way, or else a new one."""
    ladder, shelf = ladder_of(visitor, game), SessionShelf(visitor)
    if (under_way := shelf.open(ladder.challenge_id)) and not under_way.match.over:
        return ladder.challenge_id
    limits.charge(visitor, limits.NEW_GAMES)
    setup = challenge_setup(game, ladder.challenged_on, RANDOM)
    names = ("Challenger", COMPUTER_NAME)
    match = Match(
        new_id(), Game.begin(setup), names, "computer", "perfect", "challenge", Stage.CHOOSING
    )
    shelf.add(match)
    _change(visitor, game, lambda ladder: ladder.challenged(match.id, setup.start))
    return match.id


def note_challenge_result(visitor: Visitor, match: Match) -> None:
    if match.origin == "challenge" and match.over:
        won = match.winner == 1
        _change(visitor, match.game.rules.key, lambda ladder: ladder.challenge_ended(match.id, won))
