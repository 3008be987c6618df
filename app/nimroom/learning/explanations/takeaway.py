"""Take-away: the two players' moves can always be made to add up to `max` + 1."""

from dataclasses import replace

from nimroom.learning.explanation import Reason
from nimroom.learning.explanations import values
from nimroom.learning.explanations.number_line import NumberLine, marked_numbers
from nimroom.learning.explanations.replies import replies
from nimroom.rules.games.takeaway import TakeAway
from nimroom.rules.message import message
from nimroom.rules.notation import Position
from nimroom.strategy.solver import AnySolver

_WITH_A_MEMORY = message(
    "Without repeats, a number can win or lose depending on the move that reached it. So work up "
    "from the end, keeping track of which move is ruled out."
)


def reason(solver: AnySolver, state: Position, target: Position) -> Reason:
    if not isinstance(solver.rules, TakeAway):
        return replace(replies(solver, target), method=_WITH_A_MEMORY)
    if len(state) > 1:
        return values.reason(solver, state, target)
    period = solver.rules.most + 1
    pattern = message(
        "The losing numbers come every %(period)s. Whatever one player takes, "
        "the other can take enough to make %(period)s between them.",
        period=period,
    )
    return NumberLine(*marked_numbers(solver, state[0], target[0]), period, 0, pattern)
