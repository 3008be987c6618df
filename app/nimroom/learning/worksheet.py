"""Questions for a printed worksheet, with their answers."""

from dataclasses import dataclass
from random import Random

from nimroom.rules.notation import Position
from nimroom.rules.setup import Setup
from nimroom.rules.variant import Move, State
from nimroom.strategy.optimal import solver_for

QUESTIONS = 9
_LOSING_QUESTIONS = 3
_WALKS = 30
_LONGEST_WALK = 12


@dataclass(frozen=True)
class Question:
    state: State
    position: Position
    winning_moves: list[Move]


def make_questions(setup: Setup, rng: Random) -> list[Question]:
    """Positions that games from this setup pass through, smallest first, ending with the start."""
    rules, solver = setup.rules, solver_for(setup.rules, setup.start)
    met: dict[Position, State] = {}  # the same piles in another order are the same question
    for walk in range(_WALKS):
        state = setup.start
        for _ in range(_LONGEST_WALK):
            # Guesses alone would hardly ever land on a losing position.
            move = next(solver.winning_moves(state), None) if walk % 6 == 0 else None
            state = rules.apply(state, move or rules.random_move(state, rng))
            if rules.size(state) < 3 or not rules.has_move(state):
                break
            met[tuple(sorted(rules.position(state)))] = state
    pool = rng.sample(list(met.values()), len(met))
    losing = [state for state in pool if solver.loses(state)][:_LOSING_QUESTIONS]
    winning = [state for state in pool if not solver.loses(state)]
    chosen = [*sorted([*losing, *winning][: QUESTIONS - 1], key=rules.size), setup.start]
    return [
        Question(state, rules.position(state), list(solver.winning_moves(state)))
        for state in chosen
    ]
