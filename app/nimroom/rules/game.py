"""A game as an immutable value: a setup and its moves. Everything else is derived."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from nimroom.rules.errors import IllegalMove
from nimroom.rules.notation import Move, Position
from nimroom.rules.setup import Setup
from nimroom.rules.variant import Variant


def other(player: int) -> int:
    return 3 - player


@dataclass(frozen=True)
class Outcome:
    winner: int
    reason: Literal["last-counter", "no-move", "dignity"]


@dataclass(frozen=True)
class Game:
    setup: Setup
    first: int
    moves: tuple[Move, ...]
    positions: tuple[Position, ...] = field(repr=False)  # the start, then one after each move

    @classmethod
    def begin(cls, setup: Setup, first: int = 1) -> "Game":
        return cls(setup, first, (), (setup.start,))

    @property
    def rules(self) -> Variant:
        return self.setup.rules

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def mover(self, index: int) -> int:
        """Who makes the move with this index."""
        return other(self.first) if index % 2 else self.first

    @property
    def turn(self) -> int | None:
        return None if self.outcome else self.mover(len(self.moves))

    @cached_property
    def outcome(self) -> Outcome | None:
        waiting = self.mover(len(self.moves))
        if self.setup.spares(self.position):
            return Outcome(other(waiting), "dignity")
        if self.rules.has_move(self.position):
            return None
        winner = other(waiting) if self.rules.stuck_player_loses else waiting
        return Outcome(winner, "no-move" if any(self.position) else "last-counter")

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    def legal_moves(self) -> list[str]:
        return [str(move) for move in self.rules.moves(self.position)] if self.turn else []

    def play(self, move: Move | str) -> "Game":
        """The game after a move. Raises BadInput or IllegalMove, which say why."""
        return self.play_all([move])

    def play_all(self, moves: Iterable[Move | str]) -> "Game":
        rules, played, positions = self.rules, list(self.moves), list(self.positions)
        for given in moves:
            position = positions[-1]
            if self.setup.is_over(position):
                raise game_over()
            move = rules.parse_move(given, position) if isinstance(given, str) else given
            rules.check(position, move)
            played.append(move)
            positions.append(rules.apply(position, move))
        return Game(self.setup, self.first, tuple(played), tuple(positions))

    def rewound(self, length: int) -> "Game":
        """The game as it stood after `length` moves."""
        return Game(self.setup, self.first, self.moves[:length], self.positions[: length + 1])


def game_over() -> IllegalMove:
    return IllegalMove("This game is over, so you can't make another move.", "game-over", "move")
