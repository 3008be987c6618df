"""A lesson plan, as data. `learning/plans/` has the plans."""

from dataclasses import dataclass

from nimroom.learning.help_level import HelpLevel
from nimroom.rules.message import Message
from nimroom.rules.text import Fields


@dataclass(frozen=True)
class ShowCode:
    """The projector shows how to join."""


@dataclass(frozen=True)
class PlayRound:
    fields: Fields  # as the dashboard's form would send them


@dataclass(frozen=True)
class MarkMap:
    """Everyone goes to one map, and the projector pools their marks."""

    fields: Fields


@dataclass(frozen=True)
class Ask:
    question: Message


@dataclass(frozen=True)
class CheckUp:
    fields: Fields


@dataclass(frozen=True)
class Puzzles:
    fields: Fields


@dataclass(frozen=True)
class Talk:
    """Pupils' screens are paused."""


Activity = ShowCode | PlayRound | MarkMap | Ask | CheckUp | Puzzles | Talk


@dataclass(frozen=True)
class Discuss:
    """A position for the big screen, with its answer folded away."""

    label: Message
    fields: Fields


@dataclass(frozen=True)
class Whiteboard:
    """A game for the big screen."""

    label: Message
    fields: Fields


@dataclass(frozen=True)
class BlankMap:
    """A map for the teacher to mark on the big screen."""

    label: Message
    fields: Fields


@dataclass(frozen=True)
class Worksheet:
    label: Message
    fields: Fields


@dataclass(frozen=True)
class Help:
    """Raises the help level, part of the way through a step."""

    label: Message
    level: HelpLevel


@dataclass(frozen=True)
class Mistakes:
    """The class's common mistakes."""


@dataclass(frozen=True)
class Reports:
    """Every pupil's report."""


Extra = Discuss | Whiteboard | BlankMap | Worksheet | Help | Mistakes | Reports


@dataclass(frozen=True)
class Step:
    minutes: int
    title: Message
    text: Message
    activity: Activity | None  # what starting the step does. None only starts its timer
    extras: tuple[Extra, ...] = ()
    help_level: HelpLevel = HelpLevel.NOTHING


@dataclass(frozen=True)
class Plan:
    key: str  # in its address, and stored with a class that is following it
    label: Message  # whom it is for
    title: Message
    aim: Message
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class PlanPlace:
    """How far a class has got through a plan. It is stored."""

    plan: str = ""
    step: int = 0  # from 1
    started_at: int = 0
    starts: int = 0  # rises with every step that is started, so that a second press is known
    round: int = 0  # the class's round, once the step had started
