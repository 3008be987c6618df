"""A file or pasted text as a list of pupils, or as a question about its columns."""

from collections import Counter
from dataclasses import replace

from nimroom.classroom.class_lists.columns import Columns, columns_by_heading, name_like_columns
from nimroom.classroom.class_lists.decoding import decode
from nimroom.classroom.class_lists.file_kinds import refuse_other_kinds
from nimroom.classroom.class_lists.heading_words import TITLE
from nimroom.classroom.class_lists.headings import (
    OTHER_FACTS,
    HeadingRow,
    find_headings,
    heading_of,
    is_one_of,
)
from nimroom.classroom.class_lists.limits import check_pupil_count, check_size
from nimroom.classroom.class_lists.person_names import (
    known_name_in,
    looks_like_name,
    name_in,
    without_numbering,
)
from nimroom.classroom.class_lists.pupils import ClassList, is_title, pupils_in
from nimroom.classroom.class_lists.question import ColumnQuestion, ask
from nimroom.classroom.class_lists.table import Row
from nimroom.classroom.class_lists.text_tables import rows_of_text
from nimroom.classroom.class_lists.workbooks import sheets_of
from nimroom.rules.errors import BadInput
from nimroom.rules.message import message


def read_file(data: bytes) -> ClassList | ColumnQuestion:
    """The file's content decides how it is read, as its name is often wrong."""
    check_size(len(data), "file")
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        refuse_other_kinds(data)
        return _read_first([rows_of_text(decode(data), "file")], "file")
    sheets = [rows for rows in sheets_of(data) if rows]
    # A sheet of notes often comes before the list.
    return _read_first(sorted(sheets, key=lambda rows: not find_headings(rows)), "file")


def read_pasted(text: str, field: str = "names") -> ClassList | ColumnQuestion:
    check_size(len(text), field)
    return _read_first([rows_of_text(text, field)], field)


def _read_first(sheets: list[list[Row]], field: str) -> ClassList | ColumnQuestion:
    for rows in sheets:
        result = _read(rows, field)
        if isinstance(result, ColumnQuestion):
            return result
        if result and result.pupils:
            return replace(result, other_sheets=len(sheets) > 1)
    problem = message(
        "No pupils' names were found. Put one name on each line, or head the columns "
        "“First name” and “Last name”."
    )
    raise BadInput(problem, "no-names", field)


def _read(rows: list[Row], field: str) -> ClassList | ColumnQuestion | None:
    if found := find_headings(rows):
        if columns := columns_by_heading(found, rows[found.index + 1 :]):
            return pupils_in(rows[found.index + 1 :], columns, found, field)
    elif all(len(row.filled) == 1 for row in rows):
        if rows and len(rows[0].filled[0].split()) == 1 and _names_other_facts(rows[0]):
            return None  # a column of passwords, say
        lines = [Row(row.number, tuple(row.filled)) for row in rows]
        if _starts_with_title(lines):
            lines[0] = Row(lines[0].number, ())
        return pupils_in(lines, Columns(0), None, field)
    else:
        found = _unknown_headings(rows)
    body = rows[found.index + 1 :] if found else rows
    table = _without_titles(body)
    candidates = name_like_columns(table, found)
    if not candidates:
        return None
    if len(candidates) == 1 and not found:
        return pupils_in(body, Columns(candidates[0]), None, field)
    check_pupil_count(len({tuple(map(row.cell, candidates)) for row in table}), field)
    return ask(table, candidates, rows[found.index] if found else None)


def _starts_with_title(lines: list[Row]) -> bool:
    """A first line such as "Maths set 2" or "Mx Hart's class", above lines that are unlike it."""

    def is_odd(line: Row) -> bool:
        text = without_numbering(line.cell(0)).rstrip(".")
        return known_name_in(text) != text or any(is_one_of(word, TITLE) for word in text.split())

    if len(lines) < 2:
        return False
    stands_apart = lines[1].number > lines[0].number + 1
    names_a_class = any(is_one_of(word, TITLE) for word in lines[0].cell(0).split())
    return is_odd(lines[0]) and (stands_apart or names_a_class) and not is_odd(lines[1])


def _without_titles(rows: list[Row]) -> list[Row]:
    widths = Counter(len(row.filled) > 1 for row in rows)
    if widths[True] < widths[False]:
        return rows
    first = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
    return [row for row in rows[first:] if not is_title(row.filled[0]) or len(row.filled) > 1]


def _names_other_facts(row: Row) -> bool:
    return any(heading_of(cell) in OTHER_FACTS for cell in row.filled)


def _unknown_headings(rows: list[Row]) -> HeadingRow | None:
    """A first row that has words where the other rows have numbers, or that names other facts."""
    table = _without_titles(rows)
    if len(table) < 2:
        return None
    first, *rest = table
    over_numbers = any(
        looks_like_name(cell)
        and all(row.cell(column) and not name_in(row.cell(column)) for row in rest[:10])
        for column, cell in enumerate(first.cells)
    )
    has_numbers = any(char.isdigit() for cell in first.cells for char in cell)
    if not has_numbers and (
        over_numbers or (_names_other_facts(first) > _names_other_facts(rest[0]))
    ):
        return HeadingRow(rows.index(first), first.cells, list(map(heading_of, first.cells)))
    return None
