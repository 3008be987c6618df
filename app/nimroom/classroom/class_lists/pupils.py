"""The pupils in a table whose columns are known."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from nimroom.classroom.class_lists import heading_words as words
from nimroom.classroom.class_lists.columns import Columns
from nimroom.classroom.class_lists.headings import Heading, HeadingRow, is_one_of, word_key
from nimroom.classroom.class_lists.limits import check_pupil_count
from nimroom.classroom.class_lists.person_names import (
    ListedPupil,
    has_family_in_capitals,
    known_name_in,
    split_name,
    without_numbering,
)
from nimroom.classroom.class_lists.table import Row
from nimroom.classroom.names import name_key
from nimroom.rules.errors import BadInput
from nimroom.rules.message import message

# What is left of letters that were saved in the wrong encoding: ZoÃ«, Zo?, L�a.
_SPOILT = regex.compile(r"\ufffd|[ÃÅ][\x80-\xbf‰€œŸ‚„–˜]|\p{L}\?+\p{L}|^\?+\p{L}|^\?\?")


@dataclass(frozen=True)
class ClassList:
    pupils: tuple[ListedPupil, ...]
    skipped_rows: tuple[int, ...] = ()  # rows that name no pupil: a title, a teacher, a total
    repeated_rows: tuple[int, ...] = ()  # rows taken for a pupil who is higher up the list
    other_sheets: bool = False  # the workbook has more sheets, which were not read


def pupils_in(
    rows: Sequence[Row], columns: Columns, found: HeadingRow | None, field: str
) -> ClassList:
    """`rows` are those below the headings."""
    named = _pupil_rows(rows, columns, found)
    for row in named:
        if any(_SPOILT.search(row.cell(at)) for at in (columns.given, *columns.family)):
            problem = message(
                "The name in row %(row)s has lost some of its letters. Export the list again as "
                ".xlsx or “CSV UTF-8”, or correct that name.",
                row=str(row.number),
            )
            raise BadInput(problem, "encoding", field)
    # One "TJ Hart" doesn't make capitals the list's way of marking family names.
    capitals = sum(has_family_in_capitals(row.cell(columns.given)) for row in named)
    identity = found.columns(Heading.IDENTITY) if found else []
    pupils: list[ListedPupil] = []
    used, repeated = set(), []
    seen: defaultdict[str, list[Row]] = defaultdict(list)
    for row in named:
        if pupil := _pupil(row, columns, by_capitals=2 * capitals >= len(named)):
            used.add(row.number)
            namesakes = seen[name_key(pupil.full_name)]
            # "Sam" twice in a list of given names is two pupils, unless an id says otherwise.
            of_given_names = columns.given_only or len(row.filled) == 1 or not found
            is_bare = of_given_names and not pupil.family and not any(map(row.cell, identity))
            if not is_bare and any(_may_be_one(row, other, identity) for other in namesakes):
                repeated.append(row.number)
            else:
                namesakes.append(row)
                pupils.append(pupil)
                check_pupil_count(len(pupils), field)
    skipped = tuple(row.number for row in rows if row.number not in used)
    return ClassList(tuple(pupils), skipped, tuple(repeated))


def is_title(cell: str) -> bool:
    text = without_numbering(cell)
    first_word, _, rest = text.partition(" ")
    return (
        is_one_of(text, words.NOT_A_PUPIL)
        or text.startswith("#")
        or bool(regex.search(r":(?!\S)|^Page \d", text))
        or (bool(rest) and is_one_of(first_word, words.TITLE) and not first_word.endswith(","))
    )


def _pupil_rows(rows: Sequence[Row], columns: Columns, found: HeadingRow | None) -> list[Row]:
    kept: list[Row] = []
    for row in rows:
        if found and word_key(row.cell(columns.given)) == word_key(found.labels[columns.given]):
            # The headings again, in a new section or page, perhaps under a title of its own.
            if kept and _is_section_title(kept[-1], kept[0], row):
                kept.pop()
        elif not _is_summary(row, columns):
            kept.append(row)
    for column in found.columns(Heading.STATUS) if found else ():
        kept = [row for row in kept if word_key(row.cell(column)) != "tobedeleted"]
    for column in found.columns(Heading.ROLE)[:1] if found else ():
        students = [row for row in kept if _has_role(row.cell(column), words.PUPIL)]
        # A meeting has no students, only an organiser, presenters and attendees.
        kept = students or [row for row in kept if not _has_role(row.cell(column), words.STAFF)]
    return kept


def _is_section_title(row: Row, first: Row, headings: Row) -> bool:
    """Such as "3. In-Meeting Activities" in a report from Teams."""
    numbered = [without_numbering(each.cell(0)) != each.cell(0) for each in (first, row)]
    return len(row.filled) == 1 < len(headings.filled) or numbered == [False, True]


def _has_role(cell: str, word_list: str) -> bool:
    return any(is_one_of(role, word_list) for role in cell.split(","))


def _is_summary(row: Row, columns: Columns) -> bool:
    """Judged by the whole name, as Page, Mean and Date are also family names."""
    cells = (row.cell(column) for column in sorted((columns.given, *columns.family)))
    names = [cell for cell in cells if known_name_in(cell)]
    if len(names) > 1:
        return is_one_of(" ".join(names), words.NOT_A_PUPIL)
    return any(map(is_title, names))


def _pupil(row: Row, columns: Columns, by_capitals: bool) -> ListedPupil | None:
    given = known_name_in(row.cell(columns.given))
    family = " ".join(filter(None, (known_name_in(row.cell(at)) for at in columns.family)))
    if not given:
        # Someone with one name may have it in either column.
        is_one_name = family and not row.cell(columns.given) and len(row.filled) > 1
        return ListedPupil(family) if is_one_name else None
    if columns.given_only:
        pupil = ListedPupil(given, _without_given(family, given))
    else:
        pupil = split_name(given, columns.family_first, by_capitals)
    return ListedPupil(known_name_in(row.cell(columns.preferred)) or pupil.given, pupil.family)


def _without_given(family: str, given: str) -> str:
    """The family name, where its column holds the whole name."""
    return family.removeprefix(f"{given} ").removesuffix(f" {given}").rstrip(",،")


def _may_be_one(row: Row, other: Row, identity: list[int]) -> bool:
    pairs = ((row.cell(column), other.cell(column)) for column in identity)
    return all(a.casefold() == b.casefold() for a, b in pairs if a and b)
