"""Who did best today. Nobody who came last is ever on it."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from nimroom.actions.classes.overview import Overview
from nimroom.classroom.standings import Standing, leading
from nimroom.rules.message import Message, Name, message, plural

_STEPS = 3
_MOST_NAMES = 20
_ROOMY = 3  # names on a step, before they are drawn smaller


class Step(NamedTuple):
    place: int
    names: list[Name]
    others: Message | None  # those who aren't named
    crowded: bool
    won: int


class Leader(NamedTuple):
    rank: int
    name: Name
    won: int


class Podium(NamedTuple):
    words: Message
    steps: list[Step]


def leaders(overview: Overview, hide_names: bool, most: int) -> list[Leader] | None:
    """The top of the standings, if the teacher has put them on the projector."""
    if hide_names or not overview.school_class.show_standings:
        return None
    top = leading(overview.standings)[:most]
    return [Leader(line.rank, Name(line.name), line.won) for line in top]


def podium(today: Sequence[Standing], hide_names: bool) -> Podium:
    groups = islice(groupby(leading(today), key=lambda line: line.won), _STEPS)
    steps = [_step(place, list(lines), hide_names) for place, (_, lines) in enumerate(groups, 1)]
    if steps:
        words = message("Today's leaders. Well played, everyone!")
    elif any(line.played for line in today):
        words = message("All level. Well played, everyone!")
    else:
        words = message("That round is over. Look up for the next one!")
    return Podium(words, steps)


def _step(place: int, lines: list[Standing], hide_names: bool) -> Step:
    names = [] if hide_names else [Name(line.name) for line in lines[:_MOST_NAMES]]
    others = None
    if hide_names:
        others = plural("%(count)s pupil", "%(count)s pupils", len(lines))
    elif more := len(lines) - len(names):
        others = plural("and %(count)s more", "and %(count)s more", more)
    return Step(place, names, others, len(names) > _ROOMY, lines[0].won)
