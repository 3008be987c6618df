"""What a solver provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from nimroom.rules.notation import Move, Position
from nimroom.rules.variant import Variant


class Solver(ABC):
    """Knows the truth of the position that it was made for, and of every smaller one."""

    def __init__(self, rules: Variant) -> None:
        self.rules = rules

    @abstractmethod
    def loses(self, position: Position) -> bool:
        """Whether the player to move loses against perfect play."""

    def winning_moves(self, position: Position) -> Iterator[Move]:
        """Every winning move, in the order of `rules.moves`. Override where piles are huge."""
        for move in self.rules.moves(position):
            if self.loses(self.rules.apply(position, move)):
                yield move
