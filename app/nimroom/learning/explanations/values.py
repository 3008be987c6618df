"""Separate rows or piles: each is as good as a Nim pile, so Nim's argument decides the game."""

from dataclasses import dataclass

from nimroom.learning.explanation import Reason
from nimroom.learning.explanations.replies import replies
from nimroom.rules.variant import State
from nimroom.strategy.solver import AnySolver


@dataclass(frozen=True)
class Values(Reason):
    kind = "values"
    now: list[int]  # the value of each row
    after: list[int]  # and of each in the losing position


def _of_each(solver: AnySolver, state: State) -> list[int]:
    rules = solver.rules
    sizes = rules.position(state)
    # A row that is alone keeps what the rules remember, such as being a ring.
    rows = [state] if len(sizes) == 1 else [rules.separate_piles((size,)) for size in sizes]
    return [solver.grundy(row) or 0 for row in rows]


def reason(solver: AnySolver, state: State, target: State) -> Reason:
    if not solver.rules.last_wins:
        return replies(solver, target)
    return Values(_of_each(solver, state), _of_each(solver, target))
