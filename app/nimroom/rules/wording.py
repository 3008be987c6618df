"""The sentences that a family of games provides about its own moves and endings."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import ClassVar, Generic, TypeVar

from nimroom.rules.message import Message, Name
from nimroom.rules.notation import Position

M = TypeVar("M")


class Voice(Enum):
    """Each is a whole sentence, because languages build them differently."""

    DO = auto()  # "Take 2 from pile A."
    YOU_DID = auto()  # "You took 2 from pile A."
    DID = auto()  # "%(name)s took 2 from pile A."
    DOES = auto()  # "%(name)s takes 2 from pile A."


class Wording(ABC, Generic[M]):
    position_label: ClassVar[Message]  # of the box in which a pupil sets the position
    only_one_left: ClassVar[Message]  # refuses a setup that dignity would end at once

    @abstractmethod
    def move(self, move: M, position: Position, voice: Voice) -> Message:
        """A move made from `position`. The caller fills in `name`."""

    @abstractmethod
    def nudge(self, move: M, position: Position) -> Message:
        """Points toward a winning move without giving it."""

    @abstractmethod
    def took_last(self, name: Name) -> Message: ...

    @abstractmethod
    def would_take_last(self, name: Name) -> Message:
        """Why dignity has ended the game."""

    @abstractmethod
    def stuck(self, name: Name, opponent: Name, position: Position) -> Message:
        """Why the game has ended with something left."""
