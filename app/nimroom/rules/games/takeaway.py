from dataclasses import dataclass
from typing import ClassVar, Self

from nimroom.rules.notation import Position
from nimroom.rules.piles import PileGame
from nimroom.rules.text import counted, parse_number
from nimroom.rules.variant import Fields


@dataclass(frozen=True)
class TakeAway(PileGame):
    key = "takeaway"
    name = "Take-away"
    defaults: ClassVar[Fields] = {"piles": "21", "max": "3", "last": "wins"}
    practice = tuple(
        {"piles": "36", "max": most, "last": last} for most in "345" for last in ("wins", "loses")
    )
    pile_counts = range(1, 2)

    most: int

    @classmethod
    def from_fields(cls, last_wins: bool, fields: Fields) -> Self:
        return cls(last_wins, parse_number(fields["max"], "max", least=1))

    def fields(self, position: Position) -> dict[str, str]:
        return super().fields(position) | {"max": str(self.most)}

    @property
    def amounts(self) -> range:
        return range(1, self.most + 1)

    def sentence(self) -> str:
        return "Take 1 counter." if self.most == 1 else f"Take from 1 to {self.most:,} counters."

    def amount_refusal(self, count: int) -> str:
        return f"You can take at most {counted(self.most, 'counter')} a turn, not {count:,}."


VARIANT = TakeAway
