"""Starting and ending rounds, and deciding games that pupils have left."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Connection

from nimroom.actions.classes import changing_class, require_class
from nimroom.actions.errors import NotFound, NotNow
from nimroom.actions.shelves import add_shared, save_shared
from nimroom.actions.visitor import RANDOM, Visitor, new_id
from nimroom.classroom.pairing import History, Pair, pair_pupils
from nimroom.classroom.rounds import RoundPlan, parse_round
from nimroom.learning.telling import parse_telling
from nimroom.match import COMPUTER_NAME, Match, Stage
from nimroom.rules.errors import NimroomError
from nimroom.rules.game import Game
from nimroom.rules.text import counted, parse_choice, refuse
from nimroom.rules.variant import Fields
from nimroom.store import classes, games, pupils
from nimroom.store.classes import SchoolClass
from nimroom.store.games import SharedGame
from nimroom.store.pupils import Pupil


def start_round(visitor: Visitor, class_id: str, fields: Fields) -> None:
    """With `replaces` naming the current round, that round is ended first."""
    plan = parse_round(fields)
    told = {"telling": int(parse_telling(fields["telling"]))} if fields.get("telling") else {}
    # Pairing a large class takes a moment, which other classes must not spend waiting for a lock.
    with visitor.database.read() as connection:
        number = require_class(connection, class_id).round + 1
        _check_round_is_over(connection, class_id, number - 1, fields)
        expected = list(_present(connection, class_id))
        history = History(games.meetings(connection, class_id))
    pairs = pair_pupils(expected, history, plan.pairing, RANDOM) if expected else []

    with changing_class(visitor, class_id) as (connection, school_class):
        if school_class.round + 1 != number:
            raise NotNow(f"Round {school_class.round} has only just started.", "stale")
        _check_round_is_over(connection, class_id, school_class.round, fields)
        present = _present(connection, class_id)
        if not present:
            raise NimroomError("Nobody has joined yet. Show the class its code first.")
        if list(present) != expected:
            pairs = pair_pupils(list(present), history, plan.pairing, RANDOM)
        _cancel_unfinished(connection, class_id)
        classes.change(connection, class_id, round=number, plan=plan.fields(), paused=False, **told)
        for pair in pairs:
            add_shared(connection, _new_game(class_id, number, plan, pair, present, visitor.now))


def end_round(visitor: Visitor, class_id: str) -> None:
    with changing_class(visitor, class_id) as (connection, _):
        _cancel_unfinished(connection, class_id)


def award_game(visitor: Visitor, class_id: str, game_id: str, typed_winner: str | None) -> None:
    winner = parse_choice(typed_winner, "winner", ("1", "2"), "")
    if not winner:
        raise refuse("winner", "choose who gets the game.", "missing")
    with changing_class(visitor, class_id) as (connection, _):
        game = games.load(connection, game_id)
        if not game or game.class_id != class_id:
            raise NotFound("We can't find that game in this class.")
        # A second game against someone who has gone would only have to be awarded too.
        match = replace(game.match, return_leg_due=False, touched=visitor.now)
        save_shared(connection, game, match.stop("awarded", int(winner)))


def seat_latecomer(
    connection: Connection, school_class: SchoolClass, late: Pupil, now: int
) -> None:
    """While a round is on: a game against someone who has finished, or else the computer."""
    going = games.unfinished_of_class(connection, school_class.id)
    if not any(game.round for game in going):
        return
    plan, present = parse_round(school_class.plan), _present(connection, school_class.id)
    busy = {late.id, *(holder for game in going for holder in game.holders)}
    free = [pupil.id for pupil in present.values() if pupil.id not in busy and pupil.is_online(now)]
    partner = RANDOM.choice(free) if free and plan.pairing != "computer" else None
    game = _new_game(school_class.id, school_class.round, plan, (late.id, partner), present, now)
    add_shared(connection, game)


def _present(connection: Connection, class_id: str) -> dict[str, Pupil]:
    return {pupil.id: pupil for pupil in pupils.of_class(connection, class_id) if pupil.device}


def _check_round_is_over(
    connection: Connection, class_id: str, number: int, fields: Fields
) -> None:
    going = sum(game.round is not None for game in games.unfinished_of_class(connection, class_id))
    if going and fields.get("replaces") != str(number):
        message = f"Round {number} has {counted(going, 'game')} still going. Wait, or end it first."
        raise NotNow(message, "round-going")


def _cancel_unfinished(connection: Connection, class_id: str) -> None:
    for game in games.unfinished_of_class(connection, class_id):
        save_shared(connection, game, game.match.stop("cancelled"))


def _new_game(
    class_id: str, number: int, plan: RoundPlan, pair: Pair, roll: Mapping[str, Pupil], now: int
) -> SharedGame:
    """The first of `pair` starts, or chooses who does. The computer always has seat 2."""
    alone = None in pair
    holders = (pair[0] or pair[1], None) if alone else pair
    first, second = (roll[holder].name if holder else COMPUTER_NAME for holder in holders)
    choosing = plan.format == "choose"
    setup = plan.setup.shuffled(RANDOM) if plan.random_start or (choosing and alone) else plan.setup
    match = Match(
        new_id(),
        Game.begin(setup, first=1 if pair[0] or choosing else 2),
        (first, second),
        opponent="computer" if alone else "friend",
        level=plan.level,
        stage=(Stage.CHOOSING if alone else Stage.SETTING) if choosing else Stage.PLAYING,
        return_leg_due=plan.format == "match",
        touched=now,
    )
    return SharedGame(match, holders, class_id, number, spare=alone and plan.pairing != "computer")
