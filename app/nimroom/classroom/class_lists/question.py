"""Asking the teacher which columns hold the names, with nothing kept on the server meanwhile."""

from collections.abc import Sequence
from dataclasses import dataclass

from nimroom.classroom.class_lists.columns import Columns
from nimroom.classroom.class_lists.limits import MOST_ROWS, check_size, too_many_cells
from nimroom.classroom.class_lists.person_names import looks_like_name, name_in
from nimroom.classroom.class_lists.pupils import ClassList, pupils_in
from nimroom.classroom.class_lists.table import Row, make_row
from nimroom.rules.errors import BadInput
from nimroom.rules.message import message
from nimroom.rules.text import Fields

_EXAMPLES = 3


@dataclass(frozen=True)
class Column:
    value: str  # what the form sends as `given` or `family`
    heading: str  # may be empty
    examples: tuple[str, ...]


@dataclass(frozen=True)
class ColumnQuestion:
    """The form sends `table` back as it is, with the columns chosen as `given` and `family`."""

    table: str
    columns: tuple[Column, ...]

    @classmethod
    def again(cls, fields: Fields) -> "ColumnQuestion":
        """The question that a refused answer was to, less its headings."""
        rows = _rows(fields)
        return ask(rows, range(_width(rows)), None)


def ask(rows: Sequence[Row], columns: Sequence[int], labels: Row | None) -> ColumnQuestion:
    def name(row: Row, column: int) -> str:
        return text if looks_like_name(text := name_in(row.cell(column))) else ""

    names = {row.number: [name(row, column) for column in columns] for row in rows}
    # Blank lines keep each row at its number.
    last = max(names, default=0)
    table = "\n".join("\t".join(names.get(number, ())) for number in range(1, last + 1))
    offered = (
        Column(
            str(index + 1),
            name(labels, column) if labels else "",
            tuple(cells[index] for cells in names.values() if cells[index])[:_EXAMPLES],
        )
        for index, column in enumerate(columns)
    )
    return ColumnQuestion(table, tuple(offered))


def read_answer(fields: Fields) -> ClassList:
    """Takes `table`, `given`, `family` and `headed`. With no `family`, `given` is whole names."""
    rows = _rows(fields)[1:] if fields.get("headed") else _rows(fields)
    columns = {str(column + 1): column for column in range(_width(rows))}
    given, family = fields.get("given", ""), fields.get("family", "")
    if given not in columns:
        raise BadInput(message("Choose the column that holds the given names."), "missing", "given")
    if family and (family == given or family not in columns):
        problem = message("Choose another column for the family names, or none.")
        raise BadInput(problem, "unknown", "family")
    chosen = Columns(columns[given], (columns[family],) if family else (), given_only=bool(family))
    return pupils_in(rows, chosen, None, "table")


def _rows(fields: Fields) -> list[Row]:
    table = fields.get("table", "")
    check_size(len(table), "table")
    lines = [(number, line) for number, line in enumerate(table.splitlines(), 1) if line.strip()]
    if len(lines) > MOST_ROWS:
        raise too_many_cells("table")
    return [make_row(number, line.split("\t", 9)[:9]) for number, line in lines]


def _width(rows: Sequence[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)
