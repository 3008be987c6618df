"""Joining a class, the lobby, and leaving."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.classes import joining
from nimroom.actions.errors import NotAllowed
from nimroom.classroom.codes import clean_code
from nimroom.present.classes.lobby import join_page, lobby_page
from nimroom.present.frame import class_bar
from nimroom.rules.message import message
from nimroom.rules.names import parse_optional_name
from nimroom.store.pupils import Member
from nimroom.web.context import visitor
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_page, render_part
from nimroom.web.urls import see_other

blueprint = Blueprint("pupils", __name__)


def _join_page() -> str:
    code, key = request.values.get("code", ""), request.values.get("key", "")
    return render_page("pupils/join.html", join_page(visitor().member, code, key))


@blueprint.get("/join")
def join_form() -> ResponseReturnValue:
    member = visitor().member
    if member and request.args.get("code") == member.school_class.code:
        return see_other("pupils.lobby")
    return _join_page()


@blueprint.post("/join")
@on_refusal(_join_page)
def join() -> ResponseReturnValue:
    form = request.form
    code, name = clean_code(form.get("code", "")), parse_optional_name(form.get("name"), "name")
    if game_id := joining.join(visitor(), code, form.get("key", ""), name):
        return see_other("games.show", game_id=game_id)
    return see_other("pupils.lobby")


@blueprint.get("/lobby")
def lobby() -> ResponseReturnValue:
    if not (member := visitor().member):
        return see_other("pupils.join_form")
    return render_page("pupils/lobby.html", lobby_page(visitor(), member), with_class_bar=False)


def _member_with_news() -> Member | None:
    if not (member := visitor().member):
        raise NotAllowed(message("You are not in a class."))
    return None if request.args.get("v") == str(member.pupil.version) else member


@blueprint.get("/lobby/poll")
def poll() -> ResponseReturnValue:
    if member := _member_with_news():
        return render_part("pupils/lobby_news.html", "lobby_news", lobby_page(visitor(), member))
    return "", 204


@blueprint.get("/lobby/bar/poll")
def bar_poll() -> ResponseReturnValue:
    if member := _member_with_news():
        return render_part("pupils/bar.html", "class_bar", class_bar(member))
    return "", 204


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    joining.hand_over_device(visitor())
    return see_other("pupils.join_form")
