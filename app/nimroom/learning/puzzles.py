"""Ladders of puzzles. A puzzle is fixed by its game, rung and number, so it can have a link."""

from dataclasses import dataclass
from functools import cache
from math import log2
from random import Random

from nimroom.learning.explanations import Replies, replies
from nimroom.rules.catalogue import VARIANTS
from nimroom.rules.notation import Move, Position
from nimroom.rules.setup import Setup, parse_setup
from nimroom.rules.variant import Variant
from nimroom.strategy.optimal import solver_for

RUNGS = 5
LAST_NUMBER = 9999


@dataclass(frozen=True)
class Graded:
    rules: Variant
    position: Position
    depth: int  # moves to the end when the winner hurries and the loser stalls
    winning: int
    choices: int

    @property
    def difficulty(self) -> float:
        return self.depth + log2(self.choices / max(self.winning, 1))


@dataclass(frozen=True)
class Puzzle:
    game: str
    rung: int
    number: int
    kind: str  # "move": find the winning move; "order": first or second?
    graded: Graded

    @property
    def setup(self) -> Setup:
        return Setup(self.graded.rules, self.graded.position, dignity=False)

    @property
    def key(self) -> str:
        return f"{self.rung}/{self.number}"


@dataclass(frozen=True)
class Verdict:
    right: bool
    move: Move | None = None  # the pupil's move, in a "move" puzzle
    left: Position = ()  # the position that the opponent faces
    refutation: Move | None = None  # the opponent's winning move from there
    replies: Replies | None = None  # for going first where every move loses


def _grade(setup: Setup) -> list[Graded]:
    """Every position that can be reached from a small setup."""
    rules, solver = setup.rules, solver_for(setup.rules, setup.start)
    graded: dict[Position, Graded] = {}

    def visit(position: Position) -> Graded:
        if position not in graded:
            afters = [visit(rules.apply(position, move)) for move in rules.moves(position)]
            wins = [after.depth for after in afters if solver.loses(after.position)]
            depth = min(wins) if wins else max((after.depth for after in afters), default=-1)
            graded[position] = Graded(rules, position, depth + 1, len(wins), len(afters))
        return graded[position]

    visit(setup.start)
    return list(graded.values())


@cache
def _pools(game: str) -> tuple[list[Graded], list[Graded]]:
    """Winning and losing positions that pose a real question, easiest first."""
    setups = [parse_setup({"game": game, **fields}) for fields in VARIANTS[game].practice]
    pool = [g for setup in setups for g in _grade(setup) if g.choices > max(g.winning, 1)]
    pool.sort(key=lambda g: (g.difficulty, sum(g.position), g.position))
    return [g for g in pool if g.winning], [g for g in pool if not g.winning]


def _pick(game: str, rung: int, winning: bool, rng: Random) -> Graded:
    pool = _pools(game)[0 if winning else 1]
    # Only random() is promised to give the same numbers in every version of Python.
    return pool[int((rung - 1 + rng.random()) * len(pool) / RUNGS)]


def make_puzzle(game: str, rung: int, number: int) -> Puzzle:
    rng = Random(f"{game}/{rung}/{number}")
    kind = "order" if number % 3 == 0 else "move"
    winning = kind == "move" or rng.random() < 0.5
    return Puzzle(game, rung, number, kind, _pick(game, rung, winning, rng))


def challenge_setup(game: str, used: list[list[int]], rng: Random) -> Setup:
    """A position from the upper rungs, as likely to lose as to win, and not among `used`."""
    for _ in range(50):
        graded = _pick(game, rng.randint(RUNGS - 2, RUNGS), rng.random() < 0.5, rng)
        if list(graded.position) not in used:
            break
    return Setup(graded.rules, graded.position)


def judge_move(puzzle: Puzzle, move: Move) -> Verdict:
    rules, position = puzzle.graded.rules, puzzle.graded.position
    rules.check(position, move)
    solver, left = solver_for(rules, position), rules.apply(position, move)
    return Verdict(solver.loses(left), move, left, next(solver.winning_moves(left), None))


def judge_order(puzzle: Puzzle, go_first: bool) -> Verdict:
    rules, position = puzzle.graded.rules, puzzle.graded.position
    solver = solver_for(rules, position)
    opening = next(solver.winning_moves(position), None)
    if go_first and not opening:
        return Verdict(False, left=position, replies=replies(solver, position))
    return Verdict(go_first == bool(opening), None, position, None if go_first else opening)
