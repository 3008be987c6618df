"""The fields that set a game up. Scripts hide those that the chosen game ignores."""

from dataclasses import dataclass

from nimroom.present.forms import GAME_NAMES, Menu, Option, menu
from nimroom.rules.catalogue import GAME_FIELDS, VARIANTS
from nimroom.rules.fields import SetupField
from nimroom.rules.message import Message, in_context
from nimroom.rules.text import Fields

_USUAL = {
    key: {field.name: usual for field, usual in variant.defaults.items()}
    for key, variant in VARIANTS.items()
}
_AS_USUAL = in_context("the usual choice for the game", "as usual")


@dataclass(frozen=True)
class SetupInput:
    field: SetupField
    value: str
    optional_label: Message | None  # for a game in which the field is usually blank
    menu: Menu | None


@dataclass(frozen=True)
class SetupForm:
    game: Menu
    inputs: list[SetupInput]
    usual: dict[str, dict[str, str]]  # by game, then by field


def _choices(field: SetupField, chosen: str) -> Menu:
    chosen = chosen.strip().lower()
    options = [Option(c.value, c.label, c.value == chosen, c.label_if_usual) for c in field.choices]
    return Menu(field.name, [Option("", _AS_USUAL, not chosen), *options])


def setup_form(values: Fields) -> SetupForm:
    inputs = []
    for name, (field, *others) in GAME_FIELDS.items():
        optional_label = others[0].label if others else None
        chosen = _choices(field, values.get(name, "")) if field.choices else None
        inputs.append(SetupInput(field, values.get(name, ""), optional_label, chosen))
    return SetupForm(menu("game", GAME_NAMES, values.get("game")), inputs, _USUAL)
