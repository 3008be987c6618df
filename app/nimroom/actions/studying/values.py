"""Keeping the row of Grundy values that someone is filling in."""

from dataclasses import dataclass

from nimroom.actions.errors import NotAllowed
from nimroom.actions.studying.pupil import check_drawn_for
from nimroom.actions.visitor import Visitor
from nimroom.learning.help_level import HelpLevel
from nimroom.learning.maps import map_key
from nimroom.learning.value_row import Guesses
from nimroom.rules.message import message
from nimroom.rules.variant import Rules

LONGEST_ROW = 23
_KEPT = "values"  # in the session: the latest few rows, by whose they are and their rules
_MOST_ROWS = 12


@dataclass(frozen=True)
class AskedValues:
    rules: Rules
    fields: dict[str, str]
    at: int | None  # the row whose working is shown
    checking: bool
    answers: bool
    upto: int  # of the plot


def _key(visitor: Visitor, rules: Rules) -> str:
    owner = visitor.member.pupil.id if visitor.member else ""
    return f"{owner} {map_key(rules, rules.separate_piles((1,)))}"


def may_check(visitor: Visitor) -> bool:
    return visitor.help_level >= HelpLevel.WINNER


def may_see_answers(visitor: Visitor) -> bool:
    """The values give the winning moves away."""
    return visitor.help_level >= HelpLevel.MOVES


def check_may_be_told(visitor: Visitor, asked: AskedValues) -> None:
    if (asked.checking and not may_check(visitor)) or (
        asked.answers and not may_see_answers(visitor)
    ):
        raise NotAllowed(message("Your teacher is keeping the answers back for now."))


def kept_values(visitor: Visitor, rules: Rules) -> Guesses:
    kept: Guesses = visitor.session.get(_KEPT, {}).get(_key(visitor, rules), ())
    return kept or [0] + [None] * LONGEST_ROW


def keep_values(visitor: Visitor, rules: Rules, guesses: Guesses, drawn_for: str) -> None:
    check_drawn_for(visitor, drawn_for)
    key = _key(visitor, rules)
    others = [item for item in visitor.session.get(_KEPT, {}).items() if item[0] != key]
    visitor.session[_KEPT] = dict([*others, (key, list(guesses))][-_MOST_ROWS:])
