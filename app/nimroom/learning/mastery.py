"""Has a pupil found the strategy? Their choices are set against what guessing would score."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2s
from math import log
from typing import NamedTuple

from nimroom.rules.notation import Position
from nimroom.rules.variant import Variant
from nimroom.strategy.optimal import solver_for

FEWEST_POSITIONS = 5
REMEMBERED = 24
DECAY = 0.88  # each position weighs this much of the one after it
SLIP = 0.1  # how often someone who knows the strategy still guesses
FOUND_SHARE = 0.85
FOUND_ODDS = 30
CLOSE_ODDS = 3

_WORDS = {
    "too-few": "too few moves",
    "not-yet": "not yet",
    "close": "getting there",
    "found": "has found it",
}


class Attempt(NamedTuple):
    """A free choice in a position that could be won."""

    place: str  # stands for the position with its rules, the same for any order of the piles
    kept: bool
    chance: float  # that a guess would have kept the win


@dataclass(frozen=True)
class Mastery:
    verdict: str  # "too-few", "not-yet", "close" or "found"
    positions: int
    kept: float
    guessing: float

    @property
    def words(self) -> str:
        return _WORDS[self.verdict]


def place_of(rules: Variant, position: Position) -> str:
    fields = rules.fields(tuple(sorted(filter(None, position), reverse=True)))
    return blake2s(" ".join([rules.key, *fields.values()]).encode(), digest_size=8).hexdigest()


def judge(rules: Variant, position: Position, after: Position) -> Attempt | None:
    """None where the choice shows nothing: no move wins, or every move does."""
    solver = solver_for(rules, position)
    if solver.loses(position):
        return None
    chance = len(list(solver.winning_moves(position))) / rules.count_moves(position)
    if chance == 1:
        return None
    return Attempt(place_of(rules, position), solver.loses(after), round(chance, 5))


def remember(recent: Sequence[Attempt], attempt: Attempt) -> list[Attempt]:
    """Newest first. A position counts once, so repeating a learned opening adds nothing."""
    return [attempt, *(old for old in recent if old.place != attempt.place)][:REMEMBERED]


def assess(recent: Sequence[Attempt]) -> Mastery:
    total = kept = guessing = log_odds = 0.0
    for age, attempt in enumerate(recent):
        weight = DECAY**age
        total += weight
        kept += weight * attempt.kept
        guessing += weight * attempt.chance
        # How much likelier this choice is from a pupil who knows than from one who guesses.
        log_odds += weight * log((1 - SLIP) / attempt.chance + SLIP if attempt.kept else SLIP)
    kept, guessing = kept / (total or 1), guessing / (total or 1)
    if len(recent) < FEWEST_POSITIONS:
        verdict = "too-few"
    elif kept >= FOUND_SHARE and log_odds >= log(FOUND_ODDS):
        verdict = "found"
    else:
        verdict = "close" if log_odds >= log(CLOSE_ODDS) else "not-yet"
    return Mastery(verdict, len(recent), kept, guessing)
