"""Questions for a printed worksheet."""

from random import Random

from nimroom.learning.positions import position_key, sample_positions
from nimroom.learning.puzzles import PuzzleKind, Question
from nimroom.rules.setup import Setup

QUESTIONS = 9
_LOSING_QUESTIONS = 3


def make_questions(setup: Setup, rng: Random) -> list[Question]:
    """The start, and positions from games like it, smallest first."""
    rules, start = setup.rules, position_key(setup.rules, setup.start)
    # Twice as many as it needs, so that each version of a small game can differ.
    pool = sample_positions(setup, 2 * QUESTIONS, rng)
    pool = [
        each for each in rng.sample(pool, len(pool)) if position_key(rules, each.state) != start
    ]
    losing = [each.state for each in pool if not each.winning][:_LOSING_QUESTIONS]
    winning = [each.state for each in pool if each.winning]
    chosen = sorted([setup.start, *losing, *winning][:QUESTIONS], key=rules.size)
    return [Question(PuzzleKind.ORDER, Setup(rules, state, dignity=False)) for state in chosen]
