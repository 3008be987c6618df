"""A game's starting point, read from the same fields by the site, the terminal and the API."""

from dataclasses import dataclass, replace
from random import Random

from nimroom.rules.catalogue import parse_variant
from nimroom.rules.errors import BadInput
from nimroom.rules.notation import Position
from nimroom.rules.text import fold, parse_choice, parse_switch
from nimroom.rules.variant import Fields, Purpose, Variant

SETUP_FIELDS = ("game", "piles", "max", "amounts", "rows", "cols", "last", "dignity")


@dataclass(frozen=True)
class Setup:
    rules: Variant
    start: Position
    dignity: bool = True

    def fields(self) -> dict[str, str]:
        """The inverse of `parse_setup`."""
        dignity = "on" if self.dignity else "off"
        return {"game": self.rules.key, **self.rules.fields(self.start), "dignity": dignity}

    def spares(self, position: Position) -> bool:
        """Whether dignity ends the game here, sparing the loser the last counter."""
        return (
            self.dignity
            and not self.rules.last_wins
            and sum(position) == 1
            and self.rules.has_move(position)
        )

    def is_over(self, position: Position) -> bool:
        return not self.rules.has_move(position) or self.spares(position)

    def shuffled(self, rng: Random) -> "Setup":
        """The same rules on a random start of about the same size."""
        for _ in range(50):
            start = self.rules.random_start(self.start, rng)
            if not self.is_over(start):
                return replace(self, start=start)
        return self


def parse_position(fields: Fields, purpose: Purpose) -> tuple[Variant, Position]:
    """Rules and a position, which may be one where the game is already over."""
    variant = parse_variant(fields.get("game"))
    filled = {
        name: fold(fields.get(name) or "", name) or default
        for name, default in variant.defaults.items()
    }
    rules, position = variant.read(filled)
    rules.check_limits(position, purpose)
    return rules, position


def parse_setup(fields: Fields) -> Setup:
    rules, start = parse_position(fields, Purpose.PLAY)
    setup = Setup(rules, start, parse_switch(fields.get("dignity"), "dignity", default=True))
    if not rules.has_move(start):
        why = f"the rule is “{rules.sentence()}”" if any(start) else "there is nothing to take."
        raise BadInput(f"Piles: the first player would have no move: {why}", "no-move", "piles")
    if setup.spares(start):
        message = (
            f"Piles: with one {rules.unit}, dignity would end the game before it began. "
            "Add more, or switch dignity off."
        )
        raise BadInput(message, "no-move", "piles")
    return setup


def parse_first(text: str | None) -> int:
    return int(parse_choice(text, "first", ("1", "2"), "1"))
