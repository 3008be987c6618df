"""Counting a class's votes for a move."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Vote(NamedTuple):
    pupil_id: str
    move: str
    proposed: int  # the move's place in the order in which moves were first voted for


class Count(NamedTuple):
    move: str
    votes: int


def tally(votes: Iterable[Vote]) -> list[Count]:
    """Most votes first. Of equals, the move that was proposed first leads."""
    counted = Counter((vote.proposed, vote.move) for vote in votes)
    ranked = sorted(counted.items(), key=lambda item: (-item[1], item[0]))
    return [Count(move, number) for (_, move), number in ranked]


def place_of(move: str, votes: list[Vote]) -> int:
    """A move keeps its place for as long as anyone is voting for it."""
    places = {vote.move: vote.proposed for vote in votes}
    return places.get(move, max(places.values(), default=0) + 1)
