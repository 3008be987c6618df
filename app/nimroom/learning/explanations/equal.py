"""Equal shares: on two piles it is Wythoff's game, and on more no rule is known."""

from dataclasses import replace

from nimroom.learning.explanation import Reason
from nimroom.learning.explanations.replies import replies
from nimroom.learning.explanations.wythoff import queen
from nimroom.rules.message import message
from nimroom.rules.notation import Position
from nimroom.strategy.solver import AnySolver
from nimroom.strategy.solvers.wythoff import TwoPileSolver


def reason(solver: AnySolver, state: Position, target: Position) -> Reason:
    if isinstance(solver, TwoPileSolver):
        return queen(solver, state)
    found = replies(solver, target)
    if len(target) - target.count(0) > 2:
        return found
    method = message(
        "With no more than two piles left, this is Wythoff's game, and has its losing pairs."
    )
    return replace(found, method=method)
