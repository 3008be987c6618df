"""Moves and positions, and how they are written. Indexes count from 0 until they are shown."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

from nimroom.rules.errors import BadInput
from nimroom.rules.text import fold, parse_integer, quoted, refuse

LABELS = ascii_uppercase

Position = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Take:
    """`count` counters from each of `piles`."""

    piles: tuple[int, ...]
    count: int

    def __str__(self) -> str:
        return f"{format_piles(self.piles)}{self.count}"


@dataclass(frozen=True, slots=True)
class Bite:
    """A square, with everything right of it and below it."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.col + 1}"


Move = Take | Bite


def format_position(position: Position) -> str:
    return ",".join(map(str, position))


def format_piles(piles: tuple[int, ...]) -> str:
    return "".join([LABELS[pile] for pile in piles])


def parse_piles(text: str) -> tuple[int, ...]:
    letters = re.sub(r"[\s,+&]", "", fold(text, "pile"))
    if not letters:
        raise refuse("pile", "say which pile, with its letter.", "missing")
    if not re.fullmatch("[A-Za-z]{1,26}", letters):
        raise refuse("pile", f"{quoted(letters)} is not a pile's letter, like A.", "malformed")
    piles = sorted(LABELS.index(letter) for letter in letters.upper())
    if len(set(piles)) < len(piles):
        raise refuse("pile", "name each pile only once.", "malformed")
    return tuple(piles)


def parse_take(text: str, pile_count: int) -> Take:
    text = _required(text, "A2")
    parts = re.fullmatch(r"([A-Za-z][A-Za-z\s,+&]*)?([-.]?\d\S*)", text)
    if not parts:
        example = "a number, like 2" if pile_count == 1 else "a pile and a number, like A2"
        raise refuse("move", f"{quoted(text)} is not a move. Type {example}.", "malformed")
    count = parse_integer(parts[2], "move")
    if not parts[1] and pile_count > 1:
        raise refuse("move", f"say which pile too, like A{max(count, 1)}.", "missing")
    return Take(parse_piles(parts[1] or "A"), count)


def parse_bite(text: str) -> Bite:
    text = _required(text, "r2c3")
    parts = re.fullmatch(r"r\s*([^c\s,]+)[\s,]*c\s*(\S+)", text, re.IGNORECASE)
    if not parts:
        problem = f"{quoted(text)} is not a square. Type its row and column, like r2c3."
        raise refuse("move", problem, "malformed")
    return Bite(parse_integer(parts[1], "row") - 1, parse_integer(parts[2], "column") - 1)


def _required(text: str, example: str) -> str:
    text = fold(text, "move")
    if not text:
        raise BadInput(f"The move is missing. Type one, like {example}.", "missing", "move")
    return text
