"""`nimroom play`."""

import sys
from collections.abc import Callable
from random import Random
from typing import TypeVar

import click

from nimroom.cli.drawing import draw
from nimroom.cli.options import GAMES_HELP, setup_options
from nimroom.match import COMPUTER_NAME, VIEWS
from nimroom.rules.errors import NimroomError
from nimroom.rules.game import Game
from nimroom.rules.games.chomp import Chomp
from nimroom.rules.notation import Bite, Position, Take, parse_piles
from nimroom.rules.piles import PileGame
from nimroom.rules.setup import parse_first, parse_setup
from nimroom.rules.text import parse_choice, parse_integer, parse_name
from nimroom.rules.words import describe_ending, describe_move
from nimroom.strategy.computer import choose_move, parse_level

Answer = TypeVar("Answer")


def _ask(question: str, read: Callable[[str], Answer]) -> Answer:
    while True:
        click.echo(f"{question} ", nl=False)
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            click.echo()  # nobody's Enter key ended the question's line
        try:
            return read(line.lstrip("\ufeff"))
        except NimroomError as refusal:
            click.echo(str(refusal))


def _ask_name(player: int) -> str:
    default = f"Player {player}"
    return _ask(f"{default}, what is your name?", lambda text: parse_name(text, "name", default))


def _ask_take(game: Game, rules: PileGame, name: str) -> Game:
    if len(game.position) == 1:
        return _ask(f"{name}, how many do you take?", game.play)

    def read_piles(text: str) -> Game | Position:
        if any(char.isdigit() for char in text):
            return game.play(text)
        rules.check_piles(game.position, parse_piles(text))
        return parse_piles(text)

    several = len(rules.groups(len(game.position))) > len(game.position)
    piles = _ask(f"{name}, which pile{' or piles' * several}?", read_piles)
    if isinstance(piles, Game):
        return piles
    return _ask("How many?", lambda text: game.play(Take(piles, parse_integer(text, "count"))))


def _ask_bite(game: Game, rules: Chomp, name: str) -> Game:
    def read_row(text: str) -> Game | int:
        if "c" in text.casefold():
            return game.play(text)
        row = parse_integer(text, "row") - 1
        rules.check_row(game.position, row)
        return row

    row = _ask(f"{name}, which row?", read_row)
    if isinstance(row, Game):
        return row
    return _ask(
        "Which column?", lambda text: game.play(Bite(row, parse_integer(text, "column") - 1))
    )


def _ask_move(game: Game, name: str) -> Game:
    if isinstance(game.rules, PileGame):
        return _ask_take(game, game.rules, name)
    if isinstance(game.rules, Chomp):
        return _ask_bite(game, game.rules, name)
    return _ask(f"{name}, your move?", game.play)


def _run(game: Game, view: str, level: str | None) -> None:
    click.echo(f"{game.rules.name}. {game.rules.sentence()} {game.rules.ending()}")
    names = [_ask_name(1), COMPUTER_NAME if level else _ask_name(2)]
    while True:
        click.echo(f"\n{draw(game, view)}")
        if (turn := game.turn) is None:
            break
        if level and turn == 2:
            move = choose_move(game, level, Random())
            click.echo(f"{COMPUTER_NAME} takes {describe_move(move, game.position)}.")
            game = game.play(move)
        else:
            game = _ask_move(game, names[turn - 1])
    assert game.winner
    click.echo(describe_ending(game, names))
    click.echo(f"{names[game.winner - 1]} wins!")


@click.command(epilog=GAMES_HELP)
@click.argument("game", default="nim")
@setup_options
@click.option("--view", default="", metavar="numbers|rows|columns", help="How to draw the piles.")
@click.option(
    "--dignity", default="", metavar="on|off", help="End when one losing counter is left."
)
@click.option("--opponent", default="", metavar="human|computer", help="Who player 2 is.")
@click.option("--level", default="", metavar="easy|medium|perfect", help="The computer's level.")
@click.option("--first", default="", metavar="1|2", help="Who starts.")
def play(view: str, opponent: str, level: str, first: str, **fields: str) -> None:
    """Play in the terminal."""
    game = Game.begin(parse_setup(fields), parse_first(first))
    view = parse_choice(view, "view", VIEWS, "rows" if isinstance(game.rules, Chomp) else "numbers")
    level = parse_level(level)
    opponent = parse_choice(opponent, "opponent", ("human", "computer"), "human")
    try:
        _run(game, view, level if opponent == "computer" else None)
    except EOFError:
        click.echo("\nNo more input, so the game stops here.")
