"""CSV that spreadsheets open with accents intact and nothing run as a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable


def _inert(cell: str | int) -> str | int:
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).lstrip().startswith(
        tuple("=+-@")
    ):
        return f"'{cell}"
    return cell


def to_csv(rows: Iterable[Iterable[str | int]]) -> bytes:
    text = io.StringIO()
    # All text is quoted, so that a name holding ";" stays whole where that is the separator.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the byte order mark
