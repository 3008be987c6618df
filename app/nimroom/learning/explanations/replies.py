"""The explanation that suits any game: the answer to each try from the losing position."""

from dataclasses import dataclass
from itertools import islice

from nimroom.learning.explanation import Reason
from nimroom.rules.message import Message, message
from nimroom.rules.variant import Move, State
from nimroom.strategy.solver import AnySolver

MOST_TRIES = 40
_NO_RULE = message(
    "No simple rule is known for positions like this, so the computer checked every way to play."
)


@dataclass(frozen=True)
class Reply:
    attempt: Move
    answer: Move | None  # None when the try itself ends the game
    left: State


@dataclass(frozen=True)
class Replies(Reason):
    kind = "replies"
    replies: list[Reply]
    total: int
    method: Message = _NO_RULE


def replies(solver: AnySolver, state: State) -> Replies:
    rules, found = solver.rules, []
    for attempt in islice(rules.moves(state), MOST_TRIES):
        after = rules.apply(state, attempt)
        answer = next(solver.winning_moves(after), None)
        found.append(Reply(attempt, answer, rules.apply(after, answer) if answer else after))
    return Replies(found, rules.count_moves(state))


def reason(solver: AnySolver, state: State, target: State) -> Replies:
    return replies(solver, target)
