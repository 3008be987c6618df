"""The board, for one screen, two devices and class games alike."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.playing import ending, moves, opening
from nimroom.actions.playing.access import GameAccess, note_opened, open_game
from nimroom.match.status import Status
from nimroom.present.playing.game import GamePage, Viewing, game_page, needs_class_bar
from nimroom.rules.seat import parse_first
from nimroom.web import forms
from nimroom.web.address import reachable_address, site_url
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_page, render_part
from nimroom.web.urls import see_other

blueprint = Blueprint("games", __name__, url_prefix="/games/<id:game_id>")


def _present(access: GameAccess) -> GamePage:
    viewing = Viewing(
        forms.layout(),
        "" if access.class_id else site_url(),
        address=reachable_address() if access.match.status is Status.WAITING else None,
        whole_history="history" in request.args,
        used_extra_form=forms.used_extra_form(),
    )
    return game_page(access, viewing)


def _page(game_id: str) -> str:
    access = open_game(visitor(), game_id)
    note_opened(access)
    return render_page("games/page.html", _present(access), needs_class_bar(access))


def _new_board(access: GameAccess, game_id: str) -> ResponseReturnValue:
    """The page's script asks for the new board at once, which saves it a second request."""
    if access.match.id == game_id and "Nimroom-Board" in request.headers:
        return render_part("games/game.html", "game", _present(access))
    return see_other("games.show", game_id=access.match.id)


@blueprint.get("")
@on_refusal(_page)
def show(game_id: str) -> ResponseReturnValue:
    forms.remember_layout()
    return _page(game_id)


@blueprint.get("/poll")
def poll(game_id: str) -> ResponseReturnValue:
    access = open_game(visitor(), game_id)
    page = _present(access)
    if page.poll and request.args.get("v") == str(page.poll.version):
        return "", 204
    return render_part("games/game.html", "game", page)


@blueprint.post("/moves")
@on_refusal(_page)
def move(game_id: str) -> ResponseReturnValue:
    access = moves.make_move(visitor(), game_id, forms.ply(), forms.typed_move())
    return _new_board(access, game_id)


@blueprint.post("/computer-move")
@on_refusal(_page)
def computer_move(game_id: str) -> ResponseReturnValue:
    return _new_board(moves.make_computer_move(visitor(), game_id, forms.ply()), game_id)


@blueprint.post("/undo")
@on_refusal(_page)
def undo(game_id: str) -> ResponseReturnValue:
    return _new_board(moves.undo(visitor(), game_id, forms.ply()), game_id)


@blueprint.post("/hint")
@on_refusal(_page)
def hint(game_id: str) -> ResponseReturnValue:
    return _new_board(moves.ask_for_hint(visitor(), game_id, forms.ply()), game_id)


@blueprint.post("/piles")
@on_refusal(_page)
def set_piles(game_id: str) -> ResponseReturnValue:
    return _new_board(opening.set_piles(visitor(), game_id, forms.ply(), request.form), game_id)


@blueprint.post("/starter")
@on_refusal(_page)
def choose_starter(game_id: str) -> ResponseReturnValue:
    first = parse_first(request.form.get("first"))
    return _new_board(opening.choose_starter(visitor(), game_id, forms.ply(), first), game_id)


@blueprint.post("/resign")
@on_refusal(_page)
def resign(game_id: str) -> ResponseReturnValue:
    return _new_board(ending.resign(visitor(), game_id), game_id)


@blueprint.post("/rematch")
@on_refusal(_page)
def rematch(game_id: str) -> ResponseReturnValue:
    return _new_board(ending.ask_for_rematch(visitor(), game_id), game_id)
