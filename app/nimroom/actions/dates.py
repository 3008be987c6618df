"""Calendar days, which are those of the server's time zone."""

import re
from datetime import date

from nimroom.rules.errors import invalid
from nimroom.rules.message import message
from nimroom.rules.text import excerpt, fold


def day_of(moment: int) -> date:
    return date.fromtimestamp(moment)


def parse_due(text: str | None) -> str:
    """A date as 2030-01-31, or blank for none."""
    if not (typed := fold(text or "", "due")):
        return ""
    problem = message("“%(typed)s” is not a date. Type one like 2030-01-31.", typed=excerpt(typed))
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", typed):
        raise invalid("due", problem, "malformed")
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        raise invalid("due", problem, "malformed") from None


def is_past(due: str, moment: int) -> bool:
    return bool(due) and day_of(moment) > date.fromisoformat(due)
