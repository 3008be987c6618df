"""Which columns hold the names: by their headings, or else by how their cells look."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from nimroom.classroom.class_lists import heading_words as words
from nimroom.classroom.class_lists.headings import OTHER_FACTS, Heading, HeadingRow, is_one_of
from nimroom.classroom.class_lists.person_names import known_name_in, looks_like_name, name_in
from nimroom.classroom.class_lists.table import Row

_WIDEST = 60
_MOST_OFFERED = 3  # names come first in a list, and later words are more often private


@dataclass(frozen=True)
class Columns:
    """With no `family`, `given` holds whole names, unless `given_only`."""

    given: int
    family: tuple[int, ...] = ()
    given_only: bool = False
    family_first: bool = False
    preferred: int | None = None


def columns_by_heading(found: HeadingRow, rows: Sequence[Row]) -> Columns | None:
    """None where the headings leave a doubt."""

    def in_use(*kinds: Heading) -> list[int]:
        # Of columns that hold the same, one is enough.
        columns = {tuple(row.cell(at) for row in rows): at for at in found.columns(*kinds)[::-1]}
        return [at for cells, at in reversed(columns.items()) if _holds_names(cells)]

    preferred = next(iter(in_use(Heading.PREFERRED)), None)
    given = in_use(Heading.GIVEN)
    family, name = in_use(Heading.FAMILY), in_use(Heading.NAME)
    whole = in_use(Heading.FULL, Heading.FULL_FAMILY_FIRST, Heading.PUPIL)
    if family and not given:
        given = name or in_use(Heading.PREFERRED)
    if len(given) > 1:
        return None
    if given:
        family = (family or name or whole)[:1] + in_use(Heading.SECOND_FAMILY)
        return Columns(given[0], tuple(family), given_only=True, preferred=preferred)
    if not (columns := whole + name):
        return None if family or preferred is None else Columns(preferred, given_only=True)
    cells = [name_in(row.cell(columns[0])) for row in rows]
    if _mostly([" " not in cell for cell in cells if cell]) and any(
        column != columns[0] for column in name_like_columns(rows, found)
    ):
        return None  # "Name" may be the family name, beside a heading that we don't know
    family_first = found.headings[columns[0]] is Heading.FULL_FAMILY_FIRST or (
        # Pronote's order, where capitals can't show it.
        is_one_of(found.labels[columns[0]], "élève, élèves")
        and all(c.isupper() for c in cells if c)
    )
    return Columns(columns[0], family_first=family_first, preferred=preferred)


def name_like_columns(rows: Sequence[Row], found: HeadingRow | None) -> list[int]:
    ruled_out = found.columns(*OTHER_FACTS) if found else []
    width = min(_WIDEST, max((len(row.cells) for row in rows), default=0))
    columns = {
        column: cells
        for column in range(width)
        if column not in ruled_out
        and (cells := [row.cell(column) for row in rows if row.cell(column)])
        and 2 * len(cells) >= len(rows)
        and _look_like_names(cells)
    }
    # Beside proper names, words in lower case are user names or passwords.
    proper = [
        column
        for column, cells in columns.items()
        if _mostly([not cell.islower() for cell in cells])
    ]
    return (proper or list(columns))[:_MOST_OFFERED]


def _holds_names(cells: Sequence[str]) -> bool:
    return _mostly([bool(known_name_in(cell)) for cell in cells if cell])


def _look_like_names(cells: list[str]) -> bool:
    names = [name for cell in cells if looks_like_name(name := name_in(cell))]
    distinct = set(names)
    return (
        len(names) >= 0.7 * len(cells)
        # A class, a town or a role repeats itself, and a sex or a grade is one letter.
        and (len(names) < 3 or len(distinct) > max(1, len(names) / 3))
        and _mostly([len(name) > 1 or not name.isupper() for name in names])
        and not _mostly([bool(regex.search(r"\d", cell.lstrip("0123456789"))) for cell in cells])
        and not _mostly([bool(regex.match(r"\d+,? ", cell)) for cell in cells])  # a street
        and not _mostly([bool(regex.search(r"\p{Ll}{2}\.?\p{Lu}|\p{Ll}\.\p{L}", n)) for n in names])
        and not _mostly([is_one_of(n, words.PUPIL) or is_one_of(n, words.STAFF) for n in names])
    )


def _mostly(facts: Sequence[bool]) -> bool:
    return 2 * sum(facts) > len(facts)
