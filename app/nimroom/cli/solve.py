"""`nimroom solve`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from nimroom.cli.options import GAMES_HELP, setup_options
from nimroom.rules.notation import format_position
from nimroom.rules.setup import parse_state
from nimroom.rules.variant import Purpose
from nimroom.strategy.cache import Progress
from nimroom.strategy.optimal import analyse


@contextmanager
def _progress_line() -> Iterator[Progress]:
    def show(text: str) -> None:
        if sys.stderr.isatty():
            click.echo(f"\r{text}", nl=False, err=True)

    try:
        yield lambda share: show(f"Solving: {share:4.0%}")
    finally:
        show(" " * 13 + "\r")


@click.command(epilog=GAMES_HELP)
@click.argument("game")
@setup_options
@click.option("--json", "as_json", is_flag=True, help="Print the API's object.")
def solve(as_json: bool, **fields: str) -> None:
    """Print who wins and every winning move."""
    rules, state = parse_state(fields, Purpose.SOLVE)
    analysis = analyse(rules, state, _progress_line)
    if as_json:
        click.echo(json.dumps(analysis.as_dict()))
        return
    position = format_position(analysis.position)
    click.echo(f"{rules.name} {position}. {rules.sentence()} {rules.ending()}")
    click.echo(f"The player to move {'wins' if analysis.outcome == 'win' else 'loses'}.")
    click.echo(f"Winning moves: {' '.join(analysis.winning_moves) or 'none'}")
