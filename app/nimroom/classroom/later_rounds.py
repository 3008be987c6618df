"""Looking ahead in a small group, where one round's pairs can force a repeat in a later one.

Six pupils, for one, can be left after three rounds as two threes who have only each other to meet.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import reduce
from itertools import combinations, islice
from operator import or_
from typing import TypeVar

Player = TypeVar("Player", bound=Hashable)
Round = list[tuple[Player, Player]]

_LARGEST_GROUP = 14
_MOST_ROUNDS = 1000  # ten players have 945; with more to choose from, no dead end is near
_MOST_STEPS = 2000  # for each length of schedule tried, which bounds the time taken


def rounds_without_repeats(
    players: Sequence[Player], may_meet: Callable[[tuple[Player, Player]], bool]
) -> list[Round[Player]]:
    """Every way to pair the players, or none if there are too many to look through."""
    if len(players) > _LARGEST_GROUP:
        return []
    allowed = set(filter(may_meet, combinations(players, 2)))

    def pair_up(waiting: list[Player]) -> Iterator[Round[Player]]:
        if not waiting:
            yield []
        for index in range(1, len(waiting)):
            if (pair := (waiting[0], waiting[index])) in allowed:
                for others in pair_up(waiting[1:index] + waiting[index + 1 :]):
                    yield [pair, *others]

    rounds = list(islice(pair_up(list(players)), _MOST_ROUNDS + 1))
    return rounds if len(rounds) <= _MOST_ROUNDS else []


def leaving_most_rounds(
    options: Sequence[Round[Player]], rounds: Sequence[Round[Player]]
) -> Round[Player] | None:
    """The first of `options` that can be followed by the most of `rounds` with no pair twice."""
    if len(options) < 2:
        return None
    # A set of pairs is an int, with a bit for each pair.
    pairs = dict.fromkeys(pair for each in rounds for pair in each)
    bits = {pair: 1 << index for index, pair in enumerate(pairs)}
    pairs_of: Counter[Player] = Counter()
    for (a, b), bit in bits.items():
        pairs_of.update({a: bit, b: bit})
    masks = [sum(bits[pair] for pair in each) for each in rounds]
    steps = 0

    def can_play(length: int, left: list[int]) -> bool:
        nonlocal steps
        steps -= 1
        if length == 0:
            return True
        open_pairs = reduce(or_, left, 0)
        scarcest = min((own & open_pairs for own in pairs_of.values()), key=int.bit_count)
        if scarcest.bit_count() < length or steps < 0:
            return False
        pair = scarcest & -scarcest  # either it is in one of the rounds, or it never plays
        return any(
            can_play(length - 1, [other for other in left if not other & mask])
            for mask in left
            if mask & pair and steps > 0
        ) or can_play(length, [mask for mask in left if not mask & pair])

    fewest_opponents = min(own.bit_count() for own in pairs_of.values())
    for length in range(fewest_opponents - 1, 0, -1):
        steps = _MOST_STEPS
        for option in options:
            used = sum(bits[pair] for pair in option)
            if steps > 0 and can_play(length, [mask for mask in masks if not mask & used]):
                return option
    return None
