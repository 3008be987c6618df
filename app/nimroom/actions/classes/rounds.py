"""Starting and ending rounds, and deciding games that pupils have left."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Connection

from nimroom.actions.classes.access import changing_class, load_class
from nimroom.actions.errors import NotFound, NotNow
from nimroom.actions.playing.shared import add_shared, save_shared
from nimroom.actions.visitor import RANDOM, Visitor, new_id
from nimroom.classroom.pairing import History, Pair, Pairing, pair_pupils
from nimroom.classroom.rounds import Format, RoundPlan, parse_round
from nimroom.learning.help_level import HelpLevel
from nimroom.match.match import Match, Series
from nimroom.match.seats import COMPUTER, Person, Player
from nimroom.match.status import Status
from nimroom.rules.errors import NimroomError
from nimroom.rules.game import Game
from nimroom.rules.message import message, plural
from nimroom.rules.seat import BySeat, Seat
from nimroom.store import classes, games, pupils
from nimroom.store.classes import SchoolClass
from nimroom.store.games import SharedGame
from nimroom.store.pupils import Pupil


def start_round(
    visitor: Visitor,
    class_id: str,
    plan: RoundPlan,
    help_level: HelpLevel | None = None,
    replaces: int | None = None,
) -> None:
    """If `replaces` is the current round's number, that round is ended first."""
    # Pairing a large class takes a moment, which other classes must not spend waiting for a lock.
    with visitor.database.read() as connection:
        seen = load_class(connection, visitor, class_id)
        _check_round_is_over(connection, seen, replaces)
        expected = list(_present(connection, class_id))
        history = History(games.meetings(connection, class_id))
    pairs = pair_pupils(expected, history, plan.pairing, RANDOM) if expected else []

    with changing_class(visitor, class_id) as (connection, school_class):
        if school_class.round != seen.round:
            problem = message("Round %(round)s has only just started.", round=school_class.round)
            raise NotNow(problem, "stale")
        _check_round_is_over(connection, school_class, replaces)
        present = _present(connection, class_id)
        if not present:
            raise NimroomError(message("Nobody has joined yet. Show the class its code first."))
        if list(present) != expected:
            pairs = pair_pupils(list(present), history, plan.pairing, RANDOM)
        _cancel_unfinished(connection, class_id)
        school_class = replace(
            school_class,
            round=school_class.round + 1,
            plan=plan.fields(),
            paused=False,
            help_level=school_class.help_level if help_level is None else help_level,
        )
        classes.save(connection, school_class)
        for pair in pairs:
            add_shared(connection, _new_game(school_class, plan, pair, present, visitor.now))


def end_round(visitor: Visitor, class_id: str) -> None:
    with changing_class(visitor, class_id) as (connection, _):
        _cancel_unfinished(connection, class_id)


def award_game(visitor: Visitor, class_id: str, game_id: str, winner: Seat) -> None:
    with changing_class(visitor, class_id) as (connection, _):
        game = games.load(connection, game_id)
        if not game or game.class_id != class_id:
            raise NotFound(message("We can't find that game in this class."))
        # A second game against someone who has gone would only have to be awarded too.
        match = replace(game.match.without_return_game(), touched=visitor.now)
        save_shared(connection, game, match.stopped(Status.AWARDED, winner))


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
    partner = RANDOM.choice(free) if free and plan.pairing is not Pairing.COMPUTER else None
    add_shared(connection, _new_game(school_class, plan, (late.id, partner), present, now))


def _present(connection: Connection, class_id: str) -> dict[str, Pupil]:
    return {pupil.id: pupil for pupil in pupils.of_class(connection, class_id) if pupil.device}


def _check_round_is_over(
    connection: Connection, school_class: SchoolClass, replaces: int | None
) -> None:
    unfinished = games.unfinished_of_class(connection, school_class.id)
    going = sum(game.round is not None for game in unfinished)
    if going and replaces != school_class.round:
        problem = plural(
            "Round %(round)s has %(count)s game still going. Wait, or end it first.",
            "Round %(round)s has %(count)s games still going. Wait, or end it first.",
            going,
            round=school_class.round,
        )
        raise NotNow(problem, "round-going")


def _cancel_unfinished(connection: Connection, class_id: str) -> None:
    for game in games.unfinished_of_class(connection, class_id):
        save_shared(connection, game, game.match.stopped(Status.CANCELLED))


def _new_game(
    school_class: SchoolClass, plan: RoundPlan, pair: Pair, roster: Mapping[str, Pupil], now: int
) -> SharedGame:
    """The first of `pair` starts, or chooses who does. A pupil who is alone has seat 1."""
    alone = None in pair
    holders = BySeat(pair[0] or pair[1], None) if alone else BySeat(*pair)
    players = BySeat[Player](*(Person(roster[held].name) if held else COMPUTER for held in holders))
    choosing = plan.format is Format.CHOOSE
    setup = plan.setup.shuffled(RANDOM) if plan.random_start or (choosing and alone) else plan.setup
    match = Match(
        new_id(),
        Game.begin(setup, first=1 if pair[0] or choosing else 2),
        players,
        two_devices=not alone,
        level=plan.level,
        status=(Status.CHOOSING if alone else Status.SETTING) if choosing else Status.PLAYING,
        series=Series(return_game_due=plan.format is Format.MATCH),
        touched=now,
    )
    spare = alone and plan.pairing is not Pairing.COMPUTER
    return SharedGame(match, holders, school_class.id, school_class.round, spare)
