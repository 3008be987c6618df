from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import comb
from random import Random
from typing import ClassVar, Self

from nimroom.rules.errors import IllegalMove
from nimroom.rules.notation import Bite, Move, Position, format_position, parse_bite
from nimroom.rules.text import parse_number, parse_numbers, refuse
from nimroom.rules.variant import Fields, Purpose, Variant

LONGEST_SIDE = 30
LARGEST_SQUARE = 12
LARGEST_SOLVED_SQUARE = 14
MOST_POSITIONS = comb(2 * LARGEST_SQUARE, LARGEST_SQUARE)


def bounds(position: Position) -> tuple[int, int]:
    """The rows and columns of the smallest rectangle around what is left."""
    return len(position) - position.count(0), position[0]


def transposed(position: Position) -> Position:
    columns: list[int] = []
    for height in range(len(position), 0, -1):
        columns += [height] * (position[height - 1] - len(columns))
    return tuple(columns) or (0,)


def playable(rows: int, cols: int) -> bool:
    return max(rows, cols) <= LONGEST_SIDE and comb(rows + cols, rows) <= MOST_POSITIONS


@dataclass(frozen=True)
class Chomp(Variant):
    key = "chomp"
    name = "Chomp"
    defaults: ClassVar[Fields] = {"rows": "4", "cols": "6", "piles": ""}
    practice = ({"rows": "4", "cols": "7"},)
    unit = "square"

    @classmethod
    def read(cls, fields: Fields) -> tuple[Self, Position]:
        if fields["piles"]:
            position = parse_numbers(fields["piles"], "piles", most=LONGEST_SIDE)
        else:
            cols = parse_number(fields["cols"], "cols", 1, LONGEST_SIDE)
            position = (cols,) * parse_number(fields["rows"], "rows", 1, LONGEST_SIDE)
        if len(position) > LONGEST_SIDE:
            raise refuse("piles", f"too many rows. The limit is {LONGEST_SIDE}.", "limit")
        for row, (upper, lower) in enumerate(pairwise(position), start=2):
            if lower > upper:
                problem = f"row {row} is longer than the row above it. Rows can't grow downward."
                raise refuse("piles", problem, "malformed")
        return cls(last_wins=False), position

    def fields(self, position: Position) -> dict[str, str]:
        if position[0] == position[-1] > 0:
            return {"rows": str(len(position)), "cols": str(position[0])}
        return {"piles": format_position(position)}

    def check_limits(self, position: Position, purpose: Purpose) -> None:
        rows, cols = bounds(position)
        side = LARGEST_SOLVED_SQUARE if purpose is Purpose.SOLVE else LARGEST_SQUARE
        if not playable(rows, cols) and max(rows, cols) > side:
            problem = (
                f"a {rows} by {cols} bar is too large. The limit is {side} by {side}, or a longer, "
                f"thinner bar with up to {MOST_POSITIONS:,} positions, such as 6 by 30."
            )
            raise refuse("rows", problem, "limit")

    def sentence(self) -> str:
        return "Pick a square and eat it, with everything to its right and below it."

    def ending(self) -> str:
        return "Whoever eats the poisoned top-left square loses."

    def parse_move(self, text: str, position: Position) -> Bite:
        return parse_bite(text)

    def check_row(self, position: Position, row: int) -> None:
        if not 0 <= row < len(position):
            message = f"There is no row {row + 1}. You can choose from 1 to {bounds(position)[0]}."
            raise IllegalMove(message, "off-the-bar", "row")
        if not position[row]:
            message = f"Row {row + 1} has already been eaten. Pick a square that is still there."
            raise IllegalMove(message, "eaten", "row")

    def check(self, position: Position, move: Move) -> None:
        assert isinstance(move, Bite)
        self.check_row(position, move.row)
        if move.col < 0:
            message = f"There is no column {move.col + 1}. You count columns from 1."
            raise IllegalMove(message, "off-the-bar", "column")
        if move.col >= position[move.row]:
            # Past the top row's end, the position alone can't tell eaten from never there.
            doubt = ", or was never on the bar" if move.col >= position[0] else ""
            message = (
                f"Row {move.row + 1}, column {move.col + 1} has already been eaten{doubt}. "
                "Pick a square that is still there."
            )
            raise IllegalMove(message, "eaten", "column")

    def apply(self, position: Position, move: Move) -> Position:
        assert isinstance(move, Bite)
        col = move.col
        return position[: move.row] + tuple([n if n < col else col for n in position[move.row :]])

    def moves(self, position: Position) -> Iterator[Bite]:
        for row, length in enumerate(position):
            for col in range(length):
                yield Bite(row, col)

    def count_moves(self, position: Position) -> int:
        return sum(position)

    def random_move(self, position: Position, rng: Random) -> Bite:
        [row] = rng.choices(range(len(position)), position)
        return Bite(row, rng.randrange(position[row]))

    def random_start(self, like: Position, rng: Random) -> Position:
        rows, cols = bounds(like)
        lengths = [rng.randint((cols + 2) // 3, cols) for _ in range(rows - 1)]
        return (cols, *sorted(lengths, reverse=True))


VARIANT = Chomp
