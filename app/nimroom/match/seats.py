"""Who can sit in a seat. Any of them can have either seat."""

from dataclasses import dataclass
from enum import StrEnum

from nimroom.rules.message import Message, Name, message
from nimroom.rules.seat import Seat


@dataclass(frozen=True, slots=True)
class Person:
    name: str


class Unnamed(StrEnum):
    """A person with no name to show. The value is how it is stored, and is never shown."""

    PLAYER_1 = "Player 1"
    PLAYER_2 = "Player 2"
    CHALLENGER = "Challenger"
    FORMER_PUPIL = "A former pupil"


@dataclass(frozen=True, slots=True)
class Computer:
    pass


@dataclass(frozen=True, slots=True)
class Team:
    name: str


@dataclass(frozen=True, slots=True)
class WholeClass:
    pass


Player = Person | Unnamed | Computer | Team | WholeClass
COMPUTER = Computer()

_NAMES: dict[Player, Message] = {
    Unnamed.PLAYER_1: message("Player 1"),
    Unnamed.PLAYER_2: message("Player 2"),
    Unnamed.CHALLENGER: message("Challenger"),
    Unnamed.FORMER_PUPIL: message("A former pupil"),
    COMPUTER: message("Computer"),
    WholeClass(): message("The class"),
}
# No pupil may take one of these.
RESERVED_NAMES = tuple(str(_NAMES[player]) for player in (COMPUTER, *Unnamed))


def name_of(player: Player) -> Name:
    return Name(player.name if isinstance(player, Person | Team) else _NAMES[player])


def person_at(seat: Seat, name: str) -> Player:
    """Someone who gave no name is called after their seat."""
    if name:
        return Person(name)
    return Unnamed.PLAYER_1 if seat == 1 else Unnamed.PLAYER_2
