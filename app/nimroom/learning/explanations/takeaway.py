"""Take-away: the two players' moves can always be made to add up to `max` + 1."""

from nimroom.learning.explanations.number_line import NumberLine, marked_numbers
from nimroom.rules.message import message
from nimroom.rules.notation import Position
from nimroom.strategy.solvers.takeaway import TakeAwaySolver


def reason(solver: TakeAwaySolver, state: Position, target: Position) -> NumberLine:
    period = solver.rules.most + 1
    pattern = message(
        "The losing numbers come every %(period)s. Whatever one player takes, "
        "the other can take enough to make %(period)s between them.",
        period=period,
    )
    return NumberLine(*marked_numbers(solver, state[0], target[0]), period, 0, pattern)
