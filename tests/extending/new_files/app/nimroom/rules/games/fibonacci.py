"""Rules with a memory, in an existing family."""

from dataclasses import dataclass
from typing import NamedTuple

from nimroom.rules.families.piles.rules import PileRules
from nimroom.rules.fields import LAST, PILES, SetupField
from nimroom.rules.message import message
from nimroom.rules.numbers import parse_number

_MOST = SetupField("max", message("Most for the next move"), "Fibonacci Nim: the same.", order=40)


class Pile(NamedTuple):
    size: int
    most: int | None  # None before the first move


@dataclass(frozen=True)
class Fibonacci(PileRules):
    key = "fibonacci"
    name = message("Fibonacci Nim")
    defaults = {PILES: "20", _MOST: "", LAST: "wins"}
    pile_counts = range(1, 2)

    @classmethod
    def read(cls, fields):
        last_wins, [size] = cls.read_piles(fields)
        most = parse_number(fields["max"], "max", 1) if fields["max"] else None
        return cls(last_wins), Pile(size, most)

    def fields(self, state):
        return super().fields(state) | {"max": str(state.most or "")}

    def position(self, state):
        return (state.size,)

    def with_position(self, state, position):
        return state._replace(size=sum(position))

    def allowed_amounts(self, state):
        return range(1, (state.most or state.size - 1) + 1)

    def apply(self, state, move):
        return Pile(state.size - move.count, 2 * move.count)

    def sentence(self):
        return message("Take at most twice what was just taken.")


VARIANT = Fibonacci
