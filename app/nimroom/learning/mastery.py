"""Has a pupil found the strategy? Their choices are set against what guessing would score."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2s
from math import log
from typing import NamedTuple

from nimroom.rules.message import Message, message
from nimroom.rules.variant import Rules, State
from nimroom.strategy.optimal import solver_for

FEWEST_POSITIONS = 5
REMEMBERED = 24
DECAY = 0.88  # each position weighs this much of the one after it
SLIP = 0.1  # how often someone who knows the strategy still guesses
FOUND_SHARE = 0.85
FOUND_ODDS = 30
CLOSE_ODDS = 3


class Grasp(StrEnum):
    TOO_FEW = "too-few"
    NOT_YET = "not-yet"
    CLOSE = "close"
    FOUND = "found"


# In English these are the CSV's values, which must not change.
_WORDS = {
    Grasp.TOO_FEW: message("too few moves"),
    Grasp.NOT_YET: message("not yet"),
    Grasp.CLOSE: message("getting there"),
    Grasp.FOUND: message("has found it"),
}


class Attempt(NamedTuple):
    """A free choice in a position that could be won."""

    position_key: str
    kept: bool
    chance: float  # that a guess would have kept the win


@dataclass(frozen=True)
class Mastery:
    verdict: Grasp
    positions: int
    kept: float
    guessing: float

    @property
    def words(self) -> Message:
        return _WORDS[self.verdict]


def position_key(rules: Rules, state: State) -> str:
    """Stands for a state with its rules, and is the same for any order of the piles."""
    in_order = tuple(sorted(filter(None, rules.position(state)), reverse=True))
    fields = rules.fields(rules.with_position(state, in_order))
    return blake2s(" ".join([rules.key, *fields.values()]).encode(), digest_size=8).hexdigest()


def judge(rules: Rules, state: State, after: State) -> Attempt | None:
    """None where the choice shows nothing: no move wins, or every move does."""
    solver = solver_for(rules, state)
    if solver.loses(state):
        return None
    chance = len(list(solver.winning_moves(state))) / rules.count_moves(state)
    if chance == 1:
        return None
    return Attempt(position_key(rules, state), solver.loses(after), round(chance, 5))


def remember(recent: Sequence[Attempt], attempt: Attempt) -> list[Attempt]:
    """Newest first. A position counts once, so repeating a learned opening adds nothing."""
    others = [old for old in recent if old.position_key != attempt.position_key]
    return [attempt, *others][:REMEMBERED]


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
        verdict = Grasp.TOO_FEW
    elif kept >= FOUND_SHARE and log_odds >= log(FOUND_ODDS):
        verdict = Grasp.FOUND
    else:
        verdict = Grasp.CLOSE if log_odds >= log(CLOSE_ODDS) else Grasp.NOT_YET
    return Mastery(verdict, len(recent), kept, guessing)
