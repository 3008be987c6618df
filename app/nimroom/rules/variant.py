"""What every game provides. An instance is one game's rules with their parameters filled in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import ClassVar, Self

from nimroom.rules.notation import Move, Position

Fields = Mapping[str, str]


class Purpose(Enum):
    """Limits depend on what a position is wanted for."""

    PLAY = auto()
    API = auto()
    SOLVE = auto()


@dataclass(frozen=True)
class Variant(ABC):
    key: ClassVar[str]
    name: ClassVar[str]
    defaults: ClassVar[Fields]  # the setup fields that the game uses, as typed text
    practice: ClassVar[tuple[Fields, ...]] = ({},)  # small setups that puzzles are drawn from
    unit: ClassVar[str] = "counter"

    last_wins: bool

    @classmethod
    @abstractmethod
    def read(cls, fields: Fields) -> tuple[Self, Position]:
        """The rules and the position that complete setup fields describe."""

    @abstractmethod
    def fields(self, position: Position) -> dict[str, str]:
        """The inverse of `read`."""

    @abstractmethod
    def check_limits(self, position: Position, purpose: Purpose) -> None:
        """Raise BadInput if the position is too large to be solved exactly."""

    @abstractmethod
    def sentence(self) -> str:
        """What a move is, in one sentence."""

    @abstractmethod
    def parse_move(self, text: str, position: Position) -> Move: ...

    @abstractmethod
    def check(self, position: Position, move: Move) -> None:
        """Raise IllegalMove, with the cause, unless the move is legal."""

    @abstractmethod
    def apply(self, position: Position, move: Move) -> Position:
        """The position after a move that is known to be legal."""

    @abstractmethod
    def moves(self, position: Position) -> Iterator[Move]:
        """Every legal move, in a fixed order."""

    @abstractmethod
    def count_moves(self, position: Position) -> int: ...

    @abstractmethod
    def random_move(self, position: Position, rng: Random) -> Move:
        """Any legal move, each as likely as the others."""

    @abstractmethod
    def random_start(self, like: Position, rng: Random) -> Position:
        """A position of about the same size."""

    def small_moves(self, position: Position) -> Iterator[Move]:
        """A quick list that includes the moves which remove least."""
        return self.moves(position)

    def ending(self) -> str:
        return f"Whoever takes the last counter {'wins' if self.last_wins else 'loses'}."

    def has_move(self, position: Position) -> bool:
        return next(self.moves(position), None) is not None

    @property
    def stuck_player_loses(self) -> bool:
        """The one meaning of `last`: the fate of a player who has no move."""
        return self.last_wins
