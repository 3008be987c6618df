"""Sitting pupils out of the next round, and fixing pairs by hand."""

from dataclasses import dataclass

from nimroom.classroom.arrangement import Arrangement
from nimroom.present.forms import Menu, menu
from nimroom.rules.message import Name, Value, in_context, message
from nimroom.store.classes import SchoolClass
from nimroom.store.pupils import Pupil

COMPUTER_CHOICE = "computer"
_BLANK_PAIRS = 2


@dataclass(frozen=True)
class Candidate:
    id: str
    name: Name
    is_here: bool
    is_out: bool


@dataclass(frozen=True)
class ArrangePage:
    class_id: str
    title: Name
    pupils: list[Candidate]
    pairs: list[tuple[Menu, Menu]]


def arrange_page(
    school_class: SchoolClass, roster: list[Pupil], chosen: Arrangement, now: int
) -> ArrangePage:
    names: dict[str, Value] = {"": in_context("no pupil chosen", "Nobody")}
    names |= {pupil.id: Name(pupil.name) for pupil in roster}
    opponents = names | {COMPUTER_CHOICE: message("The computer")}
    pairs = [(one, two or COMPUTER_CHOICE) for one, two in chosen.pairs] + [("", "")] * _BLANK_PAIRS
    return ArrangePage(
        school_class.id,
        Name(school_class.title),
        [Candidate(p.id, Name(p.name), p.is_here(now), p.id in chosen.out) for p in roster],
        [(menu("one", names, one), menu("two", opponents, two)) for one, two in pairs],
    )
