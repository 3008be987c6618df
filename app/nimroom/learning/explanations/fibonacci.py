"""Fibonacci Nim: write the pile as a sum of Fibonacci numbers, and take the smallest."""

from dataclasses import replace

from nimroom.learning.explanations.replies import Replies, replies
from nimroom.rules.games.fibonacci import Pile
from nimroom.rules.message import Message, Notation, message
from nimroom.strategy.solver import AnySolver


def fibonacci_parts(number: int) -> list[int]:
    """The largest that fits each time, so that no two are neighbours."""
    series, parts = [1, 2], []
    while series[-1] < number:
        series.append(series[-2] + series[-1])
    for each in reversed(series):
        if each <= number:
            parts.append(each)
            number -= each
    return parts


def _written(number: int) -> Notation:
    return Notation(" + ".join(map(str, fibonacci_parts(number))))


def _method(state: Pile, last_wins: bool) -> Message:
    if last_wins:
        return message(
            "Split the pile into Fibonacci numbers (1, 2, 3, 5, 8, 13…), always using the largest "
            "that fits: %(size)s is %(parts)s. Whoever may take the smallest part wins, because "
            "the next part is more than twice as large, and so out of the other player's reach.",
            size=state.size,
            parts=_written(state.size),
        )
    return message(
        "Set the losing counter aside, and play to take the last of the rest. Split those into "
        "Fibonacci numbers (1, 2, 3, 5, 8, 13…), always using the largest that fits. Whoever may "
        "take the smallest part wins."
    )


def reason(solver: AnySolver, state: Pile, target: Pile) -> Replies:
    return replace(replies(solver, target), method=_method(state, solver.rules.last_wins))
