"""Telling pupils' names apart."""

import unicodedata
from collections.abc import Collection
from itertools import count

from nimroom.rules.errors import BadInput
from nimroom.rules.message import UserText, message
from nimroom.rules.names import LONGEST_NAME


def name_key(name: str) -> str:
    """The same for names that differ only in case, Unicode form or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    visible = "".join(char for char in folded if unicodedata.category(char) != "Cf")
    return " ".join(visible.replace("’", "'").split())


def check_name_is_free(name: str, taken: Collection[str]) -> None:
    keys = {name_key(other) for other in taken}
    if name_key(name) in keys:
        suggestions = (f"{name[: LONGEST_NAME - 4]} {number}" for number in count(2))
        suggestion = next(option for option in suggestions if name_key(option) not in keys)
        problem = message(
            "The name “%(name)s” is taken in this class. Add an initial, or try “%(other)s”. "
            "If that is you on another device, your teacher can give you your place back.",
            name=UserText(name),
            other=UserText(suggestion),
        )
        raise BadInput(problem, "name-taken", "name")
