"""Files that are no class list, and what to do about each."""

import re

from nimroom.rules.errors import BadInput
from nimroom.rules.message import message

OTHER_KIND = message(
    "That file is not a workbook or a text file. Upload an .xlsx or CSV file, or paste the names."
)
_KINDS = {
    rb"\s*%PDF-": message(
        "That file is a PDF. Export the list as .xlsx or CSV, or copy the names and paste them."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|BM....\x00{4}"
    rb"|\x00...ftyp(hei|mif|avif)": message(
        "That file is a picture. Export the list as .xlsx or CSV, or type the names."
    ),
    rb"\xd0\xcf\x11\xe0": message(
        "That is an older Office file, or one with a password. Open it, and save it as .xlsx or "
        "CSV with no password."
    ),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|\?xml|html|table|meta|head|svg)": message(
        "That file is a web page or XML. Open it in a spreadsheet, and save it as .xlsx or CSV."
    ),
    rb"(\xef\xbb\xbf)?\s*(\{\\rtf|\{\s*\"|\[\s*[{\[\"]|BEGIN:V)": OTHER_KIND,
}


def refuse_other_kinds(data: bytes) -> None:
    for start, problem in _KINDS.items():
        if re.match(start, data[:1024], re.DOTALL):
            raise BadInput(problem, "file-kind", "file")
