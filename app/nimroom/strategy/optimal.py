"""The optimal-strategy function."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Literal

from nimroom.rules.notation import Move, Position
from nimroom.rules.variant import Variant
from nimroom.strategy.cache import Watch, unwatched
from nimroom.strategy.solver import Solver


@dataclass(frozen=True)
class Analysis:
    """The truth of a position, for the player to move."""

    position: Position
    outcome: Literal["win", "loss"]
    winning_moves: tuple[str, ...]

    def as_dict(self) -> dict[str, object]:
        return {
            "position": list(self.position),
            "outcome": self.outcome,
            "winning_moves": list(self.winning_moves),
        }


@cache
def _solver_module(key: str) -> ModuleType:
    return import_module(f"nimroom.strategy.solvers.{key}")


def solver_for(rules: Variant, position: Position, watch: Watch = unwatched) -> Solver:
    solver: Solver = _solver_module(rules.key).solver(rules, position, watch)
    return solver


def winning_moves(rules: Variant, position: Position) -> list[Move]:
    return list(solver_for(rules, position).winning_moves(position))


def analyse(rules: Variant, position: Position, watch: Watch = unwatched) -> Analysis:
    solver = solver_for(rules, position, watch)
    if solver.loses(position):
        return Analysis(position, "loss", ())
    return Analysis(position, "win", tuple(map(str, solver.winning_moves(position))))
