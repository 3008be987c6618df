"""Ideas that suit any game: its ending, positions of its usual size, then larger ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from nimroom.learning.idea import Idea, Ideas, winning_targets
from nimroom.learning.positions import random_walk, resized
from nimroom.rules.message import message
from nimroom.rules.setup import Setup, parse_setup
from nimroom.rules.variant import Rules, State

ENDING = Idea(
    "ending",
    message("The ending"),
    message("Has found the ending"),
    message("Wins when the end is one or two turns away."),
    message("Try every move from the smallest positions together. Which does nobody want?"),
)
SMALL = Idea(
    "small",
    message("Small positions"),
    message("Has found small positions"),
    message("Leaves losing positions in a game of the usual size."),
    message("Mark the losing positions on the map, working back from the end."),
)
GENERAL = Idea(
    "general",
    message("The general rule"),
    message("Has found it"),
    message("Wins from large positions that they have never seen."),
    message("Ask for a pattern in the map, and for the next losing position beyond its edge."),
)

_ENDING_MOVES = 3
_WALKS = 40


@cache
def _usual_size(variant: str) -> int:
    usual = parse_setup({"game": variant})
    return usual.rules.size(usual.start)


def _ends_within(rules: Rules, state: State, moves: int) -> bool:
    """However it is played."""
    if not moves:
        return not rules.has_move(state)
    return all(_ends_within(rules, rules.apply(state, m), moves - 1) for m in rules.moves(state))


class AnyGameIdeas(Ideas):
    in_order = (ENDING, SMALL, GENERAL)

    def needed(self, rules: Rules, state: State, targets: Sequence[State]) -> Idea | None:
        # By what the move leaves: a huge pile is no harder if the win is to take nearly all of it.
        smallest = min(targets, key=rules.size)
        if _ends_within(rules, smallest, _ENDING_MOVES):
            return ENDING
        return SMALL if rules.size(smallest) <= _usual_size(rules.key) else GENERAL

    def questions(self, idea: Idea, lesson: Setup, rng: Random) -> Iterator[Setup]:
        """First those that leave more than the lesson began with, where the idea has any."""
        rules, usual = lesson.rules, _usual_size(lesson.rules.key)
        practised = min(rules.size(lesson.start), 3 * usual)
        largest = 2 * max(usual, practised) if idea is GENERAL else 3 * usual // 2
        later = []
        for _ in range(_WALKS):
            start = resized(lesson, rng.randint(3 * largest // 4, largest))
            if idea is ENDING and rng.random() < 0.5:
                start = lesson.start  # with large moves, the ending is large too
            walk = random_walk(rules, start, rng)
            for state in rng.sample(walk, len(walk)):
                targets = winning_targets(rules, state)
                if targets and self.needed(rules, state, targets) is idea:
                    if idea is not GENERAL or min(map(rules.size, targets)) > practised:
                        yield replace(lesson, start=state)
                    else:
                        later.append(replace(lesson, start=state))
        yield from later


IDEAS = AnyGameIdeas()
