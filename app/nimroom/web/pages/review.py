"""Stepping through a finished game."""

from flask import Blueprint, render_template, request

from nimroom.actions.errors import NotNow
from nimroom.actions.shelves import open_game
from nimroom.learning.review import review
from nimroom.rules.text import parse_number
from nimroom.web.context import visitor
from nimroom.web.pages.games import remembered_view

blueprint = Blueprint("review", __name__)


@blueprint.get("/games/<id:game_id>/review")
def show(game_id: str) -> str:
    match = open_game(visitor(), game_id).match
    if not match.over:
        raise NotNow("This game is still on. Its review opens when it has ended.")
    last = len(match.game.moves)
    return render_template(
        "learn/review.html",
        match=match,
        step=parse_number(
            request.args.get("move") or str(min(last, 1)), "move", min(last, 1), last
        ),
        review=review(match.game) if visitor().telling else None,
        view=remembered_view(),
    )
