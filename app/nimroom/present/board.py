"""A board or a miniature of any game. Its family supplies the drawing."""

from collections.abc import Hashable, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from nimroom.present.links import Url
from nimroom.rules.game import Game
from nimroom.rules.message import Message
from nimroom.rules.notation import Layout
from nimroom.rules.variant import Move, Rules, State


class Family(Protocol):
    """A module in `present/boards/`. `templates/boards/` draws whatever it returns."""

    LAYOUTS: Mapping[Layout, Message]

    def board(self, game: Game, layout: Layout, active: bool) -> Hashable:
        """The game as it stands, with its last move. Only an active board has buttons."""

    def picture(self, rules: Rules, state: State, move: Move | None) -> Hashable:
        """A miniature, in which what `move` would take is faint."""

    def example_move(self, game: Game) -> str: ...

    def extra_form(self, game: Game, layout: Layout, was_used: bool) -> object | None:
        """Another way to move, for when pointing won't do."""


@cache
def family_of(name: str) -> Family:
    return cast(Family, import_module(f"nimroom.present.boards.{name}"))


class MoveTarget(NamedTuple):
    """Where a move is posted, and with which hidden fields."""

    action: Url
    fields: Mapping[str, str | int]


class Board(NamedTuple):
    family: str
    drawing: Hashable
    target: MoveTarget | None
    can_point: bool


class Picture(NamedTuple):
    family: str
    drawing: Hashable


class MoveForms(NamedTuple):
    """The ways to move without pointing. They stay on the other player's turn, to keep focus."""

    family: str
    target: MoveTarget
    ready: bool
    example: str
    extra: object | None


def board(game: Game, layout: Layout, target: MoveTarget | None = None) -> Board:
    family, active = game.rules.family, target is not None
    drawing = family_of(family).board(game, layout, active)
    return Board(family, drawing, target, can_point=active and layout is not Layout.NUMBERS)


def picture(rules: Rules, state: State, move: Move | None = None) -> Picture:
    return Picture(rules.family, family_of(rules.family).picture(rules, state, move))


def move_forms(
    game: Game, layout: Layout, target: MoveTarget, ready: bool, used_extra_form: bool
) -> MoveForms:
    family = family_of(game.rules.family)
    extra = family.extra_form(game, layout, used_extra_form)
    return MoveForms(game.rules.family, target, ready, family.example_move(game), extra)
