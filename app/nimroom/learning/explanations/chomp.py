"""Chomp: the two shapes that have a known rule, and strategy stealing on a whole bar."""

from dataclasses import dataclass, replace

from nimroom.learning.explanation import Reason
from nimroom.learning.explanations.replies import replies
from nimroom.rules.families.bar.rules import bounds
from nimroom.rules.message import message
from nimroom.rules.notation import Position
from nimroom.strategy.solver import AnySolver

_STRATEGY_STEALING = message(
    "On a whole bar, you always have a win if it is your turn. Imagine nibbling just the "
    "bottom-right square. If that wins, good. If it doesn't, your opponent has a winning answer, "
    "but their bite would have covered that corner anyway, so you could have made it yourself! "
    "That proves there is a winning bite, without saying which."
)


@dataclass(frozen=True)
class Mirror(Reason):
    """An L with equal arms."""

    kind = "mirror"
    only_poison: bool


@dataclass(frozen=True)
class Staircase(Reason):
    """Two rows, of which the top one is a square longer."""

    kind = "staircase"
    upright: bool  # two columns, not two rows


def reason(solver: AnySolver, state: Position, target: Position) -> Reason:
    rows, cols = bounds(target)
    found: Reason
    if rows == cols and sum(target) == rows + cols - 1:
        found = Mirror(only_poison=rows == 1)
    elif rows == 2 or cols == 2:
        found = Staircase(upright=rows != 2)
    else:
        found = replies(solver, target)
    rows, cols = bounds(state)
    return replace(found, preface=_STRATEGY_STEALING) if sum(state) == rows * cols > 1 else found
