from dataclasses import dataclass
from typing import ClassVar

from nimroom.rules.piles import LARGEST_TABLED_PILE, Group, PileGame
from nimroom.rules.variant import Fields


@dataclass(frozen=True)
class Wythoff(PileGame):
    key = "wythoff"
    name = "Wythoff's game"
    defaults: ClassVar[Fields] = {"piles": "7,10", "last": "wins"}
    practice = ({"piles": "16,20", "last": "wins"}, {"piles": "8,10", "last": "loses"})
    pile_counts = range(2, max(LARGEST_TABLED_PILE) + 1)

    def groups(self, pile_count: int) -> list[Group]:
        return [*super().groups(pile_count), tuple(range(pile_count))]

    def sentence(self) -> str:
        return "Take any number from one pile, or the same number from every pile."

    def group_refusal(self) -> str:
        return "You can take from one pile or from all of them, but not from just some."


VARIANT = Wythoff
