"""Puzzle ladders and their challenges."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from nimroom.actions import ladders
from nimroom.actions.playing import read_move
from nimroom.actions.visitor import RANDOM
from nimroom.learning import progress
from nimroom.learning.puzzles import (
    LAST_NUMBER,
    RUNGS,
    Puzzle,
    Verdict,
    judge_move,
    judge_order,
    make_puzzle,
)
from nimroom.rules.catalogue import KEYS
from nimroom.rules.game import Game
from nimroom.rules.text import parse_choice, refuse
from nimroom.rules.variant import Fields
from nimroom.web.context import visitor
from nimroom.web.errors import attempt
from nimroom.web.pages.games import board_fields, remembered_view
from nimroom.web.pages.start import sample_games

blueprint = Blueprint("puzzles", __name__, url_prefix="/puzzles")

_GAME = f"/<any({', '.join(KEYS)}):game>"
_RUNG = f"{_GAME}/<int(min=1, max={RUNGS}):rung>"
_PUZZLE = f"{_RUNG}/<int(min=1, max={LAST_NUMBER}):number>"


@blueprint.context_processor
def _ladder_sizes() -> dict[str, int]:
    return {"SOLVES_A_RUNG": progress.SOLVES_A_RUNG, "CHALLENGE_WINS": progress.CHALLENGE_WINS}


@blueprint.get("")
def index() -> str:
    climbed = {game: ladders.ladder_of(visitor(), game) for game in KEYS}
    return render_template("learn/ladders.html", samples=sample_games(), ladders=climbed)


@blueprint.get(_RUNG)
def another(game: str, rung: int) -> ResponseReturnValue:
    number = ladders.ladder_of(visitor(), game).next_number(rung, RANDOM.randrange(LAST_NUMBER))
    return redirect(url_for(".show", game=game, rung=rung, number=number), 303)


def _judge(puzzle: Puzzle, fields: Fields) -> Verdict:
    if puzzle.kind == "move":
        return judge_move(puzzle, read_move(Game.begin(puzzle.setup), fields))
    if not (order := parse_choice(fields.get("order"), "order", ("first", "second"), "")):
        raise refuse("order", "choose first or second.", "missing")
    return judge_order(puzzle, go_first=order == "first")


def _page(puzzle: Puzzle, answer: Fields | None = None) -> str:
    return render_template(
        "learn/puzzle.html",
        puzzle=puzzle,
        verdict=_judge(puzzle, answer) if answer else None,
        ladder=ladders.ladder_of(visitor(), puzzle.game),
        view=remembered_view(),
    )


@blueprint.get(_PUZZLE)
def show(game: str, rung: int, number: int) -> str:
    # The answer comes from the session, so that nobody can try answers in the address bar.
    path, answer = session.get("answer", ("", None))
    answered = "answered" in request.args and path == request.path
    return _page(make_puzzle(game, rung, number), answer if answered else None)


@blueprint.post(_PUZZLE)
def answer(game: str, rung: int, number: int) -> ResponseReturnValue:
    puzzle = make_puzzle(game, rung, number)

    def action() -> str:
        verdict = _judge(puzzle, board_fields())
        ladders.note_answer(visitor(), puzzle, verdict.right)
        given = {"move": str(verdict.move)} if verdict.move else {"order": request.form["order"]}
        session["answer"] = [request.path, given]
        return url_for(".show", game=game, rung=rung, number=number, answered=1)

    return attempt(action, lambda: _page(puzzle))


@blueprint.post(f"{_GAME}/challenge")
def challenge(game: str) -> ResponseReturnValue:
    return attempt(
        lambda: url_for("games.show", game_id=ladders.start_challenge(visitor(), game)), index
    )
