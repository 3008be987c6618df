"""Questions for a printed worksheet, with their answers."""

from dataclasses import dataclass
from random import Random

from nimroom.rules.notation import Move, Position
from nimroom.rules.setup import Setup
from nimroom.strategy.optimal import solver_for

QUESTIONS = 9
_LOSING_QUESTIONS = 3
_WALKS = 30
_LONGEST_WALK = 12


@dataclass(frozen=True)
class Question:
    position: Position
    winning_moves: list[Move]


def make_questions(setup: Setup, rng: Random) -> list[Question]:
    """Positions that games from this setup pass through, smallest first, ending with the start."""
    rules, solver = setup.rules, solver_for(setup.rules, setup.start)
    met: dict[Position, Position] = {}  # the same piles in another order are the same question
    for walk in range(_WALKS):
        position = setup.start
        for _ in range(_LONGEST_WALK):
            # Guesses alone would hardly ever land on a losing position.
            move = next(solver.winning_moves(position), None) if walk % 6 == 0 else None
            position = rules.apply(position, move or rules.random_move(position, rng))
            if sum(position) < 3 or not rules.has_move(position):
                break
            met[tuple(sorted(position))] = position
    pool = rng.sample(list(met.values()), len(met))
    losing = [position for position in pool if solver.loses(position)][:_LOSING_QUESTIONS]
    winning = [position for position in pool if not solver.loses(position)]
    chosen = [*sorted([*losing, *winning][: QUESTIONS - 1], key=sum), setup.start]
    return [Question(position, list(solver.winning_moves(position))) for position in chosen]
