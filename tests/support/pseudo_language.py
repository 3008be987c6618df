"""A made-up language, built from the source as a real one is: every letter gets a look-alike."""

import re
import subprocess
import sys
from pathlib import Path
from string import ascii_letters

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]
CODE = "eo"
_WIDE = str.maketrans(ascii_letters, "".join(chr(ord(c) + 0xFEE0) for c in ascii_letters))
_KEPT = re.compile(r"(<[^>]+>|%\(\w+\)s)")


def disguise(text):
    parts = _KEPT.split(text)
    return "".join(part if n % 2 else part.translate(_WIDE) for n, part in enumerate(parts))


def extract(folder):
    """Every message, found with the command that the docs give."""
    template = folder / "nimroom.pot"
    command = ["-m", "babel.messages.frontend", "-q", "extract", "-F", "pyproject.toml"]
    subprocess.run([sys.executable, *command, "-o", template, "."], cwd=ROOT, check=True)
    with template.open("rb") as file:
        return read_po(file, locale=CODE)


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
