"""Accepting an invitation to a game on two devices."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from nimroom.actions import starting
from nimroom.web.context import visitor
from nimroom.web.errors import attempt

blueprint = Blueprint("invitations", __name__, url_prefix="/games/<id:game_id>/invite")


def _page(game_id: str) -> str:
    sitting = starting.open_invitation(visitor(), game_id)
    return render_template(
        "games/invite.html", sitting=sitting, open=starting.seat_is_open(sitting)
    )


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    if 2 in starting.open_invitation(visitor(), game_id).seats:
        return redirect(url_for("games.show", game_id=game_id), 303)
    return _page(game_id)


@blueprint.post("")
def accept(game_id: str) -> ResponseReturnValue:
    def action() -> str:
        starting.accept_invitation(visitor(), game_id, request.form.get("name"))
        return url_for("games.show", game_id=game_id)

    return attempt(action, lambda: _page(game_id))
