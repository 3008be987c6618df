"""The names that a teacher has checked or typed, one a line, to be added as they are written."""

import re
from collections.abc import Iterable

from nimroom.classroom.class_lists.limits import check_pupil_count, check_size
from nimroom.classroom.class_lists.person_names import without_numbering
from nimroom.classroom.class_lists.table import tidy
from nimroom.classroom.names import is_taken, name_key
from nimroom.rules.errors import BadInput
from nimroom.rules.message import Message, UserText, message, plural
from nimroom.rules.names import LONGEST_NAME, parse_optional_name

# Taken as written, a spreadsheet's row would store its other cells as part of a name.
_MORE_THAN_A_NAME = re.compile(r"\S\s*\t\s*\S|[,;].*[,;]|\w@\w+\.\w")
_MANY_COLUMNS = message(
    "Line %(line)s holds more than a name. Keep only the name, or have the list checked first."
)
_TOO_LONG = plural(
    "The name on line %(line)s is too long. The limit is %(count)s character.",
    "The name on line %(line)s is too long. The limit is %(count)s characters.",
    LONGEST_NAME,
)


def names_to_add(text: str, present: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """Those who are not yet in the class, once each. Text with no name at all is refused."""
    check_size(len(text), "names")
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    check_pupil_count(len(lines) // 2, "names")  # some may be repeats, or bare numbering
    taken = {name_key(name) for name in present}
    reserved_keys = {name_key(name) for name in reserved}
    new, has_names = [], False
    for number, line in lines:
        # A pupil who joined as "1. Ann" is known by that, numbering and all.
        name = tidy(line) if is_taken(tidy(line), taken) else _name_on(line[:1000], number)
        has_names = has_names or bool(name)
        if not name or is_taken(name, taken):
            continue
        if is_taken(name, reserved_keys):
            problem = message(
                "The name “%(name)s” on line %(line)s is taken by the site itself. Add an initial.",
                name=UserText(name),
            )
            raise _refusal(problem, number, "name-reserved")
        new.append(name)
        taken.add(name_key(name))
    if not has_names:
        raise BadInput(message("Type at least one name."), "missing", "names")
    check_pupil_count(len(new), "names")
    return new


def _name_on(line: str, number: int) -> str:
    text = without_numbering(line.strip().lstrip("\ufeff")).rstrip(",; \t")
    if _MORE_THAN_A_NAME.search(text):
        raise _refusal(_MANY_COLUMNS, number, "malformed")
    family, comma, given = text.partition(",")
    if len(name := tidy(f"{given} {family}" if comma else text)) > LONGEST_NAME:
        raise _refusal(_TOO_LONG, number, "limit")
    return parse_optional_name(name, "names")


def _refusal(problem: Message, number: int, cause: str) -> BadInput:
    return BadInput(problem.fill(line=str(number)), cause, "names")
