"""The start page and custom setup."""

from functools import cache

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from nimroom.actions import starting
from nimroom.rules.catalogue import KEYS
from nimroom.rules.errors import BadInput
from nimroom.rules.notation import Position
from nimroom.rules.setup import Setup, parse_setup
from nimroom.web.context import visitor
from nimroom.web.errors import attempt, refused

blueprint = Blueprint("start", __name__)


@cache
def sample_games() -> list[tuple[Setup, Position]]:
    """Each game's usual setup, with the position after a typical move to draw on its card."""
    samples = []
    for key in KEYS:
        setup = parse_setup({"game": key})
        moves = list(setup.rules.moves(setup.start))
        samples.append((setup, setup.rules.apply(setup.start, moves[len(moves) * 5 // 6])))
    return samples


@blueprint.get("/")
def home() -> str:
    unfinished = starting.unfinished_games(visitor())
    return render_template("start/home.html", samples=sample_games(), unfinished=unfinished)


def _setup_page(setup: Setup | None = None) -> str:
    return render_template("start/new.html", setup=setup, values=request.values)


@blueprint.get("/new")
def new() -> ResponseReturnValue:
    try:
        setup = parse_setup(request.args)
    except BadInput as refusal:
        return refused(refusal, _setup_page)
    return _setup_page(setup if len(request.args) > 1 else None)


@blueprint.post("/games")
def create() -> ResponseReturnValue:
    return attempt(
        lambda: url_for("games.show", game_id=starting.start_game(visitor(), request.form)),
        _setup_page,
    )


@blueprint.post("/games/<id:game_id>/discard")
def discard(game_id: str) -> ResponseReturnValue:
    starting.discard_game(visitor(), game_id)
    return redirect(url_for(".home"), 303)
