"""The address that other devices can reach this site at."""

from dataclasses import dataclass
from enum import StrEnum


class AddressProblem(StrEnum):
    LOOPBACK = "loopback"
    CONTAINER = "container"
    NO_NETWORK = "no-network"


@dataclass(frozen=True)
class Address:
    url: str
    problem: AddressProblem | None = None  # why the url can't be right
    is_guess: bool = False  # so the teacher may type another
    others: tuple[str, ...] = ()  # this computer's other addresses, likelier ones first
