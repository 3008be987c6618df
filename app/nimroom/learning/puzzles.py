"""Ladders of puzzles. A puzzle is fixed by its game, rung and number, so it can have a link."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from random import Random

from nimroom.learning.explanations.replies import Replies, replies
from nimroom.learning.positions import Graded, sample_positions
from nimroom.rules.catalogue import VARIANTS
from nimroom.rules.errors import BadInput, invalid
from nimroom.rules.message import message, plural
from nimroom.rules.setup import Setup, parse_setup
from nimroom.rules.text import Fields, parse_choice
from nimroom.rules.variant import Move, State
from nimroom.strategy.optimal import solver_for

RUNGS = 5
LAST_NUMBER = 9999
_LADDER_POSITIONS = 40


class PuzzleKind(StrEnum):
    MOVE = "move"  # find the winning move
    ORDER = "order"  # first or second?


@dataclass(frozen=True)
class Question:
    kind: PuzzleKind
    setup: Setup  # starts at the position in question


@dataclass(frozen=True)
class Puzzle(Question):
    """A question on a ladder."""

    rung: int
    number: int
    graded: Graded
    lesson: Setup | None  # the setup that it was drawn from, if not the game's usual ones

    @property
    def variant(self) -> str:
        return self.setup.rules.key

    @property
    def key(self) -> str:
        return f"{self.rung}/{self.number}"


@dataclass(frozen=True)
class Verdict:
    right: bool
    left: State  # what the opponent faces
    given: str  # the answer, as its form would send it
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


def _split(pool: list[Graded]) -> tuple[list[Graded], list[Graded]]:
    return [g for g in pool if g.winning], [g for g in pool if not g.winning]


@cache
def _usual_pools(variant: str) -> tuple[list[Graded], list[Graded]]:
    """Winning and losing positions that pose a real question, easiest first."""
    setups = [parse_setup({"game": variant, **fields}) for fields in VARIANTS[variant].practice]
    pool = [g for setup in setups for g in _grade(setup) if g.is_a_question]
    return _split(sorted(pool, key=lambda g: (g.difficulty, sum(g.position), g.position)))


@lru_cache(maxsize=64)
def _pools(variant: str, lesson: Setup | None) -> tuple[list[Graded], list[Graded]]:
    """Some rules pose no question at all, and then the game's usual ones are used."""
    pools = _split(sample_positions(lesson, _LADDER_POSITIONS, Random(0)) if lesson else [])
    return pools if all(pools) else _usual_pools(variant)


def _pick(variant: str, lesson: Setup | None, rung: int, winning: bool, rng: Random) -> Graded:
    pool = _pools(variant, lesson)[0 if winning else 1]
    # Only random() is promised to give the same numbers in every version of Python.
    return pool[int((rung - 1 + rng.random()) * len(pool) / RUNGS)]


def _kind_of(number: int, rng: Random) -> tuple[PuzzleKind, bool]:
    """And whether the position is one that can be won."""
    return (PuzzleKind.MOVE, True) if number % 3 else (PuzzleKind.ORDER, rng.random() < 0.5)


def _setup_at(graded: Graded) -> Setup:
    return Setup(graded.rules, graded.state, dignity=False)


def make_puzzle(variant: str, rung: int, number: int, lesson: Setup | None = None) -> Puzzle:
    rng = Random(f"{variant}/{rung}/{number}")
    kind, winning = _kind_of(number, rng)
    graded = _pick(variant, lesson, rung, winning, rng)
    return Puzzle(kind, _setup_at(graded), rung, number, graded, lesson)


def puzzle_set(lesson: Setup, count: int, rung: int | None, rng: Random) -> list[Question]:
    """Different positions under the lesson's rules: from one rung, or else from easy to hard."""
    winning, losing = _split(sample_positions(lesson, 2 * count + RUNGS, rng))
    if not winning or len(winning) + len(losing) < count:
        problem = plural(
            "These rules give only %(count)s different puzzle. Set fewer, or change the rules.",
            "These rules give only %(count)s different puzzles. Set fewer, or change the rules.",
            len(winning) + len(losing) if winning else 0,
        )
        raise BadInput(problem, "limit", "count")
    questions = []
    for number in range(1, count + 1):
        kind, wins = _kind_of(number, rng)
        pool = (winning if wins else losing) or winning or losing
        share = (rung - rng.random()) / RUNGS if rung else (number - rng.random()) / count
        graded = pool.pop(min(int(share * len(pool)), len(pool) - 1))
        questions.append(Question(kind if graded.winning else PuzzleKind.ORDER, _setup_at(graded)))
    return questions


def challenge_setup(
    variant: str, used: list[list[int]], rng: Random, lesson: Setup | None = None
) -> Setup:
    """A position from the upper rungs, as likely to lose as to win, and not among `used`."""
    for _ in range(50):
        graded = _pick(variant, lesson, rng.randint(RUNGS - 2, RUNGS), rng.random() < 0.5, rng)
        if list(graded.position) not in used:
            break
    return Setup(graded.rules, graded.state)


def judge_answer(question: Question, fields: Fields) -> Verdict:
    if question.kind == PuzzleKind.MOVE:
        return judge_move(question, question.setup.rules.read_move(fields, question.setup.start))
    if not (order := parse_choice(fields.get("order"), "order", ("first", "second"), "")):
        raise invalid("order", message("Choose first or second."), "missing")
    return judge_order(question, go_first=order == "first")


def judge_move(question: Question, move: Move) -> Verdict:
    rules, state = question.setup.rules, question.setup.start
    rules.check(state, move)
    solver, left = solver_for(rules, state), rules.apply(state, move)
    refutation = next(solver.winning_moves(left), None)
    return Verdict(solver.loses(left), left, str(move), move, refutation)


def judge_order(question: Question, go_first: bool) -> Verdict:
    state, given = question.setup.start, "first" if go_first else "second"
    solver = solver_for(question.setup.rules, state)
    opening = next(solver.winning_moves(state), None)
    if go_first and not opening:
        return Verdict(False, state, given, replies=replies(solver, state))
    return Verdict(go_first == bool(opening), state, given, None, None if go_first else opening)
