"""A game's name and rule, and buttons that play it from a given position."""

from typing import NamedTuple

from nimroom.present.links import Button, url
from nimroom.present.playing.viewing import screen_query
from nimroom.rules.message import Message, message
from nimroom.rules.notation import Layout
from nimroom.rules.seat import Seat
from nimroom.rules.setup import Setup
from nimroom.rules.variant import Rules, State


class Rule(NamedTuple):
    key: str
    name: Message
    sentence: Message
    ending: Message
    last_wins: bool


def rule_of(rules: Rules) -> Rule:
    return Rule(rules.key, rules.name, rules.sentence(), rules.ending(), rules.last_wins)


def rule_as_shown(setup: Setup, layout: Layout) -> Rule:
    rules, view = setup.rules, setup.view(layout)
    return Rule(rules.key, view.name, view.sentence, view.ending, rules.last_wins)


def play_from(
    rules: Rules, state: State, label: Message, first: Seat = 1, primary: bool = False
) -> Button | None:
    if not rules.has_move(state):
        return None
    fields = Setup(rules, state, dignity=False).fields()
    fields |= {"opponent": "computer", "study": "on", "first": str(first)}
    return Button(label, url("start.create"), fields, primary)


def whiteboard_from(rules: Rules, state: State, from_class: str = "") -> Button | None:
    """Two teams play on from the position, and can take their moves back."""
    if not rules.has_move(state):
        return None
    fields = Setup(rules, state, dignity=False).fields() | {"study": "on"}
    fields |= screen_query(True, from_class)
    label = message("Play it on the whiteboard")
    return Button(label, url("start.create"), fields, id="to-whiteboard", leaves_page=True)
