"""The owner's colleagues, and sharing a class with them."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from nimroom.actions import colleagues
from nimroom.present.teaching.colleagues import (
    colleague_page,
    colleagues_page,
    sharing_page,
    welcome_page,
)
from nimroom.rules.names import parse_name
from nimroom.rules.text import parse_switch
from nimroom.web.address import reachable_address
from nimroom.web.context import renew_session_id, visitor
from nimroom.web.refusals import on_refusal
from nimroom.web.templating import render_teachers_page
from nimroom.web.urls import see_other

blueprint = Blueprint("colleagues", __name__)


@blueprint.get("/teacher/colleagues")
def index() -> str:
    visitor().require_owner()
    page = colleagues_page(colleagues.list_colleagues(visitor()), visitor().now)
    return render_teachers_page("teacher/colleagues.html", page)


@blueprint.post("/teacher/colleagues")
@on_refusal(index)
def invite() -> ResponseReturnValue:
    name = parse_name(request.form.get("name"), "name")
    return see_other("colleagues.show", teacher_id=colleagues.invite_colleague(visitor(), name))


@blueprint.get("/teacher/colleagues/<id:teacher_id>")
def show(teacher_id: str) -> str:
    colleague = colleagues.open_colleague(visitor(), teacher_id)
    page = colleague_page(colleague, reachable_address(), visitor().now)
    return render_teachers_page("teacher/colleague.html", page)


@blueprint.post("/teacher/colleagues/<id:teacher_id>/reset")
def reset(teacher_id: str) -> ResponseReturnValue:
    colleagues.reset_colleague(visitor(), teacher_id)
    return see_other("colleagues.show", teacher_id=teacher_id)


@blueprint.post("/teacher/colleagues/<id:teacher_id>/remove")
def remove(teacher_id: str) -> ResponseReturnValue:
    colleagues.remove_colleague(visitor(), teacher_id)
    return see_other("colleagues.index")


@blueprint.get("/teacher/invitations/<token:token>")
def welcome(token: str) -> str:
    page = welcome_page(colleagues.open_invitation(visitor(), token), token)
    return render_teachers_page("teacher/welcome.html", page)


@blueprint.post("/teacher/invitations/<token:token>")
@on_refusal(welcome)
def accept(token: str) -> ResponseReturnValue:
    colleagues.accept_invitation(visitor(), token, request.form.get("password", ""))
    renew_session_id()
    return see_other("teacher.home")


@blueprint.get("/classes/<id:class_id>/sharing")
def sharing(class_id: str) -> str:
    page = sharing_page(*colleagues.open_sharing(visitor(), class_id))
    return render_teachers_page("classes/sharing.html", page)


@blueprint.post("/classes/<id:class_id>/sharing")
@on_refusal(sharing)
def share(class_id: str) -> ResponseReturnValue:
    shared = parse_switch(request.form.get("shared"), "shared", default=True)
    colleagues.share_class(visitor(), class_id, request.form.get("colleague", ""), shared)
    return see_other("colleagues.sharing", class_id=class_id)
