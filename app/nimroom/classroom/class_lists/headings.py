"""Finding the row of headings, and what each heading means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from nimroom.classroom.class_lists import heading_words as words
from nimroom.classroom.class_lists.table import Row
from nimroom.classroom.names import without_accents

_ROWS_SEARCHED = 40
_LONGEST_HEADING = 50


class Heading(Enum):
    GIVEN = auto()
    PREFERRED = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    NAME = auto()
    FULL = auto()
    FULL_FAMILY_FIRST = auto()
    PUPIL = auto()
    ROLE = auto()
    STATUS = auto()
    IDENTITY = auto()
    NOT_A_NAME = auto()
    UNKNOWN = auto()


OTHER_FACTS = {Heading.ROLE, Heading.STATUS, Heading.IDENTITY, Heading.NOT_A_NAME}
NAMES = set(Heading) - OTHER_FACTS - {Heading.UNKNOWN}


@dataclass(frozen=True)
class HeadingRow:
    index: int
    labels: tuple[str, ...] = field(repr=False)
    headings: list[Heading]

    def columns(self, *kinds: Heading) -> list[int]:
        """The columns of these kinds, in the order of `kinds`."""
        return [at for kind in kinds for at, found in enumerate(self.headings) if found is kind]


def word_key(text: str) -> str:
    return re.sub(r"[\W_]", "", without_accents(text))


@cache
def keys_of(word_list: str) -> frozenset[str]:
    return frozenset(map(word_key, word_list.split(",")))


def is_one_of(text: str, word_list: str) -> bool:
    return word_key(text) in keys_of(word_list)


@cache
def _known() -> dict[str, Heading]:
    plain: dict[str, Heading] = {
        key: kind
        for kind in Heading
        if kind is not Heading.UNKNOWN
        for key in keys_of(getattr(words, kind.name))
    }
    longer: dict[str, Heading] = {
        before + key + after: kind
        for key, kind in plain.items()
        if kind is not Heading.PUPIL
        for before, after in (
            *((word, "") for word in keys_of(words.BEFORE)),
            *(("", word) for word in keys_of(words.AFTER)),
        )
    }
    return longer | plain


def heading_of(cell: str) -> Heading:
    if not cell or len(cell) > _LONGEST_HEADING:
        return Heading.UNKNOWN
    # "Apellido(s)", "First name (required)", and "Prénom / First name" in two languages.
    for form in (cell, re.sub(r"\(.*?\)", "", cell), cell.partition(" / ")[0]):
        if found := _known().get(word_key(form)):
            return found
    if any(is_one_of(word, words.NOT_A_NAME) for word in re.findall(r"[^\W_]+", cell)):
        return Heading.NOT_A_NAME
    return Heading.UNKNOWN


def find_headings(rows: Sequence[Row]) -> HeadingRow | None:
    """The row near the top that says most about names. A title can say "Students" too."""
    best, best_score = None, (0, 0)
    for index, row in enumerate(rows[:_ROWS_SEARCHED]):
        if any("@" in cell for cell in row.cells):
            continue
        headings = [heading_of(cell) for cell in row.cells[:60]]
        kinds = {
            kind
            for column, kind in enumerate(headings)
            if kind in NAMES and not (kind is Heading.PUPIL and _is_value(rows, index, column))
        }
        # Below the first rows, a lone "Child" or "Last" is more likely to be someone's name.
        if not kinds or (len(kinds) == 1 and _follows_its_like(rows, index, headings)):
            continue
        if (score := (min(len(kinds), 2), len(row.filled))) > best_score:
            best, best_score = HeadingRow(index, row.cells, headings), score
    return best


def _is_value(rows: Sequence[Row], index: int, column: int) -> bool:
    """Whether "Student" is someone's role, and no heading."""
    cell = rows[index].cell(column)
    near = [*rows[max(0, index - 2) : index], *rows[index + 1 : index + 3]]
    return any(row.cell(column) == cell or is_one_of(row.cell(column), words.STAFF) for row in near)


def _follows_its_like(rows: Sequence[Row], index: int, headings: list[Heading]) -> bool:
    row = rows[index]
    named = [row.cell(column) for column, kind in enumerate(headings) if kind in NAMES]
    return (
        index > 0
        and rows[index - 1].number == row.number - 1
        and len(rows[index - 1].filled) == len(row.filled) > 1
        and all(is_one_of(cell, words.ALSO_SURNAMES) for cell in named)
    )
