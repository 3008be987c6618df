from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import ClassVar

from nimroom.rules.piles import LARGEST_TABLED_PILE, Group, PileGame
from nimroom.rules.variant import Fields


@cache
def _subsets(pile_count: int) -> list[Group]:
    piles = range(pile_count)
    return [group for size in piles for group in combinations(piles, size + 1)]


@dataclass(frozen=True)
class EqualShares(PileGame):
    key = "equal"
    name = "Equal shares"
    defaults: ClassVar[Fields] = {"piles": "3,4,6", "last": "wins"}
    practice = ({"piles": "5,6,8", "last": "wins"}, {"piles": "3,4,6", "last": "loses"})
    pile_counts = range(2, max(LARGEST_TABLED_PILE) + 1)

    def groups(self, pile_count: int) -> list[Group]:
        return _subsets(pile_count)

    def sentence(self) -> str:
        return "Choose one or more piles and take the same number from each."


VARIANT = EqualShares
