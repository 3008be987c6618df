"""Why a position wins or loses, as data. `templates/why/<kind>.html` puts each into words."""

from dataclasses import dataclass
from itertools import islice
from typing import ClassVar

from nimroom.rules.games.chomp import Chomp, bounds
from nimroom.rules.games.nim import Nim
from nimroom.rules.games.subtraction import Subtraction
from nimroom.rules.games.takeaway import TakeAway
from nimroom.rules.games.wythoff import Wythoff
from nimroom.rules.notation import Move, Position
from nimroom.rules.variant import Variant
from nimroom.strategy.optimal import solver_for
from nimroom.strategy.solver import Solver
from nimroom.strategy.solvers.subtraction import quick_pattern
from nimroom.strategy.solvers.wythoff import TwoPileSolver

MOST_TRIES = 40
LINE_LENGTH = 40


@dataclass(frozen=True)
class Pairs:
    """Piles split into powers of two, which pair off exactly in a losing position."""

    kind: ClassVar[str] = "pairs"
    sizes: list[int]
    unpaired: list[int]
    endgame: bool  # the last counter loses and at most one pile is above 1


@dataclass(frozen=True)
class NumberLine:
    kind: ClassVar[str] = "line"
    numbers: range
    losing: list[int]
    period: int | None
    run_in: int


@dataclass(frozen=True)
class Queen:
    kind: ClassVar[str] = "queen"
    columns: range
    rows: range
    losing: list[Position]


@dataclass(frozen=True)
class Shape:
    """A Chomp shape with a known rule: "mirror" or "staircase"."""

    kind: str
    upright: bool = False  # two columns, not two rows


@dataclass(frozen=True)
class Reply:
    attempt: Move
    answer: Move | None  # None when the try itself ends the game
    left: Position


@dataclass(frozen=True)
class Replies:
    """No simple rule is known: the answer to each try from the losing position."""

    kind: ClassVar[str] = "replies"
    replies: list[Reply]
    total: int


Reason = Pairs | NumberLine | Queen | Shape | Replies


@dataclass(frozen=True)
class Explanation:
    rules: Variant
    position: Position
    move: Move | None  # None when every move loses
    target: Position  # the losing position in question: after the move, or else this one
    reason: Reason

    @property
    def whole_bar(self) -> bool:
        """Where strategy stealing shows that the first player has a win."""
        rows, cols = bounds(self.position)
        return isinstance(self.rules, Chomp) and sum(self.position) == rows * cols > 1


def explain(rules: Variant, position: Position) -> Explanation:
    """For a position in which there is a move to make."""
    solver = solver_for(rules, position)
    moves = list(solver.winning_moves(position))
    as_nim = isinstance(rules, Nim) or (
        isinstance(rules, Wythoff)
        and len(position) > 2
        and (0 in position or (len(position) % 2 == 1 and rules.last_wins))
    )
    # The first is a move on one pile wherever there is one, as Nim's argument needs.
    move = moves[0] if moves else None
    target = rules.apply(position, move) if move else position
    reason: Reason | None = None
    if as_nim:
        reason = _pairs(rules, position)
    elif isinstance(rules, TakeAway | Subtraction):
        reason = _number_line(rules, solver, position[0], target[0])
    elif isinstance(solver, TwoPileSolver):
        reason = _queen(solver, position)
    elif isinstance(rules, Chomp):
        reason = _shape(target)
    return Explanation(rules, position, move, target, reason or replies(solver, target))


def replies(solver: Solver, position: Position) -> Replies:
    rules, found = solver.rules, []
    for attempt in islice(rules.moves(position), MOST_TRIES):
        after = rules.apply(position, attempt)
        answer = next(solver.winning_moves(after), None)
        found.append(Reply(attempt, answer, rules.apply(after, answer) if answer else after))
    return Replies(found, rules.count_moves(position))


def _pairs(rules: Variant, position: Position) -> Pairs:
    sizes = [1 << power for power in reversed(range(max(position).bit_length()))]
    unpaired = [size for size in sizes if sum(bool(pile & size) for pile in position) % 2]
    endgame = not rules.last_wins and sum(pile > 1 for pile in position) <= 1
    return Pairs(sizes, unpaired, endgame)


def _number_line(
    rules: TakeAway | Subtraction, solver: Solver, size: int, target: int
) -> NumberLine:
    # Centred on the number to leave when the jump is too long to show whole.
    end = min(size, target + LINE_LENGTH // 2) + 1
    numbers = range(max(0, end - LINE_LENGTH), end)
    losing = [number for number in numbers if solver.loses((number,))]
    if isinstance(rules, TakeAway):
        return NumberLine(numbers, losing, rules.most + 1, 0)
    pattern = quick_pattern(rules)
    return NumberLine(numbers, losing, pattern.period, pattern.run_in)


def _queen(solver: TwoPileSolver, position: Position) -> Queen:
    columns, rows = range(max(position[0], 5) + 1), range(max(position[1], 5) + 1)
    squares = [(column, solver.partner(column)) for column in columns]
    return Queen(columns, rows, [square for square in squares if square[1] in rows])


def _shape(target: Position) -> Shape | None:
    rows, cols = bounds(target)
    if rows == cols and sum(target) == rows + cols - 1:
        return Shape("mirror")
    if rows == 2 or cols == 2:
        return Shape("staircase", upright=rows != 2)
    return None
