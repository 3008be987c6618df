"""Choosing a language: the picker on every page, and a class's own."""

from collections.abc import Sequence
from typing import NamedTuple

from nimroom.present.forms import Menu, menu
from nimroom.rules.message import Value, in_context, message
from nimroom.translations import Language

AUTOMATIC = "auto"


class Choice(NamedTuple):
    address: str
    name: Value
    written_in: Language
    is_current: bool


def choices(
    offered: Sequence[Language], shown: Language, is_own_choice: bool, address: str
) -> list[Choice]:
    """Each language is named in itself, so that it can be found from any other."""
    found = [Choice(address + each.code, each.name, each, each is shown) for each in offered]
    if is_own_choice:
        name = in_context("the class's language, or else the browser's", "Automatic")
        found.append(Choice(address + AUTOMATIC, name, shown, False))
    return found


def class_menu(offered: Sequence[Language], chosen: str) -> Menu:
    options: dict[str, Value] = {AUTOMATIC: message("Each browser's own")}
    return menu("language", options | {each.code: each.name for each in offered}, chosen)
