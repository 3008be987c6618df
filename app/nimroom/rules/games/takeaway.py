from dataclasses import dataclass
from typing import Self

from nimroom.rules.families.piles.rules import PileGame
from nimroom.rules.fields import LAST, PILES, SetupField
from nimroom.rules.message import Message, message, plural
from nimroom.rules.notation import Position
from nimroom.rules.numbers import parse_number
from nimroom.rules.text import Fields

_MAX = SetupField(
    "max", message("Most to take"), "Take-away: the most that one move takes.", order=40
)


@dataclass(frozen=True)
class TakeAway(PileGame):
    key = "takeaway"
    name = message("Take-away")
    defaults = {PILES: "21", _MAX: "3", LAST: "wins"}
    practice = tuple(
        {"piles": "36", "max": most, "last": last} for most in "345" for last in ("wins", "loses")
    )
    pile_counts = range(1, 2)

    most: int

    @classmethod
    def from_fields(cls, last_wins: bool, fields: Fields) -> Self:
        return cls(last_wins, parse_number(fields["max"], "max", least=1))

    def fields(self, state: Position) -> dict[str, str]:
        return super().fields(state) | {"max": str(self.most)}

    @property
    def amounts(self) -> range:
        return range(1, self.most + 1)

    def sentence(self) -> Message:
        if self.most == 1:
            return message("Take 1 counter.")
        return plural(
            "Take from 1 to %(count)s counter.", "Take from 1 to %(count)s counters.", self.most
        )

    def amount_refusal(self, count: int) -> Message:
        return plural(
            "You can take at most %(count)s counter a turn, not %(wanted)s.",
            "You can take at most %(count)s counters a turn, not %(wanted)s.",
            self.most,
            wanted=count,
        )


VARIANT = TakeAway
