"""Nim: piles split into powers of two, which pair off exactly in a losing position."""

from collections.abc import Sequence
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


def groups(piles: Sequence[int], largest: int) -> tuple[list[int], list[int]]:
    """The sizes of group that a pile of `largest` needs, and those that don't pair off."""
    sizes = [1 << power for power in reversed(range(largest.bit_length()))]
    return sizes, [size for size in sizes if sum(bool(pile & size) for pile in piles) % 2]


def reason(solver: AnySolver, state: Position, target: Position) -> Pairs:
    sizes, unpaired = groups(state, max(state))
    endgame = not solver.rules.last_wins and sum(pile > 1 for pile in state) <= 1
    return Pairs(sizes, unpaired, endgame)
