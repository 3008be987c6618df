"""A game's rule without words: a tiny game, as a strip of pictures."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from nimroom.present.board import Picture, picture
from nimroom.rules.game import Game
from nimroom.rules.message import Message, Name, message, sentences
from nimroom.rules.seat import BySeat, Seat, other
from nimroom.rules.setup import Setup
from nimroom.rules.variant import Rules, State
from nimroom.rules.wording import Voice

_TRIES = 40
_MOST_MOVES = 4
_NAMES = BySeat(Name(message("Player 1")), Name(message("Player 2")))


class Frame(NamedTuple):
    seat: Seat
    picture: Picture


class Demonstration(NamedTuple):
    frames: tuple[Frame, ...]
    winner: Seat
    poisoned: Seat | None  # who made the last move, if that loses
    description: Message  # for those who can't see it


def demonstration(setup: Setup) -> Demonstration:
    return _demonstration(setup.rules, setup.rules.demonstration_start(setup.start))


@lru_cache(maxsize=256)
def _demonstration(rules: Rules, start: State) -> Demonstration:
    rng = Random(0)
    played = [_at_random(Setup(rules, start, dignity=False), rng) for _ in range(_TRIES)]
    game = max(played, key=_how_much_it_shows)
    winner = game.winner or 1
    shown = range(max(len(game.moves) - _MOST_MOVES, 0), len(game.moves))
    return Demonstration(
        tuple(Frame(game.mover(i), picture(rules, game.states[i], game.moves[i])) for i in shown),
        winner,
        None if rules.last_wins else other(winner),
        sentences(
            message("An example game."),
            *(game.describe_move(i, Voice.DOES).fill(name=_NAMES[game.mover(i)]) for i in shown),
            message("%(name)s wins!", name=_NAMES[winner]),
        ),
    )


def _at_random(setup: Setup, rng: Random) -> Game:
    game = Game.begin(setup)
    while game.turn:
        game = game.play(game.rules.random_move(game.state, rng))
    return game


def _how_much_it_shows(game: Game) -> tuple[bool, bool, int, int]:
    """Best is a short game whose moves all differ, and which nobody loses by being careless."""
    changes = [
        tuple(sorted(a - b for a, b in zip(before, after, strict=False) if a != b))
        for before, after in zip(game.positions, game.positions[1:], strict=False)
    ]
    is_careful = game.rules.last_wins or sum(map(sum, changes[-1:])) == 1
    kinds = len(set(changes)) + len(set(map(len, changes)))
    return len(changes) <= _MOST_MOVES, is_careful, kinds, len(changes)
