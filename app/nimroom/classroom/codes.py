"""Codes that are read off a screen and typed. Their length tells the three kinds apart."""

from enum import IntEnum
from random import Random

from nimroom.rules.text import fold

# No look-alikes (0/O, 1/I/L, 2/Z, 5/S, 6/G, 8/B), and no vowels to spell rude words with.
ALPHABET = "CDFGHJKMNPQRTVWXY3479"


class CodeKind(IntEnum):
    CLASS = 6
    INVITATION = 7
    RETURN = 8


def new_code(kind: CodeKind, rng: Random) -> str:
    return "".join(rng.choice(ALPHABET) for _ in range(kind))


def clean_code(text: str) -> str:
    return "".join(fold(text, "code").replace("-", " ").split()).upper()


def kind_of(code: str) -> CodeKind | None:
    if len(code) in tuple(CodeKind) and set(code) <= set(ALPHABET):
        return CodeKind(len(code))
    return None
