from dataclasses import dataclass
from typing import Self

from nimroom.rules.families.piles.rules import LARGEST_PLAYABLE_PILE, PileGame
from nimroom.rules.fields import LAST, PILES, SetupField
from nimroom.rules.message import Message, any_of, message, plural
from nimroom.rules.notation import Position, format_position
from nimroom.rules.numbers import parse_numbers
from nimroom.rules.text import Fields

_AMOUNTS = SetupField(
    "amounts",
    message("Amounts to take"),
    "Subtraction: the amounts that a move may take.",
    order=50,
    is_list=True,
    presets={
        message("Next-door numbers"): ("1,2", "2,3", "3,4", "4,5"),
        message("1 and another"): ("1,3", "1,4", "1,5", "1,6"),
        message("Any two"): ("2,5", "3,7", "3,8", "4,9"),
    },
)


@dataclass(frozen=True)
class Subtraction(PileGame):
    key = "subtraction"
    name = message("Subtraction")
    defaults = {PILES: "24", _AMOUNTS: "3,7", LAST: "wins"}
    practice = tuple(
        {"piles": "36", "amounts": amounts, "last": last}
        for amounts in ("1,4", "2,3", "1,3,4", "2,5,7")
        for last in ("wins", "loses")
    )
    pile_counts = range(1, 2)

    allowed: tuple[int, ...]

    @classmethod
    def from_fields(cls, last_wins: bool, fields: Fields) -> Self:
        amounts = parse_numbers(fields["amounts"], "amounts", 1, LARGEST_PLAYABLE_PILE)
        return cls(last_wins, tuple(sorted(set(amounts))))

    def fields(self, state: Position) -> dict[str, str]:
        return super().fields(state) | {"amounts": format_position(self.allowed)}

    @property
    def amounts(self) -> tuple[int, ...]:
        return self.allowed

    def sentence(self) -> Message:
        return plural(
            "Take exactly %(amounts)s counter.",
            "Take exactly %(amounts)s counters.",
            self.allowed[-1],
            amounts=any_of(self.allowed),
        )

    def ending(self) -> Message:
        if self.allowed[0] == 1:
            return super().ending()
        if self.last_wins:
            return message("Whoever makes the last move wins.")
        return message("Whoever makes the last move loses.")


VARIANT = Subtraction
