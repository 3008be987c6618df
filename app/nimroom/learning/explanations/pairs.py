"""Nim: piles split into powers of two, which pair off exactly in a losing position."""

from dataclasses import dataclass

from nimroom.learning.explanation import Reason
from nimroom.rules.notation import Position
from nimroom.strategy.solver import AnySolver


@dataclass(frozen=True)
class Pairs(Reason):
    kind = "pairs"
    sizes: list[int]
    unpaired: list[int]
    endgame: bool  # the last counter loses and at most one pile is above 1


def reason(solver: AnySolver, state: Position, target: Position) -> Pairs:
    sizes = [1 << power for power in reversed(range(max(state).bit_length()))]
    unpaired = [size for size in sizes if sum(bool(pile & size) for pile in state) % 2]
    endgame = not solver.rules.last_wins and sum(pile > 1 for pile in state) <= 1
    return Pairs(sizes, unpaired, endgame)
