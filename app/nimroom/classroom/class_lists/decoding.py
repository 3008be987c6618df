"""A text file's bytes as text. A list is too short for statistics, so spelling decides."""

import codecs
import re

import regex

from nimroom.classroom.class_lists.file_kinds import OTHER_KIND
from nimroom.classroom.class_lists.headings import Heading, heading_of
from nimroom.rules.errors import BadInput
from nimroom.rules.message import message

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # starts like UTF-16's mark, so it is tried first
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
# What the wrong code page makes of a name: Zo‘, LŽa, £ukasz, Àííà.
_GARBLED = regex.compile(
    r"[^\x00-\x7f]{4}|\p{Ll}[^\P{Lu}A-Z]|\p{Lu}[^\P{Lu}A-Z]\p{Ll}"
    r"|\p{L}[^\p{L}’´–—·°\xa0\xad»”“…]|[^\p{L}’‘´–—·\xa0\xad«“„•¿¡]\p{L}|\ufffd"
)
_UNKNOWN = message(
    "The letters in that file can't be read, because its encoding is not known. Save it as .xlsx "
    "or as “CSV UTF-8”, or paste the names."
)


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    try:
        text = data.decode(encoding or _unmarked_encoding(data))
    except UnicodeDecodeError:
        if _is_binary(data.decode("latin-1")):
            raise BadInput(OTHER_KIND, "file-kind", "file") from None
        text = _from_code_page(data)
    if _is_binary(text):
        raise BadInput(OTHER_KIND, "file-kind", "file")
    return text.replace("\x00", "")


def _is_binary(text: str) -> bool:
    start = text[:4096].rstrip("\x00")
    return len(_BINARY.findall(start)) > max(1, len(start) / 50)  # some exports leave a few


def _unmarked_encoding(data: bytes) -> str:
    """In UTF-16 every space and separator has a zero byte, always on the same side."""
    start = data[:4096].rstrip(b"\x00")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(start) / 40, 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _from_code_page(data: bytes) -> str:
    arabic = data.decode("cp1256")
    cells = re.split(r"[,;\t\r\n\"]", arabic[:4096])
    if any(regex.match(r"\p{Arabic}", c) and heading_of(c) is not Heading.UNKNOWN for c in cells):
        return arabic
    # UTF-8 with a stray byte would pass for Windows-1252, with every accent wrong.
    if not re.search(rb"[\xc3-\xc5][\x80-\x91\x93-\xbf]", data):
        for encoding, allowance in (("cp1252", 0.2), ("mac-roman", 0)):
            text = data.decode(encoding, "replace")
            words = [word for word in _WORD.findall(text[:65536]) if not word.isascii()]
            if sum(bool(_GARBLED.search(word)) for word in words) <= allowance * len(words):
                return text
    raise BadInput(_UNKNOWN, "encoding", "file") from None
