"""Strict readers for what people type: numbers, lists, option words and names."""

import re
import unicodedata
from collections.abc import Sequence

from nimroom.rules.errors import BadInput

LARGEST_NUMBER = 10**15
LONGEST_TEXT = 8000  # holds all 999 amounts of a Subtraction game
LONGEST_NAME = 40
LONGEST_TITLE = 80

# NFKC would also turn "²" into "2", so only full-width forms and punctuation are folded.
_FOLDED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {
    ord(odd): ord(plain) for odd, plain in zip("、､،−–\u200b\ufeff", ",,,--  ", strict=True)
}
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def quoted(text: str) -> str:
    """A short, printable copy of someone's text, fit for a message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:20])
    return f"“{shown}{'…' if len(text) > 20 else ''}”"


def refuse(field: str, problem: str, cause: str) -> BadInput:
    return BadInput(f"{field.capitalize()}: {problem}", cause, field)


def fold(text: str, field: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise refuse(field, f"that is too long. The limit is {LONGEST_TEXT:,} characters.", "limit")
    return text.translate(_FOLDED).strip()


def parse_integer(text: str, field: str) -> int:
    """A whole number, perhaps negative, written in digits alone."""
    text = fold(text, field)
    if not text:
        raise refuse(field, "a number is missing.", "missing")
    if not re.fullmatch(r"-?\d+", text):
        raise refuse(field, f"{quoted(text)} is not a whole number in digits, like 3.", "malformed")
    if len(text) > 40 or abs(int(text)) > LARGEST_NUMBER:
        raise refuse(field, f"that number is too large. The limit is {LARGEST_NUMBER:,}.", "limit")
    return int(text)


def parse_number(text: str, field: str, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    number = parse_integer(text, field)
    if number < least:
        problem = "is negative" if number < 0 else "is too small"
        raise refuse(field, f"{number} {problem}. Use {least} or more.", "too-small")
    if number > most:
        raise refuse(field, f"{number:,} is too large. The limit is {most:,}.", "limit")
    return number


def parse_numbers(
    text: str, field: str, least: int = 0, most: int = LARGEST_NUMBER
) -> tuple[int, ...]:
    text = fold(text, field)
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1]
    items = re.split(r" ?[,;] ?| ", " ".join(text.split()).strip(",; "))
    return tuple(parse_number(item, field, least, most) for item in items)


def parse_choice(text: str | None, field: str, choices: Sequence[str], default: str) -> str:
    word = fold(text or "", field).casefold()
    if word and word not in choices:
        raise refuse(field, f"{quoted(word)} is not one of {listed(choices, 'or')}.", "unknown")
    return word or default


def parse_switch(text: str | None, field: str, default: bool = False) -> bool:
    return parse_choice(text, field, ("on", "off"), "on" if default else "off") == "on"


def parse_name(text: str | None, field: str, default: str = "", longest: int = LONGEST_NAME) -> str:
    """A name as typed, less stray spaces. It is required unless there is a default."""
    name = unicodedata.normalize("NFC", " ".join((text or "")[:LONGEST_TEXT].split()))
    if len(name) > longest:
        raise refuse(field, f"that is too long. The limit is {longest} characters.", "limit")
    categories = [unicodedata.category(char) for char in name if char not in _BLANK_LETTERS]
    if "Cc" in categories or "Cs" in categories or _DIRECTION_OVERRIDES.search(name):
        raise refuse(field, "it holds a hidden control character. Type it again.", "malformed")
    if any(category[0] in "LNPS" for category in categories):
        return name
    if not default:
        raise refuse(field, "please fill this in.", "missing")
    return default


def listed(items: Sequence[object], word: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
