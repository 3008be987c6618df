"""Why a position wins or loses, as data. `templates/why/` has a file for each kind of reason."""

from dataclasses import dataclass
from importlib import import_module
from typing import ClassVar

from nimroom.rules.catalogue import ENTRIES
from nimroom.rules.message import Message
from nimroom.rules.variant import Move, Rules, State
from nimroom.strategy.optimal import solver_for


@dataclass(frozen=True, kw_only=True)
class Reason:
    kind: ClassVar[str]  # names its template
    preface: Message | None = None  # what this game adds ahead of the argument


@dataclass(frozen=True)
class Explanation:
    rules: Rules
    state: State
    move: Move | None  # None when every move loses
    target: State  # the losing state in question: after the move, or else this one
    reason: Reason


def explain(rules: Rules, state: State) -> Explanation:
    """For a state in which there is a move to make."""
    solver = solver_for(rules, state)
    # The first is a move on one pile wherever there is one, as Nim's argument needs.
    move = next(solver.winning_moves(state), None)
    target = state if move is None else rules.apply(state, move)
    module = import_module(f"nimroom.learning.explanations.{ENTRIES[rules.key].explanation}")
    return Explanation(rules, state, move, target, module.reason(solver, state, target))
