"""Text as rows: CSV with any common separator, pasted columns, or a name a line."""

import csv
import re
from collections.abc import Iterator

from nimroom.classroom.class_lists.headings import find_headings
from nimroom.classroom.class_lists.limits import MOST_CELLS, MOST_ROWS, too_many_cells
from nimroom.classroom.class_lists.person_names import is_suffix, looks_like_name, name_in
from nimroom.classroom.class_lists.table import Row, make_row

_SEPARATORS = "\t;|,،"
_LINE_END = re.compile("\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]")
_SAMPLE_LINES = 80
_LONGEST_LINE = 50_000


def rows_of_text(text: str, field: str) -> list[Row]:
    """The rows that hold anything."""
    lines = _LINE_END.split(text.lstrip("\ufeff").rstrip())
    if len(lines) > 10 * MOST_ROWS or max(map(len, lines)) > _LONGEST_LINE:
        raise too_many_cells(field)
    if re.fullmatch(r'"?sep=."?[,;\t]*', lines[0], re.IGNORECASE):  # a hint for Excel
        lines[0] = ""
    rows = _split(lines, _separator(lines, field), field)
    if _is_one_line_of_names(rows):
        return [Row(rows[0].number, (name,)) for name in rows[0].filled]
    return rows


def _is_one_line_of_names(rows: list[Row]) -> bool:
    """Such as "Ann, Ben, Cy"."""
    if len(rows) != 1 or find_headings(rows):
        return False
    return len(rows[0].filled) > 2 and all(map(looks_like_name, rows[0].filled))


def _separator(lines: list[str], field: str) -> str:
    sample = [line[:2000] for line in lines if line.strip()][:_SAMPLE_LINES]
    text = "\n".join(sample)
    tables = {mark: _split(sample, mark, field) for mark in _SEPARATORS if mark in text}
    for mark, rows in tables.items():
        if (found := find_headings(rows)) and len(rows[found.index].cells) > 1:
            return mark
    for mark, rows in tables.items():
        split = [row for row in rows if len(row.cells) > 1]
        if mark in ",،" and _are_inverted_names(split, mark, text):
            continue
        # A title, or one line with a stray mark, makes no table.
        if split and 2 * len(split) >= len(rows):
            return mark
    return "\t"


def _are_inverted_names(rows: list[Row], comma: str, text: str) -> bool:
    """People type "Hart, Zoë". Programs write their columns with no space after the comma."""
    names = sum(
        sum(not is_suffix(cell) for cell in row.cells) == 2
        and all(looks_like_name(name_in(cell)) for cell in row.cells)
        for row in rows
    )
    return 2 * names > len(rows) and 2 * text.count(f"{comma} ") > text.count(comma)


def _split(lines: list[str], separator: str, field: str) -> list[Row]:
    try:
        return _collect(_records(lines, separator), field)
    except csv.Error:
        # A quote that is never closed would swallow the pupils below it.
        return _collect(_single_lines(lines, separator), field)


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    ended = (f"{line}\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)


def _single_lines(lines: list[str], separator: str) -> Iterator[list[str]]:
    for line in lines:
        paired = line.replace('"', "") if line.count('"') % 2 else line
        yield next(csv.reader([paired], delimiter=separator, skipinitialspace=True), [])


def _collect(records: Iterator[list[str]], field: str) -> list[Row]:
    rows, cell_count = [], 0
    for number, cells in enumerate(records, start=1):
        if any(cells) and (row := make_row(number, cells)).filled:
            rows.append(row)
            cell_count += len(cells)
            if len(rows) > MOST_ROWS or cell_count > MOST_CELLS:
                raise too_many_cells(field)
    return rows
