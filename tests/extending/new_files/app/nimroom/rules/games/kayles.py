"""A new family, whose rows split."""

import re
from dataclasses import dataclass

from nimroom.rules.errors import IllegalMove, invalid
from nimroom.rules.fields import LAST, PILES
from nimroom.rules.message import message
from nimroom.rules.notation import LABELS, format_position
from nimroom.rules.numbers import parse_numbers
from nimroom.rules.variant import Variant
from nimroom.rules.wording import Wording


@dataclass(frozen=True)
class Knock:
    row: int
    count: int
    start: int

    def __str__(self):
        return f"{LABELS[self.row]}{self.count}@{self.start + 1}"


class PinWording(Wording):
    position_label = message("Rows")
    only_one_left = message("One pin is too few.")

    def move(self, move, position, voice):
        return message("Pins fall: %(move)s.", move=str(move))

    def nudge(self, move, position):
        return message("Look at row %(row)s.", row=LABELS[move.row])

    def took_last(self, name):
        return message("%(name)s knocked down the last pin.", name=name)

    def would_take_last(self, name):
        return message("%(name)s is left with the last pin.", name=name)

    def stuck(self, name, opponent, position):
        return message("%(name)s has no move.", name=name)


@dataclass(frozen=True)
class Kayles(Variant):
    key = "kayles"
    name = message("Kayles")
    family = "pins"
    wording = PinWording()
    defaults = {PILES: "10", LAST: "wins"}

    @classmethod
    def read(cls, fields):
        return cls(fields["last"] == "wins"), parse_numbers(fields["piles"], "piles")

    def fields(self, state):
        return {"piles": format_position(state), "last": "wins" if self.last_wins else "loses"}

    def position(self, state):
        return state

    def with_position(self, state, position):
        return position

    def check_limits(self, state, purpose):
        if sum(state) > 14:
            raise invalid("piles", message("The limit is 14 pins."), "limit")

    def sentence(self):
        return message("Knock down one pin, or two that stand side by side.")

    def ending(self):
        return message("The last pin wins." if self.last_wins else "The last pin loses.")

    def parse_move(self, text, state):
        if not (parts := re.fullmatch(r"([A-Z])(\d)@(\d+)", text.strip())):
            raise invalid("move", message("Type a move like A2@1."), "malformed")
        return Knock(LABELS.index(parts[1]), int(parts[2]), int(parts[3]) - 1)

    def check(self, state, move):
        if move not in self.moves(state):
            raise IllegalMove(message("Those pins aren't there."))

    def apply(self, state, move):
        parts = filter(None, (move.start, state[move.row] - move.start - move.count))
        return (*state[: move.row], *parts, *state[move.row + 1 :]) or (0,)

    def moves(self, state):
        for row, size in enumerate(state):
            for count in (1, 2):
                yield from (Knock(row, count, start) for start in range(size - count + 1))

    def random_start(self, like, rng):
        return tuple(rng.randint(1, max(size, 1)) for size in like)


VARIANT = Kayles
