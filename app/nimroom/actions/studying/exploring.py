"""Opening the explorer's map."""

from dataclasses import dataclass
from enum import StrEnum

from nimroom.actions.errors import NotAllowed
from nimroom.actions.visitor import Visitor
from nimroom.learning.maps import Map, draw_map
from nimroom.rules.message import message
from nimroom.rules.notation import Position
from nimroom.rules.setup import Setup
from nimroom.rules.variant import Rules, State


class Mode(StrEnum):
    GUESS = "guess"
    LOOK = "look"
    ANSWER = "answer"


@dataclass(frozen=True)
class Exploring:
    rules: Rules
    start: State
    mode: Mode
    rest: Position  # where the slices begin
    marked: frozenset[str]  # the indexes of the cells that are guessed to lose
    checking: bool
    chosen: Setup | None  # starts at the position that is being looked at


def open_map(visitor: Visitor, asked: Exploring) -> Map:
    if (asked.checking or asked.mode is Mode.ANSWER) and not visitor.help_level:
        raise NotAllowed(message("Your teacher is keeping the answers back for now."))
    return draw_map(asked.rules, asked.start, asked.rest)
