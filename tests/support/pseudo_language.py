"""A made-up language, built from the source as a real one is: every letter gets a look-alike."""

import re
from string import ascii_letters

from babel.messages.mofile import write_mo

CODE = "eo"
_WIDE = str.maketrans(ascii_letters, "".join(chr(ord(c) + 0xFEE0) for c in ascii_letters))
_KEPT = re.compile(r"(<[^>]+>|%\(\w+\)s)")


def disguise(text):
    parts = _KEPT.split(text)
    return "".join(part if n % 2 else part.translate(_WIDE) for n, part in enumerate(parts))


def compile_into(folder, catalogue):
    for message in catalogue:
        if message.id:
            message.string = (
                tuple(map(disguise, message.id)) if message.pluralizable else disguise(message.id)
            )
    target = folder / CODE / "LC_MESSAGES" / "nimroom.mo"
    target.parent.mkdir(parents=True)
    with target.open("wb") as file:
        write_mo(file, catalogue)
