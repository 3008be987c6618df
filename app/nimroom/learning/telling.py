"""How much of the solver's knowledge someone is given."""

from enum import IntEnum

from nimroom.rules.text import parse_choice


class Telling(IntEnum):
    NOTHING = 0
    WINNER = 1
    MOVES = 2
    WHY = 3


def parse_telling(text: str | None) -> Telling:
    words = [step.name.lower() for step in Telling]
    return Telling[parse_choice(text, "telling", words, "nothing").upper()]
