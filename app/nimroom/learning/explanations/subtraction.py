"""Subtraction: the losing numbers repeat, sooner or later."""

from nimroom.learning.explanation import Reason
from nimroom.learning.explanations import values
from nimroom.learning.explanations.number_line import NumberLine, marked_numbers
from nimroom.rules.message import message
from nimroom.rules.notation import Position
from nimroom.strategy.solver import AnySolver
from nimroom.strategy.solvers.subtraction import SubtractionSolver, quick_pattern


def reason(solver: AnySolver, state: Position, target: Position) -> Reason:
    if not isinstance(solver, SubtractionSolver):
        return values.reason(solver, state, target)
    found = quick_pattern(solver.rules)
    if not found.period:
        pattern = message(
            "With these amounts no repeat shows up anywhere near here, "
            "so each number has to be worked out from those below it."
        )
    elif found.run_in:
        pattern = message("The pattern repeats every %(period)s, from %(start)s onward.")
    else:
        pattern = message("The pattern repeats every %(period)s.")
    return NumberLine(
        *marked_numbers(solver, state[0], target[0]),
        found.period,
        found.run_in,
        pattern.fill(period=found.period or 0, start=found.run_in),
    )
