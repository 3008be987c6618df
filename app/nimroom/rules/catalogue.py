"""The games on offer. A key names a file in `rules/games/` and one in `strategy/solvers/`."""

import re
from importlib import import_module

from nimroom.rules.text import fold, parse_choice
from nimroom.rules.variant import Variant

KEYS = ("nim", "takeaway", "subtraction", "wythoff", "equal", "chomp")

VARIANTS: dict[str, type[Variant]] = {
    key: import_module(f"nimroom.rules.games.{key}").VARIANT for key in KEYS
}


def _letters(text: str) -> str:
    return re.sub(r"[\s'’-]", "", text).casefold()


_KEY_BY_NAME = {_letters(variant.name): key for key, variant in VARIANTS.items()}


def parse_variant(text: str | None) -> type[Variant]:
    """A game by its key or by the name that it is shown under."""
    typed = _letters(fold(text or "", "game"))
    return VARIANTS[_KEY_BY_NAME.get(typed) or parse_choice(text, "game", KEYS, KEYS[0])]
