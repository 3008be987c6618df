"""Rows of tidy text, whichever kind of file they came from."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

_LONGEST_CELL = 200
# Exports wrap names in direction marks. Joiners stay, as some scripts spell with them.
_STRAY = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so that no cell can reach a log
class Row:
    number: int  # from 1, as a spreadsheet shows it
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def make_row(number: int, cells: Iterable[str]) -> Row:
    return Row(number, tuple(tidy(cell) if cell else "" for cell in cells))


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_STRAY.sub("", text).split())[:_LONGEST_CELL])
