"""One pile: the losing numbers, marked on a line."""

from dataclasses import dataclass

from nimroom.learning.explanation import Reason
from nimroom.rules.message import Message
from nimroom.strategy.solver import AnySolver

LINE_LENGTH = 40


@dataclass(frozen=True)
class NumberLine(Reason):
    kind = "line"
    numbers: range
    losing: list[int]
    period: int | None
    run_in: int
    pattern: Message


def marked_numbers(solver: AnySolver, size: int, target: int) -> tuple[range, list[int]]:
    """The stretch of the line to show, and the losing numbers on it."""
    # Centred on the number to leave when the jump is too long to show whole.
    end = min(size, target + LINE_LENGTH // 2) + 1
    numbers = range(max(0, end - LINE_LENGTH), end)
    return numbers, [number for number in numbers if solver.loses((number,))]
