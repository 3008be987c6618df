"""Making a round's game, for a pair of pupils or for the whole class."""

from collections.abc import Mapping

from nimroom.actions.visitor import RANDOM, new_id
from nimroom.classroom.pairing import Pair, Pairing
from nimroom.classroom.rounds import Format, RoundPlan
from nimroom.match.match import Match, Series
from nimroom.match.seats import COMPUTER, Person, Player, WholeClass
from nimroom.match.status import Status
from nimroom.rules.game import Game
from nimroom.rules.seat import BySeat
from nimroom.store.classes import SchoolClass
from nimroom.store.games import SharedGame
from nimroom.store.pupils import Pupil


def game_for(
    pair: Pair, school_class: SchoolClass, plan: RoundPlan, roster: Mapping[str, Pupil], now: int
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
        counts_up=plan.counts_up,
        touched=now,
    )
    spare = alone and plan.pairing is not Pairing.COMPUTER
    return SharedGame(match, holders, school_class.id, school_class.round, spare)


def vote_game(school_class: SchoolClass, plan: RoundPlan, now: int) -> SharedGame:
    setup = plan.setup.shuffled(RANDOM) if plan.random_start else plan.setup
    players = BySeat[Player](WholeClass(), COMPUTER)
    match = Match(
        new_id(),
        Game.begin(setup, plan.first),
        players,
        level=plan.level,
        counts_up=plan.counts_up,
        touched=now,
    )
    return SharedGame(match, BySeat(None, None), school_class.id, school_class.round)
