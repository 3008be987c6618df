"""The board, for one screen, two devices and class games alike."""

from collections.abc import Callable

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from nimroom.actions import playing
from nimroom.actions.shelves import open_game
from nimroom.actions.sitting import Sitting
from nimroom.actions.visitor import Visitor
from nimroom.match import VIEWS
from nimroom.rules.errors import BadInput, NimroomError
from nimroom.rules.text import parse_choice
from nimroom.rules.variant import Fields
from nimroom.web.context import visitor
from nimroom.web.errors import refused

blueprint = Blueprint("games", __name__, url_prefix="/games/<id:game_id>")

_BOARD_ACTIONS: dict[str, Callable[[Visitor, str, Fields], Sitting]] = {
    "moves": playing.make_move,
    "computer-move": playing.make_computer_move,
    "undo": playing.undo,
    "hint": playing.ask_for_hint,
    "piles": playing.set_piles,
    "starter": playing.choose_starter,
}


def remembered_view() -> str:
    return str(session.get("view", VIEWS[0]))


def board_fields() -> Fields:
    """The posted form, with the ticked piles joined into one field."""
    return request.form.to_dict() | {"also": "".join(request.form.getlist("also"))}


def _draw(sitting: Sitting, template: str = "games/page.html") -> str:
    here = url_for("games.show", game_id=sitting.match.id)
    return render_template(template, sitting=sitting, here=here, view=remembered_view())


def _answer(game_id: str, action: Callable[[], Sitting]) -> ResponseReturnValue:
    """The page's script asks for the new board at once, which saves it a second request."""
    try:
        sitting = action()
    except NimroomError as refusal:
        return refused(refusal, lambda: _draw(open_game(visitor(), game_id)))
    if sitting.match.id == game_id and "Nimroom-Board" in request.headers:
        return _draw(sitting, "games/board.html")
    return redirect(url_for(".show", game_id=sitting.match.id), 303)


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    sitting = open_game(visitor(), game_id)
    if "view" in request.args:
        try:
            session["view"] = parse_choice(request.args["view"], "view", VIEWS, remembered_view())
        except BadInput as refusal:
            return refused(refusal, lambda: _draw(sitting))
    return _draw(sitting)


@blueprint.get("/poll")
def poll(game_id: str) -> ResponseReturnValue:
    sitting = open_game(visitor(), game_id)
    if sitting.shared and request.args.get("v") == str(sitting.shared.version):
        return "", 204
    return _draw(sitting, "games/board.html")


def _board_view(
    action: Callable[[Visitor, str, Fields], Sitting],
) -> Callable[[str], ResponseReturnValue]:
    def view(game_id: str) -> ResponseReturnValue:
        return _answer(game_id, lambda: action(visitor(), game_id, board_fields()))

    return view


for _name, _action in _BOARD_ACTIONS.items():
    blueprint.add_url_rule(f"/{_name}", _name, _board_view(_action), methods=["POST"])


@blueprint.post("/resign")
def resign(game_id: str) -> ResponseReturnValue:
    return _answer(game_id, lambda: playing.resign(visitor(), game_id))


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    return _answer(game_id, lambda: playing.ask_for_rematch(visitor(), game_id))
