"""Ladders of puzzles. A puzzle is fixed by its game, rung and number, so it can have a link."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import log2
from random import Random

from nimroom.learning.explanations.replies import Replies, replies
from nimroom.rules.catalogue import VARIANTS
from nimroom.rules.errors import invalid
from nimroom.rules.message import message
from nimroom.rules.notation import Position
from nimroom.rules.setup import Setup, parse_setup
from nimroom.rules.text import Fields, parse_choice
from nimroom.rules.variant import Move, Rules, State
from nimroom.strategy.optimal import solver_for

RUNGS = 5
LAST_NUMBER = 9999


class PuzzleKind(StrEnum):
    MOVE = "move"  # find the winning move
    ORDER = "order"  # first or second?


@dataclass(frozen=True)
class Graded:
    rules: Rules
    state: State
    depth: int  # moves to the end when the winner hurries and the loser stalls
    winning: int
    choices: int

    @property
    def position(self) -> Position:
        return self.rules.position(self.state)

    @property
    def difficulty(self) -> float:
        return self.depth + log2(self.choices / max(self.winning, 1))


@dataclass(frozen=True)
class Puzzle:
    variant: str
    rung: int
    number: int
    kind: PuzzleKind
    graded: Graded

    @property
    def setup(self) -> Setup:
        return Setup(self.graded.rules, self.graded.state, dignity=False)

    @property
    def key(self) -> str:
        return f"{self.rung}/{self.number}"


@dataclass(frozen=True)
class Verdict:
    right: bool
    left: State  # what the opponent faces
    move: Move | None = None  # the pupil's move, in a "move" puzzle
    refutation: Move | None = None  # the opponent's winning move from `left`
    replies: Replies | None = None  # for going first where every move loses


def _grade(setup: Setup) -> list[Graded]:
    """Every state that can be reached from a small setup."""
    rules, solver = setup.rules, solver_for(setup.rules, setup.start)
    graded: dict[State, Graded] = {}

    def visit(state: State) -> Graded:
        if state not in graded:
            afters = [visit(rules.apply(state, move)) for move in rules.moves(state)]
            wins = [after.depth for after in afters if solver.loses(after.state)]
            depth = min(wins) if wins else max((after.depth for after in afters), default=-1)
            graded[state] = Graded(rules, state, depth + 1, len(wins), len(afters))
        return graded[state]

    visit(setup.start)
    return list(graded.values())


@cache
def _pools(variant: str) -> tuple[list[Graded], list[Graded]]:
    """Winning and losing positions that pose a real question, easiest first."""
    setups = [parse_setup({"game": variant, **fields}) for fields in VARIANTS[variant].practice]
    pool = [g for setup in setups for g in _grade(setup) if g.choices > max(g.winning, 1)]
    pool.sort(key=lambda g: (g.difficulty, sum(g.position), g.position))
    return [g for g in pool if g.winning], [g for g in pool if not g.winning]


def _pick(variant: str, rung: int, winning: bool, rng: Random) -> Graded:
    pool = _pools(variant)[0 if winning else 1]
    # Only random() is promised to give the same numbers in every version of Python.
    return pool[int((rung - 1 + rng.random()) * len(pool) / RUNGS)]


def make_puzzle(variant: str, rung: int, number: int) -> Puzzle:
    rng = Random(f"{variant}/{rung}/{number}")
    kind = PuzzleKind.ORDER if number % 3 == 0 else PuzzleKind.MOVE
    winning = kind == PuzzleKind.MOVE or rng.random() < 0.5
    return Puzzle(variant, rung, number, kind, _pick(variant, rung, winning, rng))


def challenge_setup(variant: str, used: list[list[int]], rng: Random) -> Setup:
    """A position from the upper rungs, as likely to lose as to win, and not among `used`."""
    for _ in range(50):
        graded = _pick(variant, rng.randint(RUNGS - 2, RUNGS), rng.random() < 0.5, rng)
        if list(graded.position) not in used:
            break
    return Setup(graded.rules, graded.state)


def judge_answer(puzzle: Puzzle, fields: Fields) -> Verdict:
    if puzzle.kind == PuzzleKind.MOVE:
        return judge_move(puzzle, puzzle.graded.rules.read_move(fields, puzzle.graded.state))
    if not (order := parse_choice(fields.get("order"), "order", ("first", "second"), "")):
        raise invalid("order", message("Choose first or second."), "missing")
    return judge_order(puzzle, go_first=order == "first")


def judge_move(puzzle: Puzzle, move: Move) -> Verdict:
    rules, state = puzzle.graded.rules, puzzle.graded.state
    rules.check(state, move)
    solver, left = solver_for(rules, state), rules.apply(state, move)
    return Verdict(solver.loses(left), left, move, next(solver.winning_moves(left), None))


def judge_order(puzzle: Puzzle, go_first: bool) -> Verdict:
    state = puzzle.graded.state
    solver = solver_for(puzzle.graded.rules, state)
    opening = next(solver.winning_moves(state), None)
    if go_first and not opening:
        return Verdict(False, state, replies=replies(solver, state))
    return Verdict(go_first == bool(opening), state, refutation=None if go_first else opening)
