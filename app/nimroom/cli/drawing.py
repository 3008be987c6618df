"""A position as lines of text."""

from nimroom.rules.game import Game
from nimroom.rules.games.chomp import Chomp
from nimroom.rules.notation import LABELS, Position

_LONGEST_ROW = 60
_TALLEST_COLUMN = 20


def draw(game: Game, view: str) -> str:
    position = game.position
    if isinstance(game.rules, Chomp):
        if view == "numbers":
            return "  ".join(f"Row {row}: {size}" for row, size in enumerate(position, start=1))
        return _bar(position)
    if view == "numbers":
        return "  ".join(f"{LABELS[pile]}: {size}" for pile, size in enumerate(position))
    return _rows(position) if view == "rows" else _columns(position)


def _rows(position: Position) -> str:
    return "\n".join(
        f"{LABELS[pile]}: {'o ' * min(size, _LONGEST_ROW)}{'... ' * (size > _LONGEST_ROW)}({size})"
        for pile, size in enumerate(position)
    )


def _columns(position: Position) -> str:
    heights = range(min(max(position), _TALLEST_COLUMN + 1), 0, -1)
    lines = [
        [(":" if height > _TALLEST_COLUMN else "o") * (size >= height) for size in position]
        for height in heights
    ]
    lines += [list(LABELS[: len(position)]), [str(size) for size in position]]
    return "\n".join("".join(cell.center(4) for cell in line).rstrip() for line in lines)


def _bar(position: Position) -> str:
    lines = ["  " + "".join(f"{col + 1:3}" for col in range(position[0]))]
    for row, length in enumerate(position):
        squares = "".join("  X" if row == col == 0 else "  #" for col in range(length))
        lines += [f"{row + 1:2}{squares}"] * bool(length)
    return "\n".join(lines)
