"""What the teacher asks for when starting a round."""

from dataclasses import dataclass

from nimroom.rules.setup import Setup, parse_setup
from nimroom.rules.text import parse_choice, parse_switch
from nimroom.rules.variant import Fields
from nimroom.strategy.computer import parse_level

PAIRINGS = ("random", "swiss", "round-robin", "computer")
FORMATS = ("single", "match", "choose")


@dataclass(frozen=True)
class RoundPlan:
    setup: Setup
    pairing: str
    format: str
    level: str
    random_start: bool

    def fields(self) -> dict[str, str]:
        return self.setup.fields() | {
            "pairing": self.pairing,
            "format": self.format,
            "level": self.level,
            "random": "on" if self.random_start else "off",
        }


def parse_round(fields: Fields) -> RoundPlan:
    return RoundPlan(
        parse_setup(fields),
        parse_choice(fields.get("pairing"), "pairing", PAIRINGS, "random"),
        parse_choice(fields.get("format"), "format", FORMATS, "single"),
        parse_level(fields.get("level"), default="easy"),
        parse_switch(fields.get("random"), "random"),
    )
