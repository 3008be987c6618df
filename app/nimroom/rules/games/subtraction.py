from dataclasses import dataclass
from typing import ClassVar, Self

from nimroom.rules.notation import Position, format_position
from nimroom.rules.piles import LARGEST_PLAYABLE_PILE, PileGame
from nimroom.rules.text import listed, parse_numbers
from nimroom.rules.variant import Fields

FAMILIES = {
    "(k, k+1)": ("1,2", "2,3", "3,4", "4,5"),
    "(1, k)": ("1,3", "1,4", "1,5", "1,6"),
    "(k, q)": ("2,5", "3,7", "3,8", "4,9"),
}


@dataclass(frozen=True)
class Subtraction(PileGame):
    key = "subtraction"
    name = "Subtraction"
    defaults: ClassVar[Fields] = {"piles": "24", "amounts": "3,7", "last": "wins"}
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

    def fields(self, position: Position) -> dict[str, str]:
        return super().fields(position) | {"amounts": format_position(self.allowed)}

    @property
    def amounts(self) -> tuple[int, ...]:
        return self.allowed

    def sentence(self) -> str:
        noun = "counter" if self.allowed == (1,) else "counters"
        return f"Take exactly {listed(self.allowed, 'or')} {noun}."

    def ending(self) -> str:
        if self.allowed[0] == 1:
            return super().ending()
        return f"Whoever makes the last move {'wins' if self.last_wins else 'loses'}."


VARIANT = Subtraction
