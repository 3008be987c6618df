from dataclasses import dataclass
from typing import ClassVar

from nimroom.rules.piles import PileGame
from nimroom.rules.variant import Fields


@dataclass(frozen=True)
class Nim(PileGame):
    key = "nim"
    name = "Nim"
    defaults: ClassVar[Fields] = {"piles": "3,4,5", "last": "loses"}
    practice = ({"piles": "6,7,9", "last": "wins"}, {"piles": "2,3,5,7", "last": "loses"})

    def sentence(self) -> str:
        return "Take as many counters as you like from one pile."


VARIANT = Nim
