"""Joining a class, the lobby, and handing a device over."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions.classes import devices, joining
from nimroom.actions.classes.joining import Next
from nimroom.actions.errors import NotAllowed
from nimroom.present.classes.joining import join_page, pick_page
from nimroom.present.classes.lobby import lobby_page
from nimroom.present.frame import class_bar
from nimroom.rules.message import message
from nimroom.store.pupils import Member
from nimroom.web import forms
from nimroom.web.context import visitor
from nimroom.web.languages import give_choice_to_pupil
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_page, render_part
from nimroom.web.urls import see_other

blueprint = Blueprint("pupils", __name__)


@blueprint.get("/join")
def join_form() -> str:
    page = join_page(visitor(), request.values.get("code", ""), request.values.get("key", ""))
    return render_page("pupils/join.html", page, with_class_bar=False)


@blueprint.post("/join")
@on_refusal(join_form)
def join() -> ResponseReturnValue:
    following = joining.join(visitor(), forms.joining())
    if isinstance(following, str):
        return see_other("games.show", game_id=following)
    if following is Next.PICK_A_NAME:
        return see_other("pupils.names")
    give_choice_to_pupil()
    return see_other("pupils.lobby")


def _names_page() -> str:
    page = pick_page(visitor(), *joining.names_to_pick(visitor()))
    return render_page("pupils/names.html", page, with_class_bar=False)


@blueprint.get("/join/names")
@on_refusal(join_form)
def names() -> ResponseReturnValue:
    if visitor().member and not joining.is_picking_a_name(visitor()):  # Back, after picking
        return see_other("pupils.join_form")
    return _names_page()


@blueprint.post("/join/names")
@on_refusal(join_form)
@on_refusal(_names_page)
def pick() -> ResponseReturnValue:
    joining.pick_name(visitor(), request.form.get("pupil", ""), request.form.get("name", ""))
    give_choice_to_pupil()
    return see_other("pupils.lobby")


@blueprint.get("/lobby")
def lobby() -> ResponseReturnValue:
    if not (member := visitor().member):
        return see_other("pupils.join_form")
    return render_page("pupils/lobby.html", lobby_page(visitor(), member), with_class_bar=False)


def _member_with_news() -> Member | None:
    if not (member := visitor().member):
        raise NotAllowed(message("You are not in a class."))
    # The ticket names the pupil whom the page was drawn for.
    drawn_for = request.args.get("t", member.pupil.id).partition(".")[0]
    unchanged = request.args.get("v") == str(member.pupil.version) and drawn_for == member.pupil.id
    return None if unchanged else member


@blueprint.get("/lobby/poll")
def poll() -> ResponseReturnValue:
    if member := _member_with_news():
        return render_part("pupils/lobby_news.html", "lobby_news", lobby_page(visitor(), member))
    return "", 204


@blueprint.get("/lobby/bar/poll")
def bar_poll() -> ResponseReturnValue:
    if member := _member_with_news():
        return render_part("pupils/bar.html", "class_bar", class_bar(visitor(), member))
    return "", 204


@blueprint.post("/device/here")
def confirm() -> ResponseReturnValue:
    devices.confirm_who(visitor(), request.form.getlist("pupil"))
    return see_other("pupils.lobby")


@blueprint.post("/device/switch")
@on_refusal(join_form)
def switch() -> ResponseReturnValue:
    devices.switch_to(visitor(), request.form.get("pupil", ""))
    return see_other("pupils.lobby")


@blueprint.post("/device/back")
@on_refusal(join_form)
def go_back() -> ResponseReturnValue:
    devices.go_back(visitor())
    return see_other("pupils.lobby")


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    devices.leave(visitor(), request.form.getlist("pupil") or None)
    return see_other("pupils.lobby" if visitor().member else "pupils.join_form")
