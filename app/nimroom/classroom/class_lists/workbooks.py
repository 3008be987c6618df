"""An .xlsx file's sheets as rows, within limits that a small file can't get round."""

import io
import logging
import warnings
import zipfile

from nimroom.classroom.class_lists.file_kinds import OTHER_KIND
from nimroom.classroom.class_lists.limits import (
    LARGEST_UNPACKED,
    MOST_CELLS,
    MOST_ROWS,
    too_many_cells,
    unpacks_too_large,
)
from nimroom.classroom.class_lists.table import Row, make_row
from nimroom.rules.errors import BadInput
from nimroom.rules.message import message

_MOST_PARTS = 500
_MOST_TAGS = 5 * MOST_CELLS  # reading takes its time by the tag
_MOST_BLANKS = 1_500_000  # lets through a sheet with formatting in its very last row
_DAMAGED = message("That workbook is damaged, or can't be read. Save it again as .xlsx or CSV.")
_OTHER_SPREADSHEET = message(
    "That kind of spreadsheet can't be read. Open it, and save it as .xlsx or CSV."
)

_log = logging.getLogger(__name__)

# Its warnings quote from the file.
warnings.filterwarnings("ignore", module="openpyxl")


def sheets_of(data: bytes) -> list[list[Row]]:
    """The rows of each visible sheet, starting with the sheet that was open."""
    try:
        return _read_sheets(_unpacked(data))
    except BadInput:
        raise
    except Exception as failure:
        # Damage shows as a dozen kinds of error. Only the kind is logged, as some quote a cell.
        _log.warning("A workbook could not be read: %s", type(failure).__name__)
        raise BadInput(_DAMAGED, "damaged", "file") from None


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy with nothing compressed. The sizes that a zip file states can't be trusted."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        _check_kind(list(parts))
        if len(parts) > _MOST_PARTS or sum(p.file_size for p in parts.values()) > LARGEST_UNPACKED:
            raise unpacks_too_large()
        tags = 0
        for name, part in parts.items():
            # Names need no styles, and other programs write some that openpyxl refuses.
            if name == "xl/styles.xml" or not name.endswith((".xml", ".rels")):
                continue
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with source.open(part) as file:
                content = file.read(part.file_size)
            if b"<!DOCTYPE" in content.replace(b"\x00", b""):  # entities can grow without end
                raise zipfile.BadZipFile
            tags += content.count(b"<")
            if tags > _MOST_TAGS:
                raise unpacks_too_large()
            target.writestr(zipfile.ZipInfo(name), content)
    return copy


def _check_kind(parts: list[str]) -> None:
    if "content.xml" in parts or any(p.endswith((".iwa", "workbook.bin")) for p in parts):
        raise BadInput(_OTHER_SPREADSHEET, "file-kind", "file")
    if not any(part.startswith("xl/") for part in parts):
        raise BadInput(OTHER_KIND, "file-kind", "file")


def _read_sheets(file: io.BytesIO) -> list[list[Row]]:
    import openpyxl  # slow to load, and seldom needed

    workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    sheets, passed, filled = [], 0, 0
    for sheet in sorted(visible, key=lambda sheet: sheet is not workbook.active):
        sheet.reset_dimensions()  # the stated size is often wrong
        rows = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            passed += 1 + len(values)
            if passed > _MOST_BLANKS:
                raise too_many_cells("file")
            if not any(values):
                continue
            row = make_row(number, ("" if value is None else str(value) for value in values))
            if row.filled:
                rows.append(row)
                filled += len(row.cells)
                if number > MOST_ROWS or filled > MOST_CELLS:
                    raise too_many_cells("file")
        sheets.append(rows)
    return sheets
