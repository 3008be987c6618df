"""Wythoff's game: a queen on a chessboard, or Nim in disguise."""

from dataclasses import dataclass, replace

from nimroom.learning.explanation import Reason
from nimroom.learning.explanations import pairs
from nimroom.learning.explanations.replies import replies
from nimroom.rules.message import message
from nimroom.rules.notation import Position
from nimroom.strategy.solver import AnySolver
from nimroom.strategy.solvers.wythoff import TwoPileSolver

_SMALLEST_BOARD = 5


@dataclass(frozen=True)
class Queen(Reason):
    kind = "queen"
    columns: range
    rows: range
    losing: list[Position]


def queen(solver: TwoPileSolver, position: Position) -> Queen:
    columns, rows = (range(max(size, _SMALLEST_BOARD) + 1) for size in position)
    squares = [(column, solver.partner(column)) for column in columns]
    return Queen(columns, rows, [square for square in squares if square[1] in rows])


def reason(solver: AnySolver, state: Position, target: Position) -> Reason:
    if isinstance(solver, TwoPileSolver):
        return queen(solver, state)
    if 0 in state:
        preface = message(
            "With an empty pile, nobody can take from every pile: this is plain Nim now."
        )
    elif len(state) % 2 == 1 and solver.rules.last_wins:
        preface = message(
            "With an odd number of piles, taking from every pile never rescues anyone: "
            "this game has the same losing positions as Nim."
        )
    else:
        return replies(solver, target)
    as_nim = pairs.reason(solver, state, target)
    return as_nim if as_nim.endgame else replace(as_nim, preface=preface)
