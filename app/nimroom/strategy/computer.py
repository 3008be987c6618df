"""The computer player's three levels."""

from fractions import Fraction
from random import Random

from nimroom.rules.game import Game, game_over
from nimroom.rules.notation import Move, Position
from nimroom.rules.setup import Setup
from nimroom.rules.text import parse_choice
from nimroom.strategy.optimal import solver_for
from nimroom.strategy.solver import Solver

LEVELS = ("easy", "medium", "perfect")
ENDGAME_COUNTERS = 8
_MEDIUM_ACCURACY = 0.5
_STALLING_CANDIDATES = 10  # bounds the thinking time on the largest boards


def parse_level(text: str | None, default: str = "perfect") -> str:
    return parse_choice(text, "level", LEVELS, default)


def choose_move(game: Game, level: str, rng: Random) -> Move:
    if game.turn is None:
        raise game_over()
    setup, position = game.setup, game.position
    solver = solver_for(setup.rules, position)
    winning = list(solver.winning_moves(position))
    endgame = sum(position) <= max(ENDGAME_COUNTERS, sum(setup.start) // 3)
    if level == "perfect" or (level == "medium" and (endgame or rng.random() < _MEDIUM_ACCURACY)):
        return rng.choice(winning) if winning else _stall(setup, solver, position, rng)
    finishing = [move for move in winning if _ends(setup, position, move)]
    return rng.choice(finishing) if finishing else _guess(setup, position, rng)


def _ends(setup: Setup, position: Position, move: Move) -> bool:
    return setup.is_over(setup.rules.apply(position, move))


def _guess(setup: Setup, position: Position, rng: Random) -> Move:
    """A random move, though not one that loses on the spot: even a beginner sees that."""
    move = setup.rules.random_move(position, rng)
    if _ends(setup, position, move):
        safe = [m for m in setup.rules.small_moves(position) if not _ends(setup, position, m)]
        return rng.choice(safe or [move])
    return move


def _stall(setup: Setup, solver: Solver, position: Position, rng: Random) -> Move:
    """From a lost position, leave the smallest share of replies that win."""
    rules = setup.rules
    options = [(move, rules.apply(position, move)) for move in rules.small_moves(position)]
    rng.shuffle(options)
    options.sort(key=lambda option: -sum(option[1]))
    del options[_STALLING_CANDIDATES:]
    rng.shuffle(options)

    def ease(after: Position) -> tuple[int, Fraction]:
        if setup.is_over(after):
            return 2, Fraction()
        replies = list(solver.winning_moves(after))
        obvious = any(_ends(setup, after, reply) for reply in replies)
        return int(obvious), Fraction(len(replies), rules.count_moves(after))

    return min(options, key=lambda option: ease(option[1]))[0]
