"""Options that several commands share."""

from collections.abc import Callable

import click

from nimroom.rules.catalogue import KEYS

GAMES_HELP = f"GAME is one of: {', '.join(KEYS)}."

_SETUP_OPTIONS = {
    "piles": ("LIST", "Pile sizes, such as 3,4,5. In Chomp, row lengths."),
    "max": ("N", "Take-away: the most that one move takes."),
    "amounts": ("LIST", "Subtraction: the amounts that a move may take."),
    "rows": ("N", "Chomp: the bar's rows."),
    "cols": ("N", "Chomp: the bar's columns."),
    "last": ("wins|loses", "What taking the last counter does."),
}


def setup_options(command: Callable[..., None]) -> Callable[..., None]:
    # Plain text, so that the rules' own parser reads it just as it reads a form.
    for name, (metavar, text) in reversed(_SETUP_OPTIONS.items()):
        command = click.option(f"--{name}", default="", metavar=metavar, help=text)(command)
    return command


data_dir_option = click.option("--data-dir", metavar="DIR", help="Where the database is kept.")
