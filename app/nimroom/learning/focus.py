"""What the teacher has turned a class to since its last round began. It is stored."""

from dataclasses import dataclass, field
from enum import StrEnum


class Destination(StrEnum):
    MAP = "map"
    VALUES = "values"
    PUZZLE = "puzzle"
    ASSIGNMENT = "assignment"
    QUESTION = "question"
    CLOSING = "closing"  # the end of a plan. It is projected, and nobody is sent there


@dataclass(frozen=True)
class Sent:
    """Where pupils have been sent. A map or puzzle is under the class's rules."""

    to: Destination
    at: int
    target: str = ""  # an assignment's id
    only: tuple[str, ...] = ()  # pupils' ids, unless it is for everyone
    rung: int = 1  # of a puzzle
    number: int = 1


@dataclass(frozen=True)
class Projected:
    """What the projector shows in place of the round."""

    what: Destination
    at: int
    pooled: bool = False  # the map is drawn with the class's marks, and not just announced


@dataclass(frozen=True)
class Focus:
    round: int = 0  # the next round ends it
    rules: dict[str, str] = field(default_factory=dict)  # setup fields
    sent: Sent | None = None
    projected: Projected | None = None
    sends: int = 0  # counts them, so that each takes a pupil there once
    groups: tuple[Sent, ...] = ()  # chosen pupils, sent elsewhere since. The latest is last
