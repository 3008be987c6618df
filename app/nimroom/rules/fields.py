"""Setup fields. A game declares those that it uses, and forms and commands offer them all."""

from dataclasses import dataclass, field

from nimroom.rules.message import Message, in_context, message


@dataclass(frozen=True)
class FieldChoice:
    value: str
    label: Message
    label_if_usual: Message


@dataclass(frozen=True, eq=False)
class SetupField:
    name: str
    label: Message
    help: str  # for the command line, which stays English
    order: int  # a form shows its fields in this order
    is_list: bool = False
    is_position: bool = False  # it sets the position, and not the rules
    choices: tuple[FieldChoice, ...] = ()
    presets: dict[Message, tuple[str, ...]] = field(default_factory=dict)  # values, by their kind


PILES = SetupField(
    "piles",
    message("Piles"),
    "Pile sizes, such as 3,4,5.",
    order=30,
    is_list=True,
    is_position=True,
)
LAST = SetupField(
    "last",
    message("The last counter"),
    "What taking the last counter does.",
    order=90,
    choices=(
        FieldChoice(
            "wins",
            in_context("the last counter", "wins"),
            in_context("the last counter", "wins, as usual"),
        ),
        FieldChoice(
            "loses",
            in_context("the last counter", "loses"),
            in_context("the last counter", "loses, as usual"),
        ),
    ),
)
