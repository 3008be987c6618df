"""The measurements that a chocolate bar is drawn from."""

from typing import NamedTuple

from nimroom.rules.families.bar.moves import EXAMPLE, Bite
from nimroom.rules.families.bar.rules import BarGame, bounds
from nimroom.rules.game import Game
from nimroom.rules.message import message
from nimroom.rules.notation import Layout, Position, format_position

LAYOUTS = {Layout.ROWS: message("Bar"), Layout.NUMBERS: message("Numbers")}
_WIDEST_WITHOUT_SCROLLING = 10
_STEP = 10  # from one square to the next, in the miniature's units


class Row(NamedTuple):
    number: int
    size: int
    gone: int  # what the last bite took, shown leaving

    @property
    def bites(self) -> list[Bite]:
        return [Bite(self.number - 1, col) for col in range(self.size)]


class Bar(NamedTuple):
    has_squares: bool  # and is not just numbers
    active: bool
    columns: int
    fit: int  # squares to a screen's width
    scrolls: bool
    rows: tuple[Row, ...]


class BarPicture(NamedTuple):
    position: str
    width: int
    height: int
    kept: tuple[str, ...]  # dashed lines, each of which the style sheet shows as squares
    taken: tuple[str, ...]
    has_poison: bool


def board(game: Game, layout: Layout, active: bool) -> Bar:
    before = game.rules.position(game.states[-2]) if game.moves else game.position
    sizes = enumerate(zip(game.position, before, strict=True), start=1)
    columns = game.setup.position[0]
    return Bar(
        has_squares=layout is not Layout.NUMBERS,
        active=active,
        columns=columns,
        fit=7 if columns <= 7 else 10,
        scrolls=columns > _WIDEST_WITHOUT_SCROLLING,
        rows=tuple(Row(number, size, earlier - size) for number, (size, earlier) in sizes),
    )


def example_move(game: Game) -> str:
    return EXAMPLE


def extra_form(game: Game, layout: Layout, was_used: bool) -> None:
    return None


def picture(rules: BarGame, state: Position, move: Bite | None) -> BarPicture:
    rows, cols = bounds(state)
    sizes = list(enumerate(zip(state, rules.apply(state, move) if move else state, strict=True)))
    return BarPicture(
        format_position(state),
        width=max(cols, 6) * _STEP + 1,
        height=max(rows, 3) * _STEP + 1,
        kept=tuple(_stroke(row, 0, left) for row, (_, left) in sizes if left),
        taken=tuple(_stroke(row, left, size) for row, (size, left) in sizes if size > left),
        has_poison=rows > 0,
    )


def _stroke(row: int, start: int, end: int) -> str:
    return f"M{start * _STEP} {row * _STEP + 4.5}H{end * _STEP - 1}"
